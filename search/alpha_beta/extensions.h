// Which moves are searched deeper than their node's depth asks.

#pragma once

#include "search/alpha_beta/worker.h"

namespace qiyuan {

template <Knowledge K>
int AlphaBetaWorker<K>::Extension(const MoveInfo& info, const Picker& picker) {
  // Chains of checks would otherwise never end.
  if (ply_ >= 3 * root_depth_) return 0;
  if (tuning_.one_reply_extension && frame_->in_check && picker.HasOnlyOneMove()) return 1;
  return tuning_.check_extension && info.gives_check && !FailsSee(info.move, 0);
}

// Searches the other moves less deeply. If none comes near the TT move, that move is extended; if
// one of them would cut off too, so will the node (multi-cut; Anantharaman et al., 1988).
template <Knowledge K>
template <bool kPv>
std::optional<Score> AlphaBetaWorker<K>::SingularExtension(Node& node, const MoveInfo& info,
                                                           int& extension) {
  const TtEntry& entry = node.entry;
  const bool worth_testing =
      tuning_.singular_depth > 0 && node.depth >= tuning_.singular_depth + node.tt_pv &&
      node.depth > 2 && TagOf(info.move) == entry.move && entry.depth >= node.depth - 3 &&
      entry.CutsOff(entry.score) && !IsDecisive(entry.score) && ply_ < 2 * root_depth_;
  if (!worth_testing) return std::nullopt;

  const int doubt = node.tt_pv && !kPv ? 2 : 1;
  const Score bar = entry.score - static_cast<Score>(tuning_.singular_margin * node.depth * doubt);
  Node others = node;
  others.alpha = bar - 1;
  others.beta = bar;
  others.depth = (node.depth - 1) / 2;
  others.excluded = info.move;
  others.move_count = 0;
  const Score score = SearchMoves<false>(others);

  if (score < bar) {
    // On the PV, and after a capture that has to be answered, a lone good move is no surprise.
    const Score lead = bar - score - Scaled(0.35F) * (kPv + info.forcing);
    const auto beats = [&](Score margin) { return margin > 0 && lead >= margin; };
    extension = 1 + beats(tuning_.double_extension_margin) + beats(tuning_.triple_extension_margin);
    // The other moves get a ply too, in case the singular one fails.
    if (extension > 1) {
      --extension;
      node.depth = std::min(node.depth + 1, kMaxPly);
    }
  } else if (score >= node.beta && !IsDecisive(score)) {
    return score;
  } else if (entry.score >= node.beta) {
    extension = -tuning_.negative_extension;
  } else if (node.cut_node) {
    extension = -std::max(tuning_.negative_extension - 1, 0);
  }
  return std::nullopt;
}

}  // namespace qiyuan
