#include "eval/chinese_checkers/formation.h"

#include <algorithm>
#include <cstdlib>

namespace qiyuan::inline QIYUAN_ISA::chinese_checkers {
namespace {

// The term of two places, and one that all pairs share which lie alike to each other. Mirror images
// share both.
std::array<int, 2> TermsOf(Place one, Place other) {
  const auto index = [](int a, int b) { return std::min(a, b) * kPlaces + std::max(a, b); };
  const int rows = kPoints[one].y - kPoints[other].y;
  const int half_holes = 2 * (kPoints[one].x - kPoints[other].x) + rows;
  return {std::min(index(one, other), index(Mirrored(one), Mirrored(other))),
          kPlaces * kPlaces + std::abs(rows) * Formation::kSpan + std::abs(half_holes) / 2};
}

void ForEachPair(const Position& position, Seat seat, const auto& visit) {
  const auto places = PlacesOf(position.pieces(seat), position.goal(seat));
#pragma GCC unroll 10
  for (int first = 0; first < kPieces; ++first) {
    for (int second = 0; second <= first; ++second) visit(places[first], places[second]);
  }
}

}  // namespace

void Formation::Describe(const Position& position, Seat seat, int sign, std::vector<Term>& terms) {
  ForEachPair(position, seat, [&](Place one, Place other) {
    for (const int term : TermsOf(one, other)) terms.emplace_back(term, sign);
  });
}

Formation::Formation(const Weights& weights) {
  for (int one = 0; one < kPlaces; ++one) {
    for (int other = 0; other < kPlaces; ++other) {
      // A whole cost has to stay well below a win, whatever a file holds.
      constexpr int kLargest = 200 * kUnit;
      const auto [own, shared] = TermsOf(one, other);
      pairs_[one][other] =
          std::clamp(weights.table[own] + weights.table[shared], -kLargest, kLargest);
    }
  }
}

int Formation::Cost(const Position& position, Seat seat) const {
  int sum = 0;
  ForEachPair(position, seat, [&](Place one, Place other) { sum += pairs_[one][other]; });
  return sum / kUnit;
}

}  // namespace qiyuan::inline QIYUAN_ISA::chinese_checkers
