#pragma once

#include <array>
#include <vector>

#include "eval/learn/network.h"
#include "eval/shogi/kings_view.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {

// Feeds a network with our own inputs, for one thread. A king's move changes every input of its
// view, so each of its squares keeps the sums of the last position that had it there.
class OwnViews {
 public:
  OwnViews(const Network& network, bool mirrors)
      : seen_(kViews), sums_(network, kViews), mirrors_(mirrors) {}

  const NetworkShape& shape() const { return sums_.network().shape(); }

  Score Value(const State& state, const std::array<int, 2>& dangers, int scale) {
    const auto sums = [&](Color viewer) {
      const int view = 2 * KingOrHome(state, viewer) + viewer;
      sums_.Apply(seen_[view].Show(state, viewer, dangers[viewer], mirrors_), view,
                  KingsView::BucketOf(state, viewer));
      return sums_[view];
    };
    return sums_.network().Value(sums(state.mover()), sums(Other(state.mover())), 0, scale);
  }

 private:
  static constexpr int kViews = 2 * kSquares;

  std::vector<KingsView> seen_;
  Accumulators sums_;
  bool mirrors_;
};

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
