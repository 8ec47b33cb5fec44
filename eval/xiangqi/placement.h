// What a piece is worth on each point, on a scale where a horse is about 400.

#pragma once

#include <algorithm>
#include <array>

#include "rules/xiangqi/board.h"
#include "search/score.h"

namespace qiyuan::inline QIYUAN_ISA::xiangqi {

// A value with all chariots, cannons and horses on the board, and with none.
struct Weight {
  int early = 0;
  int late = 0;

  constexpr Weight operator+(Weight other) const {
    return {early + other.early, late + other.late};
  }
  constexpr Weight operator*(int times) const { return {early * times, late * times}; }
  constexpr void operator+=(Weight other) { *this = *this + other; }

  constexpr Score Blend(int force, int full_force) const {
    return (early * force + late * (full_force - force)) / full_force;
  }
};

// A cannon needs screens and a horse needs room, so they change places as the board empties.
inline constexpr Weight kMaterial[kKinds] = {{},         {50, 90},   {130, 85},   {145, 75},
                                             {390, 470}, {440, 450}, {955, 1050}, {}};

namespace internal {

// From the far rank down to the piece's own back rank, and from the edge to the middle file.
using HalfBoard = std::array<std::array<int, 5>, kRanks>;

// clang-format off
inline constexpr HalfBoard kSoldierEarly = {{
    {-10,  -5,   0,  10,  15},
    { 25,  45,  75, 105, 115},
    { 35,  55,  80, 100, 105},
    { 40,  60,  70,  80,  85},
    { 30,  45,  55,  60,  75},
    {  0,   0,  20,   0,  35},
    {  0,   0,   0,   0,  30}}};
// A soldier cannot come back, so in an ending it is best kept high.
inline constexpr HalfBoard kSoldierLate = {{
    {-60, -55, -45, -35, -30},
    {  5,  20,  40,  55,  60},
    { 30,  45,  60,  70,  75},
    { 45,  55,  65,  70,  75},
    { 40,  50,  55,  60,  65},
    { 10,   0,  15,   0,  20},
    {  0,   0,   0,   0,  10}}};
// The best posts are those from which it checks: c8, d7 and their like.
inline constexpr HalfBoard kHorsePosts = {{
    { -5,   0,   5,  15,   0},
    {  0,  25,  55,  30,  10},
    { 15,  30,  40,  50,  35},
    { 15,  45,  40,  55,  40},
    { 10,  30,  35,  40,  40},
    {  5,  20,  30,  35,  30},
    {  5,  10,  20,  15,  25},
    {  5,   5,  20,  20,  10},
    {-15,  -5,   5,   5, -35},
    {-20, -15,  -5, -15, -20}}};
inline constexpr HalfBoard kCannonPosts = {{
    { 25,  20,   0, -15, -20},
    { 10,  10,   0, -10, -20},
    {  5,   5,   0, -10,   5},
    {  0,   5,   5,   5,  25},
    {  0,   0,   0,   5,  25},
    {  0,   0,  10,   5,  25},
    {  0,   0,   0,   0,  15},
    {  5,   0,  15,  15,  25},
    {  0,   5,   5,  10,  10},
    {  0,   0,   5,  10,  10}}};
inline constexpr HalfBoard kChariotPosts = {{
    { 15,  15,  15,  25,  25},
    { 15,  25,  20,  35,  35},
    { 10,  20,  15,  30,  30},
    { 15,  30,  25,  35,  35},
    { 15,  25,  20,  30,  30},
    { 15,  25,  25,  30,  30},
    {  5,  20,  10,  25,  25},
    { -5,  15,  10,  20,  15},
    {  0,  15,  10,  25,  -5},
    {-25,  10,   5,  20,  -5}}};
// Advisors and elephants never share a point.
inline constexpr HalfBoard kGuardPosts = {{
    {}, {}, {}, {}, {},
    {  0,   0,  -5,   0,   0},
    {},
    {-15,   0,   0, -10,  20},
    {  0,   0,   0,   0,  12},
    {}}};
inline constexpr HalfBoard kGeneralPosts = {{
    {}, {}, {}, {}, {}, {}, {},
    {  0,   0,   0, -95, -95},
    {  0,   0,   0, -60, -55},
    {  0,   0,   0, -20,   0}}};
// clang-format on

constexpr Weight Post(Kind kind, Point seen) {
  const auto from = [&](const HalfBoard& table) {
    return table[kRanks - 1 - RankOf(seen)][std::min(FileOf(seen), kFiles - 1 - FileOf(seen))];
  };
  switch (kind) {
    case kSoldier:
      return {from(kSoldierEarly), from(kSoldierLate)};
    case kHorse:
      return {from(kHorsePosts), from(kHorsePosts) * 3 / 4};
    case kCannon:
      return {from(kCannonPosts), from(kCannonPosts) / 2};
    case kChariot:
      return {from(kChariotPosts), from(kChariotPosts) / 2};
    case kGeneral:
      return {from(kGeneralPosts), from(kGeneralPosts) / 8};
    default:
      return {from(kGuardPosts), from(kGuardPosts) / 2};
  }
}

inline constexpr auto kWorth = TabulatePoints([](Point seen) {
  std::array<Weight, kKinds> worth = {};
  for (int kind = kSoldier; kind <= kGeneral; ++kind) {
    worth[kind] = kMaterial[kind] + Post(static_cast<Kind>(kind), seen);
  }
  return worth;
});

}  // namespace internal

constexpr Weight Worth(Seat side, Kind kind, Point point) {
  return internal::kWorth[SeenBy(side, point)][kind];
}

}  // namespace qiyuan::inline QIYUAN_ISA::xiangqi
