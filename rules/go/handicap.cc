#include "rules/go/handicap.h"

#include <cassert>

namespace qiyuan::inline QIYUAN_ISA::go {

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

}  // namespace qiyuan::inline QIYUAN_ISA::go
