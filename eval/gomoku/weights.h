// The evaluation and the move order that training starts from, for every rule.

#pragma once

#include <array>
#include <cstdint>

#include "eval/gomoku/shapes.h"

namespace qiyuan::inline QIYUAN_ISA::gomoku {

// A point is rated by the sum over the six pairs of its four shapes, the stronger shape first.
inline constexpr int kWeighedShapes = static_cast<int>(Shape::kOpenFour) + 1;
using PairWeights = std::int16_t[kWeighedShapes][kWeighedShapes];

// Values of points are in these parts of a Score, and policy in these parts of its own unit.
inline constexpr int kValueUnits = 8;
inline constexpr int kPolicyUnits = 8;
// The lead that makes winning e times as likely as losing.
inline constexpr int kWinScale = 200;
// A move that is this much more appealing is e times as likely to be the best.
inline constexpr int kPolicyScale = 8;

// clang-format off
inline constexpr PairWeights kMovingValues = {
    {  0},                                                          // Dead
    {  0,   0},                                                     // One
    {  0,   0,   0},                                                // OpenOne
    {  2,  -1,   3,  10},                                           // Two
    { 13,  -1,   8,  25,  60},                                      // SplitTwo
    { 22,  15,   9,  33,  24,  86},                                 // OpenTwo
    { 18,  11,  10,  40,  69, 105, 139},                            // WideTwo
    { 15,  27,  34,  51,  76, 118, 121, 117},                       // Three
    { 56,  58, 102,  83, 162, 223, 238, 136, 512},                  // SplitThree
    { 55,  49,  91, 107, 165, 397, 375, 214, 580, 716},             // OpenThree
    { 63, 126, 197, 163, 368, 423, 387, 290, 660, 738, 728},        // Four
    {200, 200, 200, 274, 424, 462, 500, 500, 819, 901, 888, 1048},  // OpenFour
};

inline constexpr PairWeights kWaitingValues = {
    {  0},                                                         // Dead
    {  0,   0},                                                    // One
    {  0,   0,   0},                                               // OpenOne
    {  3,   3,   2,  18},                                          // Two
    { 10,   0,   6,  26,  56},                                     // SplitTwo
    { 14,   0,   6,  29,  35,  60},                                // OpenTwo
    { 21,   6,  12,  37,  60,  94, 110},                           // WideTwo
    { 24,  31,  24,  46,  84, 123, 117,  87},                      // Three
    { 60,  48,  80,  89, 175, 195, 202, 171, 275},                 // SplitThree
    { 28, -20,  77, 126, 149, 345, 336, 253, 333, 443},            // OpenThree
    { 72, 146, 197, 196, 408, 475, 418, 387, 917, 798, 383},       // Four
    {239, 255, 327, 388, 540, 571, 495, 446, 419, 411, 418, 450},  // OpenFour
};

inline constexpr PairWeights kAttackPolicy = {
    {  0},                                                         // Dead
    {  4,   6},                                                    // One
    {  2,  16,  19},                                               // OpenOne
    { 12,  13,  17,  11},                                          // Two
    { 19,  21,  24,  24,  39},                                     // SplitTwo
    { 24,  22,  42,  38,  53,  72},                                // OpenTwo
    { 36,  36,  66,  46,  71,  75,  87},                           // WideTwo
    { 24,  31,  55,  42,  73,  86,  94,  67},                      // Three
    { 48,  46,  84,  77, 113, 140, 133, 104, 245},                 // SplitThree
    { 71,  66, 136,  98, 133, 154, 145, 114, 235, 213},            // OpenThree
    { 60,  50,  93,  82, 103, 127, 108, 137,  86, 157, 318},       // Four
    {169, 170, 173, 202, 270, 288, 305, 300, 441, 478, 448, 578},  // OpenFour
};

inline constexpr PairWeights kDefencePolicy = {
    {  0},                                                         // Dead
    {  8,   9},                                                    // One
    { 10,  19,  11},                                               // OpenOne
    { 12,   6,  13,   9},                                          // Two
    { 21,  14,  19,  23,  44},                                     // SplitTwo
    { 28,  11,  26,  30,  50,  56},                                // OpenTwo
    { 39,  34,  45,  41,  61,  67,  74},                           // WideTwo
    { 27,  27,  37,  40,  66,  74,  80,  69},                      // Three
    { 57,  48,  69,  74,  97, 111, 110, 103, 160},                 // SplitThree
    { 70,  70, 109,  99, 119, 130, 128, 123, 138, 124},            // OpenThree
    { 63,  66, 100, 102, 128, 138, 134, 127, 127, 119, 131},       // Four
    {126, 103, 159, 161, 182, 188, 170, 154, 166, 115, 207, 324},  // OpenFour
};
// clang-format on

// Of a point that is surely forbidden.
inline constexpr int kFoulValue = -80;

// Scores for having a threat anywhere, from its lowest flag up.
using ThreatWeights = std::array<int, 8>;
inline constexpr ThreatWeights kMoverThreatValues = {0, 0, -12, 5, 15, -35, 0, 0};
inline constexpr ThreatWeights kWaiterThreatValues = {0, 0, -39, 51, 23, -98, 17, 0};
inline constexpr int kTempo = 102;

}  // namespace qiyuan::inline QIYUAN_ISA::gomoku
