#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>

#include "eval/go/influence.h"
#include "eval/go/network_evaluator.h"
#include "eval/go/playout.h"
#include "eval/go/priors.h"
#include "rules/go/position.h"
#include "search/knowledge.h"
#include "search/mcts/knowledge.h"
#include "search/player_knowledge.h"
#include "search/proof/proof.h"

namespace qiyuan::inline QIYUAN_ISA::go {

// The search plays for the count that the rules make, in which every stone is alive, so it captures
// dead stones before it passes. Opinions are for games in which dead stones are agreed on.
class Knowledge {
 public:
  using Position = go::Position;
  using State = Position;
  using Evaluator = NetworkEvaluator;

  static constexpr Tuning kTuning = {
      .win_scale = 8 * kPointValue,
      .alpha_beta = {.aspiration_window = 0,
                     .rfp_margin = 6 * kPointValue,
                     .razor_depth = 0,
                     .futility_depth = 0,
                     .singular_depth = 0},
      .mcts = {.cpuct = 0.15F,
               .rave_equivalence = 1000,
               .prior_visits = 24,
               .prior_lean = 0.3F,
               .expand_after = 3,
               .widening = 4},
  };
  static constexpr int kRaveSlots = kPoints;
  static constexpr int kHistoryPlies = kMovesOfHistory;
  static constexpr int kSymmetries = kBoardSymmetries;

  static Searcher Strongest(int /*seats*/) { return Searcher::kMcts; }

  static const TrainingSettings& DefaultTraining() { return MovePolicy::DefaultTraining(); }
  void UseWeights(const std::shared_ptr<const Weights>& weights) {
    move_policy_ = std::make_shared<const MovePolicy>(weights);
  }
  static FeatureVector DescribeMove(const Position& position, Move move);

  static Score Evaluate(const Position& position) { return EstimateLead(position); }
  static Coverage GenerateCandidates(const Position& position, Position::MoveList& moves);
  // Too large for the move picker to flatten.
  [[gnu::noinline]] int Order(const Position& position, Move move) const;
  static std::optional<Score> Probe(const Position& position);

  void PrepareSearch(const Position& root);
  void WeighMoves(const Position& position, std::span<const Move> moves,
                  std::span<float> weights) const;
  Move PlayoutMove(const Position& position, int plies, Rng& rng) const {
    return policy_.Choose(position, plies, rng);
  }
  Rewards Reward(const Position& position) const {
    return RewardWith(position, playout_bonus_ + dynamic_komi_);
  }
  std::optional<Rewards> RealReward(const Position& position) const;
  static int RaveSlot(Move move) { return move == kPass ? -1 : move.point; }

  static absl::string_view BuiltInNetworkFile();
  absl::Status LoadNetwork(absl::string_view bytes);
  void DropNetwork();
  bool UsesNetwork(const Position& position) const;
  NetworkEvaluator NewEvaluator(const Position& position) const;
  static float MarginScale(const Position& position) { return position.board().size(); }
  static Evaluation<Move> FinalOutlook(const Position& position);
  static float RootBonus(const Position& position, Move move, const Evaluation<Move>& root);

  static absl::StatusOr<Proof<Move>> SolveLifeAndDeath(const Position& position,
                                                       const LocalProblem& problem);

  // With the dead stones taken off:
  //   "alive", "dead", "seki": those chains, one a line;
  //   "lead": Black's points less White's;
  //   "ending": `open` if the mover has moves left that settle something, else `won`, `lost` or
  //     `unclear`;
  //   "ownership": a line for each row from the top, from 1 for Black's points to -1 for White's;
  //   "territory": the same, but 1, 0 or -1, as "lead" counts each point.
  // Of the network: "raw-nn SYMMETRY [OPTIMISM]", "inputs" and "network", which is its name.
  std::optional<std::string> Opinion(const Query<Position>& query, const std::string& question);

 private:
  NetworkEvaluator& JudgeFor(const Position& position);
  std::optional<std::string> OpinionOfNetwork(Query<Position> query,
                                              const std::vector<absl::string_view>& words);
  static Rewards RewardWith(const Position& position, float white_bonus);

  std::shared_ptr<const MovePolicy> move_policy_ = BuiltInModel<MovePolicy>();
  std::shared_ptr<const resnet::Network> loaded_network_;  // Null for the built-in one.
  bool has_network_ = true;
  std::shared_ptr<NetworkEvaluator> judge_;  // Made for the first opinion.
  PlayoutPolicy policy_;
  float playout_bonus_ = 0;  // What White adds to its area at the end of a playout.
  float dynamic_komi_ = 0;
};

static_assert(qiyuan::Knowledge<Knowledge> && PrefersSearcher<Knowledge>);
static_assert(HasCandidates<Knowledge> && HasMoveOrder<Knowledge> && HasProbe<Knowledge>);
static_assert(PreparesSearch<Knowledge> && HasPriors<Knowledge> && HasPlayouts<Knowledge>);
static_assert(HasRealRewards<Knowledge> && HasRave<Knowledge> && LearnsMoves<Knowledge>);
static_assert(HasNetwork<Knowledge> && GivesNetworkOpinions<Knowledge>);
static_assert(SolvesLifeAndDeath<Knowledge>);

}  // namespace qiyuan::inline QIYUAN_ISA::go
