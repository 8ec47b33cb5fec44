#pragma once

#include <utility>
#include <vector>

#include "eval/learn/network.h"
#include "eval/shogi/evaluate.h"
#include "eval/shogi/kings_view.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {

// Our network, for one thread. A king's move changes every input of its view, so each of its
// squares keeps the sums of the last position that had it there.
class OwnNetwork {
 public:
  OwnNetwork(Network network, bool mirrors)
      : network_(std::move(network)),
        views_(2 * kSquares, View{network_.NewView(), {}}),
        mirrors_(mirrors) {}

  Score Value(const State& state, const HandEvaluation& by_hand) {
    const auto sums = [&](Color viewer) -> const Accumulator& {
      View& view = views_[2 * KingOrHome(state, viewer) + viewer];
      network_.Apply(view.seen.Show(state, viewer, by_hand.danger[viewer], mirrors_), view.sums);
      return view.sums;
    };
    return network_.Value(sums(state.mover()), sums(Other(state.mover())), 0);
  }

 private:
  struct View {
    Accumulator sums;
    KingsView seen;
  };

  Network network_;
  std::vector<View> views_;
  bool mirrors_;
};

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
