#pragma once

#include <span>

#include "eval/othello/endgame.h"
#include "eval/othello/evaluation.h"
#include "eval/othello/scale.h"
#include "rules/othello/position.h"
#include "search/knowledge.h"
#include "search/proof/knowledge.h"

namespace qiyuan::inline QIYUAN_ISA::othello {

class Knowledge {
 public:
  using Position = othello::Position;
  using State = Position;

  // Any move may swing the evaluation, and having to move is often a burden, so little is pruned
  // on the evaluation's word alone.
  static constexpr Tuning kTuning = {
      .win_scale = 1000,
      .alpha_beta = {.aspiration_window = 200,
                     .static_cut_depth = 6,
                     .static_cut_margin = 500,
                     .razor_depth = 0,
                     .futility_depth = 0,
                     .move_count_depth = 0,
                     .reduction = 0.4F,
                     .singular_depth = 0,
                     .history_weight = 4},
      .mcts = {.exploration = 1.0F},
  };
  static constexpr int kHistorySlots = kSquares + 1;
  static constexpr Score kScorePerPoint = disc_scale::kDisc;
  static constexpr double kSolverNodesPerSecond = 20e6;

  static Score Evaluate(const State& state) { return EvaluateBoard(state.board()); }
  static Score FinalMargin(const State& state, Seat seat) {
    return disc_scale::OfFinalMargin(state.Margin(seat));
  }
  static int Order(const State& state, Move move);
  static int HistorySlot(const State& /*state*/, Move move) { return move.square(); }
  static void WeighMoves(const State& state, std::span<const Move> moves, std::span<float> weights);

  static double SolvingNodes(const Position& position);
  static std::optional<Ending> SolveExactly(const Position& position, std::span<std::byte> memory,
                                            int threads, const Poll& poll) {
    return SolveEndgame(position.board(), memory, threads, poll);
  }
};

static_assert(qiyuan::Knowledge<Knowledge> && HasFinalMargins<Knowledge> &&
              HasMoveOrder<Knowledge> && HasHistory<Knowledge> && HasPriors<Knowledge> &&
              HasExactSolver<Knowledge>);

}  // namespace qiyuan::inline QIYUAN_ISA::othello
