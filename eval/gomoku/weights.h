// The numbers behind the evaluation and the move order, fitted to the engine's own games: values
// by logistic regression on scores and results, appeal by softmax on the moves that search chose.

#pragma once

#include <array>
#include <cstdint>

#include "eval/gomoku/shapes.h"

namespace qiyuan::inline QIYUAN_ISA::gomoku {

// A point is rated by the sum over the six pairs of its four shapes, the stronger shape first.
inline constexpr int kWeighedShapes = static_cast<int>(Shape::kOpenFour) + 1;
using PairWeights = std::int16_t[kWeighedShapes][kWeighedShapes];

// Values of points are in these parts of a Score, and appeal in these parts of its own unit.
inline constexpr int kValueUnits = 8;
inline constexpr int kAppealUnits = 8;

// clang-format off
inline constexpr PairWeights kMovingValues = {
    {  0},                                                          // Dead
    {  0,   0},                                                     // One
    {  0,   0,   0},                                                // OpenOne
    {  5,   3,   4,   6},                                           // Two
    { 13,   8,  12,  18,  57},                                      // SplitTwo
    { 10,  12,  13,  25,  36, 107},                                 // OpenTwo
    { 13,  19,   3,  26,  69,  97, 157},                            // WideTwo
    { 12,  13,  19,  35,  82, 104, 127, 140},                       // Three
    { 37,  35,  62,  68, 182, 211, 222, 231, 582},                  // SplitThree
    { 33,  59,  65,  62, 234, 308, 346, 303, 678, 758},             // OpenThree
    { 55,  76, 121, 120, 269, 321, 329, 293, 656, 740, 728},        // Four
    {200, 200, 200, 274, 424, 462, 500, 500, 819, 901, 888, 1048},  // OpenFour
};

inline constexpr PairWeights kWaitingValues = {
    {  0},                                                         // Dead
    {  0,   0},                                                    // One
    {  0,   0,   0},                                               // OpenOne
    {  5,   2,   3,  11},                                          // Two
    { 11,  11,  11,  21,  49},                                     // SplitTwo
    { 12,  -1,  11,  30,  47,  88},                                // OpenTwo
    { 12,  18,   1,  27,  64,  88, 113},                           // WideTwo
    { 16,  14,  16,  36,  76,  97, 118, 111},                      // Three
    { 40,  39,  60,  64, 144, 156, 146, 163, 292},                 // SplitThree
    { 36,  16,  49,  79, 152, 212, 231, 200, 342, 404},            // OpenThree
    { 64,  98, 128, 128, 211, 261, 234, 224, 443, 426, 358},       // Four
    {111, 119, 195, 195, 238, 240, 271, 251, 389, 418, 416, 457},  // OpenFour
};

inline constexpr PairWeights kAttackAppeal = {
    {  0},                                                         // Dead
    {  9,  15},                                                    // One
    { 10,  23,  35},                                               // OpenOne
    { 15,  18,  27,  17},                                          // Two
    { 27,  26,  33,  31,  48},                                     // SplitTwo
    { 29,  22,  44,  45,  61,  81},                                // OpenTwo
    { 37,  33,  63,  47,  71,  71,  88},                           // WideTwo
    { 31,  36,  53,  50,  76,  89,  99,  81},                      // Three
    { 58,  51,  84,  84, 110, 137, 131, 114, 211},                 // SplitThree
    { 81,  55, 116,  92, 125, 157, 154, 125, 234, 296},            // OpenThree
    { 70,  50, 103,  88, 101, 132, 122, 126, 259, 333, 323},       // Four
    {174, 175, 178, 207, 275, 293, 310, 305, 446, 483, 453, 583},  // OpenFour
};

inline constexpr PairWeights kDefenceAppeal = {
    {  0},                                                         // Dead
    {  8,  11},                                                    // One
    { 15,  20,  18},                                               // OpenOne
    { 16,  12,  18,  17},                                          // Two
    { 29,  24,  30,  39,  62},                                     // SplitTwo
    { 37,  24,  38,  45,  66,  81},                                // OpenTwo
    { 49,  43,  64,  59,  82,  88,  99},                           // WideTwo
    { 34,  35,  42,  49,  83,  90,  98,  85},                      // Three
    { 68,  60,  75,  90, 118, 122, 129, 131, 190},                 // SplitThree
    { 85,  82, 110, 113, 136, 142, 150, 149, 174, 190},            // OpenThree
    { 73,  86, 107, 115, 141, 150, 149, 146, 147, 186, 156},       // Four
    {144, 133, 167, 171, 186, 201, 171, 185, 266, 278, 306, 382},  // OpenFour
};
// clang-format on

// Of a point that is surely forbidden.
inline constexpr int kFoulValue = -80;

// Scores for having a threat anywhere, from its lowest flag up.
using ThreatWeights = std::array<int, 8>;
inline constexpr ThreatWeights kMoverThreatValues = {0, 0, -13, 21, 0, -33, 0, 0};
inline constexpr ThreatWeights kWaiterThreatValues = {0, 0, -23, 1, -1, -55, -4, 0};
inline constexpr int kTempo = 73;

}  // namespace qiyuan::inline QIYUAN_ISA::gomoku
