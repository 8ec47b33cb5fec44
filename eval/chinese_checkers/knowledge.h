#pragma once

#include <memory>
#include <optional>
#include <span>

#include "eval/chinese_checkers/finish.h"
#include "eval/chinese_checkers/perception.h"
#include "eval/chinese_checkers/race.h"
#include "rules/chinese_checkers/position.h"
#include "search/alpha_beta/knowledge.h"
#include "search/knowledge.h"
#include "search/mcts/knowledge.h"
#include "search/mcts/rollouts/knowledge.h"
#include "search/player_knowledge.h"

namespace qiyuan::inline QIYUAN_ISA::chinese_checkers {

// Scores are leads in the race, about 120 to a move.
class Knowledge {
 public:
  using Position = chinese_checkers::Position;
  using State = Position;
  using Agent = chinese_checkers::Agent;

  static constexpr int kHistorySlots = kHoleNumbers;
  static constexpr Tuning kTuning = {
      .win_scale = 200,
      .alpha_beta = {.aspiration_window = 40,
                     .rfp_margin = 120,
                     .razor_depth = 0,
                     .futility_depth = 0,
                     .history_pruning_margin = 40000,
                     .lmr_history = 0.15F,
                     .singular_depth = 0,
                     .history_weight = 2,
                     .killer_bonus = 1500},
      .mcts = {.cpuct = 0.2F, .fpu_reduction = 0.02F},
  };

  static Searcher Strongest(int seats) {
    return seats == 2 ? Searcher::kAlphaBeta : Searcher::kMcts;
  }

  Agent& agent() { return agent_; }
  static const TrainingSettings& DefaultTraining();
  void UseWeights(const std::shared_ptr<const Weights>& weights) { agent_ = Agent(weights); }
  // With two seats.
  FeatureVector Describe(const State& state, int symmetry);

  Score Evaluate(const State& state) { return EvaluateFor(state, state.ToMove()); }
  Score EvaluateFor(const State& state, Seat seat);
  // Each seat's chance of coming first.
  Rewards Reward(const State& state);
  static std::optional<Score> Probe(const State& state) { return FinishScore(state); }

  // The moves that lose no ground.
  static Coverage GenerateCandidates(const State& state, MoveList& moves);
  static int Order(const State& state, Move move) { return 100 * Gain(state, move); }
  static int HistorySlot(const State& /*state*/, Move move) { return move.to; }
  void WeighMoves(const State& state, std::span<const Move> moves, std::span<float> weights);

  // The fall in the squared distance to the tip of the goal.
  static int GreedyScore(const Position& position, Move move);

 private:
  Agent agent_{SharedWeights<Knowledge>()};
};

static_assert(qiyuan::Knowledge<Knowledge> && HasSeatEvaluation<Knowledge> &&
              HasRewards<Knowledge> && HasCandidates<Knowledge> && HasMoveOrder<Knowledge> &&
              HasHistory<Knowledge> && HasPriors<Knowledge> && PrefersSearcher<Knowledge> &&
              HasGreedyScore<Knowledge> && HasProbe<Knowledge> && LearnsValues<Knowledge> &&
              HasAgent<Knowledge>);

}  // namespace qiyuan::inline QIYUAN_ISA::chinese_checkers
