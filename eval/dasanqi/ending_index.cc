#include "eval/dasanqi/ending_index.h"

#include <algorithm>
#include <array>
#include <bit>

#include "eval/dasanqi/symmetry.h"

namespace qiyuan::inline QIYUAN_ISA::dasanqi {
namespace {

// By how many to choose, and among how many.
constexpr auto kChoices = [] {
  std::array<std::array<std::uint32_t, kPointCount + 1>, kPointCount + 1> choices = {};
  choices[0].fill(1);
  for (int chosen = 1; chosen <= kPointCount; ++chosen) {
    for (int among = 1; among <= kPointCount; ++among) {
      choices[chosen][among] = choices[chosen][among - 1] + choices[chosen - 1][among - 1];
    }
  }
  return choices;
}();

// The place of a set among all of its size that avoid the `taken` points, in ascending order.
std::uint32_t PlaceOfSet(Points points, Points taken) {
  std::uint32_t place = 0;
  for (int chosen = 1; points != 0; ++chosen) {
    place += kChoices[chosen][Count((PopPoint(points) - 1) & ~taken)];
  }
  return place;
}

Points SetAt(std::uint32_t place, int size, Points taken) {
  Points points = 0;
  for (Points point = 1U << (kPointCount - 1); size > 0; point >>= 1) {
    const std::uint32_t before = kChoices[size][Count((point - 1) & ~taken)];
    if ((point & taken) != 0 || before > place) continue;
    points |= point;
    place -= before;
    --size;
  }
  return points;
}

// The next larger number with as many bits (Gosper).
Points NextSet(Points points) {
  const Points carried = points + (points & -points);
  return carried | (points ^ carried) >> (2 + IndexOf(points));
}

}  // namespace

EndingIndex::EndingIndex(int mover_stones, int waiter_stones)
    : waiter_stones_(waiter_stones),
      placements_(kChoices[waiter_stones][kPointCount - mover_stones]) {
  for (Points mover = (1U << mover_stones) - 1; mover <= kAllPoints; mover = NextSet(mover)) {
    std::array<Points, kSymmetries> images;
    for (int symmetry = 0; symmetry < kSymmetries; ++symmetry) {
      images[symmetry] = ImageOf(mover, symmetry);
    }
    const Points least = std::ranges::min(images);
    if (least == mover) movers_.push_back(mover);
    Orbit orbit = {least == mover ? static_cast<std::uint32_t>(movers_.size() - 1)
                                  : orbits_[PlaceOfSet(least, 0)].least,
                   0};
    for (int symmetry = 0; symmetry < kSymmetries; ++symmetry) {
      orbit.symmetries |= (images[symmetry] == least) << symmetry;
    }
    orbits_.push_back(orbit);
  }
}

std::size_t EndingIndex::NumberOf(Ending ending) const {
  const Orbit orbit = orbits_[PlaceOfSet(ending.mover, 0)];
  Points waiter = kAllPoints;
  for (unsigned rest = orbit.symmetries; rest != 0; rest &= rest - 1) {
    waiter = std::min(waiter, ImageOf(ending.waiter, std::countr_zero(rest)));
  }
  return orbit.least * placements_ + PlaceOfSet(waiter, movers_[orbit.least]);
}

Ending EndingIndex::At(std::size_t number) const {
  const Points mover = movers_[number / placements_];
  return {mover, SetAt(number % placements_, waiter_stones_, mover)};
}

}  // namespace qiyuan::inline QIYUAN_ISA::dasanqi
