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
    {  2,   2,   2,  12},                                           // Two
    {  8,   8,   8,  34,  88},                                      // SplitTwo
    { 10,  10,  10,  40, 102, 118},                                 // OpenTwo
    { 12,  12,  12,  46, 116, 134, 152},                            // WideTwo
    { 12,  12,  12,  46, 116, 134, 152, 152},                       // Three
    { 43,  43,  43, 109, 243, 277, 311, 311, 599},                  // SplitThree
    { 53,  53,  53, 127, 277, 315, 353, 353, 673, 755},             // OpenThree
    { 40,  40,  40, 114, 264, 302, 340, 340, 659, 741, 728},        // Four
    {200, 200, 200, 274, 424, 462, 500, 500, 819, 901, 888, 1048},  // OpenFour
};

inline constexpr PairWeights kWaitingValues = {
    { 0},                                                       // Dead
    { 0,  0},                                                   // One
    { 0,  0,  0},                                               // OpenOne
    { 2,  2,  2,   7},                                          // Two
    { 7,  7,  7,  20,  49},                                     // SplitTwo
    { 8,  8,  8,  24,  57,  66},                                // OpenTwo
    {10, 10, 10,  28,  65,  74,  84},                           // WideTwo
    { 9,  9,  9,  27,  64,  74,  83,  83},                      // Three
    {27, 27, 27,  60, 129, 147, 165, 164, 309},                 // SplitThree
    {33, 33, 33,  71, 148, 168, 187, 187, 348, 391},            // OpenThree
    {27, 27, 27,  64, 141, 161, 181, 180, 341, 384, 377},       // Four
    {67, 67, 67, 104, 181, 201, 221, 220, 381, 424, 417, 457},  // OpenFour
};

inline constexpr PairWeights kAttackAppeal = {
    {  0},                                                         // Dead
    {  1,   3},                                                    // One
    {  4,   5,   8},                                               // OpenOne
    {  7,   8,  11,  16},                                          // Two
    { 20,  21,  24,  36,  67},                                     // SplitTwo
    { 25,  26,  29,  42,  76,  87},                                // OpenTwo
    { 28,  30,  32,  47,  84,  95, 105},                           // WideTwo
    { 23,  25,  27,  42,  79,  90, 100,  95},                      // Three
    { 57,  58,  61,  87, 149, 166, 181, 176, 305},                 // SplitThree
    { 67,  68,  71, 100, 168, 186, 203, 198, 339, 376},            // OpenThree
    { 37,  38,  41,  70, 138, 156, 173, 168, 309, 346, 316},       // Four
    {167, 168, 171, 200, 268, 286, 303, 298, 439, 476, 446, 576},  // OpenFour
};

inline constexpr PairWeights kDefenceAppeal = {
    {  0},                                                         // Dead
    {  1,   2},                                                    // One
    {  3,   4,   6},                                               // OpenOne
    {  5,   6,   8,  12},                                          // Two
    { 13,  14,  16,  24,  45},                                     // SplitTwo
    { 17,  18,  20,  29,  51,  58},                                // OpenTwo
    { 18,  19,  21,  31,  56,  63,  69},                           // WideTwo
    { 15,  16,  18,  28,  52,  60,  65,  62},                      // Three
    { 37,  38,  40,  58,  98, 109, 119, 116, 201},                 // SplitThree
    { 43,  44,  46,  66, 111, 123, 134, 130, 224, 249},            // OpenThree
    { 30,  31,  33,  53,  97, 110, 120, 117, 211, 235, 222},       // Four
    {100, 101, 103, 123, 167, 180, 190, 187, 281, 305, 292, 362},  // OpenFour
};
// clang-format on

// Of a point that is surely forbidden.
inline constexpr int kFoulValue = -80;

// Scores for having a threat anywhere, from its lowest flag up.
using ThreatWeights = std::array<int, 8>;
inline constexpr ThreatWeights kMoverThreatValues = {0, 0, 0, 0, 0, 0, 0, 0};
inline constexpr ThreatWeights kWaiterThreatValues = {0, 0, 0, 0, 0, 0, 0, 0};
inline constexpr int kTempo = 20;

}  // namespace qiyuan::inline QIYUAN_ISA::gomoku
