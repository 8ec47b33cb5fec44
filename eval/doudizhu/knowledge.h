#pragma once

#include <memory>
#include <optional>
#include <span>

#include "eval/doudizhu/inference.h"
#include "eval/doudizhu/open_hands.h"
#include "eval/doudizhu/perception.h"
#include "eval/doudizhu/rule_agent.h"
#include "rules/doudizhu/position.h"
#include "search/knowledge.h"
#include "search/mcts/knowledge.h"
#include "search/mcts/rollouts/knowledge.h"
#include "search/player_knowledge.h"

namespace qiyuan::inline QIYUAN_ISA::doudizhu {

// Scores are hundredths of the log-odds of winning.
class Knowledge {
 public:
  using Position = doudizhu::Position;
  using State = Position;
  using Agent = doudizhu::Agent;

  static constexpr Tuning kTuning = {
      .win_scale = 100,
      // The evaluation swings with every trick, so nothing is cut on its word.
      .alpha_beta = {.aspiration_window = 0,
                     .rfp_depth = 0,
                     .razor_depth = 0,
                     .futility_depth = 0,
                     .singular_depth = 0},
      .mcts = {.cpuct = 1.0F, .fpu_reduction = 0.1F, .expand_after = 128},
      .rollouts = {.moves = 6, .plies = 12, .head_start = 2, .noise = 3},
  };

  static Searcher Strongest(int /*seats*/) { return Searcher::kMcts; }
  static Move RuleMove(const View& view, Rng& rng) { return RuleAgentMove(view, rng); }

  Agent& agent() { return agent_; }
  // The other searchers play for the win alone, so they never make the calls.
  static bool RollsOutFrom(const View& view, bool wants_alpha_beta) {
    return view.table.phase == Phase::kAuction ||
           (!wants_alpha_beta && !view.table.open && !view.HidesNothing());
  }
  void PrepareWorlds(const View& root) { inference_.emplace(root); }
  World SampleWorld(Rng& rng);
  Position LikelySample(const View& view, Rng& rng);

  static const TrainingSettings& DefaultTraining();
  void UseWeights(const std::shared_ptr<const Weights>& weights) { agent_ = Agent(weights); }
  FeatureVector DescribeMove(const State& state, Move move);

  Score Evaluate(const State& state) { return EvaluateFor(state, state.ToMove()); }
  Score EvaluateFor(const State& state, Seat seat);

  Coverage GenerateCandidates(const State& state, MoveList& moves) {
    return policy().ListCandidates(state, moves);
  }
  int Order(const State& state, Move move);
  void WeighMoves(const State& state, std::span<const Move> moves, std::span<float> weights);
  void PrepareSearch(const View& root);
  // Late in a hand, the end of a playout is solved.
  Move PlayoutMove(const State& state, int plies, Rng& rng);
  // Nearly all for the win, and a little for its size. The deal must be over.
  static Rewards Reward(const State& state);

 private:
  Policy& policy() { return agent_.policy(); }

  Agent agent_{SharedWeights<Knowledge>()};
  std::optional<Inference> inference_;
  OpenHands open_hands_;
  bool is_late_ = false;
};

static_assert(qiyuan::Knowledge<Knowledge> && HasSeatEvaluation<Knowledge> &&
              HasCandidates<Knowledge> && HasMoveOrder<Knowledge> && HasPriors<Knowledge> &&
              PreparesSearch<Knowledge> && HasPlayouts<Knowledge> && HasRewards<Knowledge> &&
              PrefersSearcher<Knowledge> && RollsOut<Knowledge> && HasRuleAgent<Knowledge> &&
              WeighsSamples<Knowledge> && LearnsMoves<Knowledge>);

}  // namespace qiyuan::inline QIYUAN_ISA::doudizhu
