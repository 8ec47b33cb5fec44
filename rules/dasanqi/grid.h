// The board: three rings of eight points. A set of points has one byte for each ring, outermost
// first, and the bits of a byte run clockwise from the top left corner. So every line is a few
// shifts away, and whole sets are judged at once.

#pragma once

#include <bit>
#include <cstdint>

namespace qiyuan::inline QIYUAN_ISA::dasanqi {

using Points = std::uint32_t;

inline constexpr int kPointCount = 24;
inline constexpr Points kAllPoints = 0xFFFFFF;
inline constexpr Points kCorners = 0x555555;
inline constexpr Points kMidpoints = 0xAAAAAA;
inline constexpr Points kMiddleRing = 0x00FF00;

constexpr int Count(Points points) { return std::popcount(points); }
// The bit number of a single point.
constexpr int IndexOf(Points point) { return std::countr_zero(point); }
constexpr Points PopPoint(Points& points) {
  const Points lowest = points & -points;
  points ^= lowest;
  return lowest;
}

constexpr Points Clockwise(Points points) {
  return (points << 1 & 0xFEFEFE) | (points >> 7 & 0x010101);
}
constexpr Points Anticlockwise(Points points) {
  return (points >> 1 & 0x7F7F7F) | (points << 7 & 0x808080);
}
// The innermost ring comes round to the outermost.
constexpr Points NextRing(Points points) { return (points << 8 | points >> 16) & kAllPoints; }

// The points, empty or not, that have both other points of a line filled, by kind of line.
struct Closings {
  constexpr Points Any() const { return side_ahead | side_behind | side_around | radial; }
  constexpr int MillsAt(Points point) const {
    return Count((side_ahead | side_around) & point) + Count(side_behind & point) +
           Count(radial & point);
  }

  Points side_ahead;   // Corners, with the side that leaves them clockwise.
  Points side_behind;  // Corners, with their other side.
  Points side_around;  // Midpoints, with their side.
  Points radial;       // A spoke or a diagonal.
};

class Grid {
 public:
  explicit constexpr Grid(bool diagonals) : radial_(diagonals ? kAllPoints : kMidpoints) {}

  constexpr bool HasDiagonals() const { return radial_ == kAllPoints; }

  constexpr Points Neighbours(Points points) const {
    return Clockwise(points) | Anticlockwise(points) | AcrossRings(points);
  }

  // The number of steps from `stones` to `targets`.
  constexpr int CountSteps(Points stones, Points targets) const {
    return Count(Clockwise(stones) & targets) + Count(Anticlockwise(stones) & targets) +
           Count(stones << 8 & radial_ & targets) + Count(stones >> 8 & radial_ & targets);
  }

  constexpr Closings ClosingsOf(Points stones) const {
    const Points stone_ahead = Anticlockwise(stones);
    const Points stone_behind = Clockwise(stones);
    return {.side_ahead = Anticlockwise(stones & stone_ahead) & kCorners,
            .side_behind = Clockwise(stones & stone_behind) & kCorners,
            .side_around = stone_ahead & stone_behind & kMidpoints,
            .radial = NextRing(stones & NextRing(stones)) & radial_};
  }

  constexpr Points InMills(Points stones) const { return stones & ClosingsOf(stones).Any(); }

  // The closings that one of `steppers` can reach without leaving the line that it is to close.
  constexpr Points Reachable(const Closings& closings, Points steppers) const {
    return (Clockwise(steppers) & (closings.side_ahead | closings.radial)) |
           (Anticlockwise(steppers) & (closings.side_behind | closings.radial)) |
           (AcrossRings(steppers) &
            (closings.side_ahead | closings.side_behind | closings.side_around));
  }

  // All points of the lines that `closings` would close at `targets`.
  static constexpr Points LinesThrough(const Closings& closings, Points targets) {
    const Points corners_ahead = closings.side_ahead & targets;
    const Points corners_behind = closings.side_behind & targets;
    const Points midpoints =
        Clockwise(corners_ahead) | Anticlockwise(corners_behind) | (closings.side_around & targets);
    const Points radial = closings.radial & targets;
    return midpoints | Clockwise(midpoints) | Anticlockwise(midpoints) | radial |
           NextRing(radial | NextRing(radial));
  }

 private:
  constexpr Points AcrossRings(Points points) const {
    return (points << 8 | points >> 8) & radial_;
  }

  Points radial_;  // The points on a line that joins the rings.
};

}  // namespace qiyuan::inline QIYUAN_ISA::dasanqi
