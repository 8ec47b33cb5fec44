#pragma once

#include <memory>
#include <span>

#include "eval/othello/endgame.h"
#include "eval/othello/evaluation.h"
#include "eval/othello/scale.h"
#include "rules/othello/position.h"
#include "search/alpha_beta/knowledge.h"
#include "search/knowledge.h"
#include "search/mcts/knowledge.h"
#include "search/proof/knowledge.h"

namespace qiyuan::inline QIYUAN_ISA::othello {

class Knowledge {
 public:
  using Position = othello::Position;
  using State = Position;

  // Any move may swing the evaluation, and having to move is often a burden, so nodes are pruned
  // but never single moves.
  static constexpr Tuning kTuning = {
      .win_scale = 1000,
      .alpha_beta = {.aspiration_window = 180,
                     .rfp_depth = 5,
                     .rfp_margin = 170,
                     .rfp_improving = 0.4F,
                     .razor_depth = 0,
                     .mpc_confidence = 0.7F,
                     .futility_depth = 0,
                     .lmp_depth = 0,
                     .lmr_factor = 0.27F,
                     .lmr_base = 0.55F,
                     .lmr_cut_node = 1.6F,
                     .lmr_not_improving = 0.4F,
                     .lmr_history = 0.25F,
                     .singular_depth = 0,
                     .eval_order_depth = 3,
                     .bare_frontier = true,
                     .history_weight = 2,
                     .killer_bonus = 3000},
      .mcts = {.cpuct = 1.0F},
  };
  static constexpr int kHistorySlots = kSquares + 1;
  static constexpr Score kScorePerPoint = disc_scale::kDisc;
  static constexpr double kSolverNodesPerSecond = 20e6;

  static const TrainingSettings& DefaultTraining() { return Evaluator::DefaultTraining(); }
  void UseWeights(const std::shared_ptr<const Weights>& weights) {
    evaluator_ = std::make_shared<const Evaluator>(weights);
  }
  static FeatureVector Describe(const State& state, int /*symmetry*/) {
    return Evaluator::Describe(state.board());
  }

  Score Evaluate(const State& state) const { return evaluator_->Evaluate(state.board()); }
  static Score ProbCutSigma(const State& state, int depth, int shallow_depth) {
    return othello::ProbCutSigma(Count(state.board().Empties()), depth, shallow_depth);
  }
  static Score FinalMargin(const State& state, Seat seat) {
    return disc_scale::OfFinalMargin(state.Margin(seat));
  }
  static int Order(const State& state, Move move);
  static int HistorySlot(const State& /*state*/, Move move) { return move.square(); }
  static bool IsLegal(const State& state, Move move) {
    return move.square() < kSquares && Has(state.board().Moves(), move.square());
  }
  void WeighMoves(const State& state, std::span<const Move> moves, std::span<float> weights) const;

  static double SolvingNodes(const Position& position);
  std::optional<Ending> SolveExactly(const Position& position, std::span<std::byte> memory,
                                     int threads, const Poll& poll) const {
    return SolveEndgame(*evaluator_, position.board(), memory, threads, poll);
  }

 private:
  std::shared_ptr<const Evaluator> evaluator_ = BuiltInModel<Evaluator>();
};

static_assert(qiyuan::Knowledge<Knowledge> && HasFinalMargins<Knowledge> &&
              HasMoveOrder<Knowledge> && HasHistory<Knowledge> && HasPriors<Knowledge> &&
              HasLegalityCheck<Knowledge> && HasMultiProbCut<Knowledge> &&
              HasExactSolver<Knowledge> && LearnsValues<Knowledge>);

}  // namespace qiyuan::inline QIYUAN_ISA::othello
