// A node's moves: how deep to search each, by extensions and late move reductions (LMR).

#pragma once

#include "search/alpha_beta/worker.h"

namespace qiyuan {

template <Knowledge K>
template <bool kPv>
Score AlphaBetaWorker<K>::SearchMoves(Node& node) {
  node.history = HistoryHere();
  Picker picker(knowledge_, state(), node.entry.move, HintsFor(node), !frame_->in_check);
  TriedSlots failures;
  for (Move move = picker.Next(); move != Move{}; move = picker.Next()) {
    if (move == node.excluded) continue;
    ++node.move_count;
    MoveInfo info = Describe(node, move);
    info.shortfall = picker.Shortfall();
    // Until some move escapes a loss, every move has to be tried.
    if (!IsLoss(node.best) && PruneMove(node, info, picker)) continue;

    if (TagOf(move) == node.entry.move) node.tt_move_forcing = info.forcing;
    int extension = Extension(info, picker);
    if (node.move_count == 1 && extension == 0) {
      if (const auto score = SingularExtension(node, move, extension)) return *score;
    }
    const Score score = SearchMove<kPv>(node, info, extension);
    if (stopped_) return 0;
    if (UpdateBest<kPv>(node, move, score)) {
      UpdateHistories(node, info, failures);
      break;
    }
    if (!info.forcing && failures.size() < failures.kCapacity) failures.Add(info.slot);
  }

  if (node.excluded != Move{}) return node.move_count == 0 ? node.alpha : node.best;
  if (node.move_count == 0) return FinalScore(ResultWithoutMoves(state()));
  const bool cut = node.best >= node.beta;
  if (!cut) node.best = Unproved(node.best, picker.coverage());
  if (node.best_move == Move{}) UpdateParentHistory(HistoryBonus(node.depth));
  UpdateCorrectionHistory(node);
  StoreInTable(node, cut                        ? Bound::kLower
                     : node.best_move != Move{} ? Bound::kExact
                                                : Bound::kUpper);
  return node.best;
}

template <Knowledge K>
auto AlphaBetaWorker<K>::HintsFor(const Node& node) const -> typename Picker::Hints {
  return {node.history, frame_->killers, tuning_.history_weight,
          tuning_.eval_order_depth > 0 && node.depth >= tuning_.eval_order_depth};
}

template <Knowledge K>
auto AlphaBetaWorker<K>::Describe([[maybe_unused]] const Node& node, Move move) -> MoveInfo {
  MoveInfo info{move};
  if constexpr (HasForcingMoves<K>) info.forcing = knowledge_.IsForcing(state(), move);
  if constexpr (HasChecks<K>) info.gives_check = knowledge_.GivesCheck(state(), move);
  if constexpr (HasHistory<K>) {
    info.slot = knowledge_.HistorySlot(state(), move);
    if (!info.forcing && node.history) info.history = node.history.Value(info.slot);
  }
  return info;
}

template <Knowledge K>
int AlphaBetaWorker<K>::Extension(const MoveInfo& info, const Picker& picker) {
  // Chains of checks would otherwise never end.
  if (ply_ >= 3 * root_depth_) return 0;
  if (tuning_.one_reply_extension && frame_->in_check && picker.HasOnlyOneMove()) return 1;
  return tuning_.check_extension && info.gives_check && !FailsSee(info.move, 0);
}

// Searches the other moves less deeply. If none comes near the TT move, that move is
// extended; if one of them would cut off too, so will the node (multi-cut; Anantharaman et al.,
// 1988).
template <Knowledge K>
std::optional<Score> AlphaBetaWorker<K>::SingularExtension(const Node& node, Move move,
                                                           int& extension) {
  const TtEntry& entry = node.entry;
  const bool worth_testing = tuning_.singular_depth > 0 && node.depth >= tuning_.singular_depth &&
                             TagOf(move) == entry.move && entry.depth >= node.depth - 3 &&
                             entry.CutsOff(entry.score) && !IsDecisive(entry.score) &&
                             ply_ < 2 * root_depth_;
  if (!worth_testing) return std::nullopt;

  const Score bar = entry.score - static_cast<Score>(tuning_.singular_margin * node.depth);
  const Score singular_score =
      Search<false>(bar - 1, bar, (node.depth - 1) / 2, node.cut_node, move);
  if (singular_score < bar) {
    const Score margin = tuning_.double_extension_margin;
    const bool may_double = margin > 0 && node.beta == node.alpha + 1 && ply_ < root_depth_;
    extension = may_double && singular_score < bar - margin ? 2 : 1;
  } else if (bar >= node.beta) {
    return bar;
  } else if (entry.score >= node.beta) {
    extension = -1;
  }
  return std::nullopt;
}

template <Knowledge K>
template <bool kPv>
Score AlphaBetaWorker<K>::SearchMove(const Node& node, const MoveInfo& info, int extension) {
  const Score alpha = node.alpha;
  int depth = node.depth - 1 + extension;
  const bool first = node.move_count == 1;
  const int reduction =
      first || depth < 2 ? 0 : std::clamp(LmrReduction<kPv>(node, info), 0, depth - 1);

  frame_->moves_before = node.move_count - 1;
  Play(info);
  Score score = kInfinity;
  if (reduction > 0) {
    score = SearchChild<false>(alpha, alpha + 1, depth - reduction, true);
    if (const Score margin = tuning_.lmr_deeper_margin;
        margin > 0 && ply_ > 1 && !IsLoss(node.best)) {
      depth += (score > node.best + margin) - (score < node.best + margin / 6 && reduction > 1);
    }
  }
  if (score > alpha && !(kPv && first)) {
    score = SearchChild<false>(alpha, alpha + 1, depth, !node.cut_node);
  }
  if (kPv && score > alpha) score = SearchChild<true>(alpha, node.beta, depth, false);
  Undo(info.move);
  return score;
}

// In 1024ths of a ply.
template <Knowledge K>
int AlphaBetaWorker<K>::BaseLmrReduction(const Node& node) const {
  const int factor = static_cast<int>(tuning_.lmr_factor * 256);
  return logarithms_[node.depth] * logarithms_[std::min(node.move_count, 255)] * factor / 256;
}

template <Knowledge K>
template <bool kPv>
int AlphaBetaWorker<K>::LmrReduction(const Node& node, const MoveInfo& info) const {
  if (tuning_.lmr_factor == 0) return 0;
  int reduction = BaseLmrReduction(node) + 512;
  if (kPv) reduction -= 1024;
  if (node.cut_node) reduction += 1536;
  if (!node.improving) reduction += 512;
  if (info.forcing) reduction -= 1024;
  if (info.gives_check) reduction -= 768;
  reduction -= info.history * tuning_.history_weight / 128;
  const int signs = !node.tt_pv + node.tt_move_forcing + (frame_[1].cutoffs > 2) - 1;
  reduction +=
      static_cast<int>(tuning_.lmr_policy * info.shortfall + tuning_.lmr_node_type * 1024 * signs);
  return reduction / 1024;
}

// Takes in one move's score. True on a cut-off.
template <Knowledge K>
template <bool kPv>
bool AlphaBetaWorker<K>::UpdateBest(Node& node, Move move, Score score) {
  node.best = std::max(node.best, score);
  if (score <= node.alpha) return false;
  node.best_move = move;
  if constexpr (kPv) {
    lines_[ply_].Clear();
    lines_[ply_].Add(move);
    for (const Move later : lines_[ply_ + 1]) lines_[ply_].Add(later);
  }
  if (score >= node.beta) return true;
  node.alpha = score;
  return false;
}

}  // namespace qiyuan
