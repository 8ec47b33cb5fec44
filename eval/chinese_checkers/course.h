// The star as one seat sees it, so that what is known of one army holds for all six.

#pragma once

#include <array>
#include <cstdint>

#include "rules/chinese_checkers/star.h"

namespace qiyuan::inline QIYUAN_ISA::chinese_checkers {

// A hole's index in kPoints, once the star is turned so that the goal is at the top. The goal's
// places are then the first ten.
using Place = std::uint8_t;
inline constexpr int kPlaces = kPoints.size();
inline constexpr Corner kTop = 3;

inline constexpr auto kPlaceOfHole = [] {
  std::array<std::array<Place, kHoleNumbers>, kCorners> places = {};
  for (int place = 0; place < kPlaces; ++place) {
    Point point = kPoints[place];
    for (int turns = 0; turns < kCorners; ++turns) {
      places[(kTop + turns) % kCorners][point.hole()] = place;
      point = {point.x + point.y, -point.x};
    }
  }
  return places;
}();

// Across the line from home to goal.
constexpr Place Mirrored(Place place) {
  const Point point = kPoints[place];
  return kPlaceOfHole[kTop][Point{-point.x - point.y, point.y}.hole()];
}

inline std::array<Place, kPieces> PlacesOf(const HoleSet& army, Corner goal) {
  std::array<Place, kPieces> places = {};
  Place* next = places.data();
  army.ForEach([&](Hole hole) { *next++ = kPlaceOfHole[goal][hole]; });
  return places;
}

}  // namespace qiyuan::inline QIYUAN_ISA::chinese_checkers
