#include "rules/go/handicap.h"

#include <algorithm>
#include <cassert>

namespace qiyuan::inline QIYUAN_ISA::go {
namespace {

// The square of the distance to the nearest stone.
int Room(Point point, const std::vector<Point>& stones) {
  int room = 2 * kMaxArea;
  for (const Point stone : stones) {
    const int across = ColumnOf(point) - ColumnOf(stone);
    const int up = RowOf(point) - RowOf(stone);
    room = std::min(room, across * across + up * up);
  }
  return room;
}

// kNoPoint if every point far enough from the edge is beside a stone.
Point WidestGap(int size, const std::vector<Point>& stones) {
  const int margin = std::min(2, (size - 2) / 2);
  Point widest = kNoPoint;
  int most_room = 1;
  for (int row = margin; row < size - margin; ++row) {
    for (int column = margin; column < size - margin; ++column) {
      if (const int room = Room(PointAt(column, row), stones); room > most_room) {
        most_room = room;
        widest = PointAt(column, row);
      }
    }
  }
  return widest;
}

}  // namespace

int MostFixedHandicap(int size) {
  if (size < 7) return 0;
  return size == 7 || size % 2 == 0 ? 4 : kMaxFixedHandicap;
}

std::vector<Point> FixedHandicap(int size, int stones) {
  assert(stones != 1 && stones <= MostFixedHandicap(size));
  const int near = size <= 11 ? 2 : 3;
  const int far = size - 1 - near;
  const int middle = size / 2;
  std::vector<Point> points = {PointAt(near, near),   PointAt(far, far),     PointAt(near, far),
                               PointAt(far, near),    PointAt(near, middle), PointAt(far, middle),
                               PointAt(middle, near), PointAt(middle, far)};
  points.resize(stones);
  if (stones >= 5 && stones % 2 == 1) points.back() = PointAt(middle, middle);
  return points;
}

std::vector<Point> FreeHandicap(int size, int stones) {
  std::vector<Point> points = FixedHandicap(size, std::min(stones, MostFixedHandicap(size)));
  while (std::ssize(points) < stones) {
    const Point gap = WidestGap(size, points);
    if (gap == kNoPoint) break;
    points.push_back(gap);
  }
  return points;
}

}  // namespace qiyuan::inline QIYUAN_ISA::go
