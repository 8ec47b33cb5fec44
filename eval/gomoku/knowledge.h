#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "eval/gomoku/attacks.h"
#include "eval/gomoku/candidates.h"
#include "eval/gomoku/evaluation.h"
#include "eval/gomoku/feature_vector.h"
#include "eval/gomoku/opening_play.h"
#include "eval/gomoku/policy.h"
#include "eval/gomoku/state.h"
#include "eval/gomoku/threats.h"
#include "eval/gomoku/vcf.h"
#include "search/alpha_beta/knowledge.h"
#include "search/knowledge.h"
#include "search/mcts/knowledge.h"
#include "search/player_knowledge.h"
#include "search/proof/knowledge.h"

namespace qiyuan::inline QIYUAN_ISA::gomoku {

class Knowledge {
 public:
  using Position = gomoku::Position;
  using State = gomoku::State;

  static constexpr Tuning kTuning = {
      .win_scale = kWinScale,
      .alpha_beta = {.aspiration_window = 30,
                     .aspiration_reduction = 3,
                     .fail_high_blend = 1,
                     .rfp_depth = 8,
                     .rfp_margin = 60,
                     .razor_depth = 3,
                     .razor_margin = 120,
                     .futility_depth = 4,
                     .futility_base = 100,
                     .futility_margin = 60,
                     .lmp_depth = 16,
                     .lmp_base = 4,
                     .lmp_growth = 0.6F,
                     .history_pruning_margin = 20000,
                     .see_margin = 0,
                     .lmr_factor = 0.8F,
                     .lmr_policy = 0.3F,
                     .lmr_node_type = 0.8F,
                     .lmr_tt_pv = 0.6F,
                     .lmr_history = 0.3F,
                     .lmr_deeper_margin = 60,
                     .alpha_raise_reduction = 1,
                     .singular_depth = 5,
                     .double_extension_margin = 30,
                     .negative_extension = 2,
                     .one_reply_extension = true,
                     .qsearch_plies = 0,
                     .history_weight = 3,
                     .killer_bonus = 3000,
                     .parent_history_weight = 8},
      .proof = {.most_from_lesser_child = 2, .ply_cost = 0.5F},
  };

  static const TrainingSettings& DefaultTraining() { return Ratings::DefaultTraining(); }
  void UseWeights(const std::shared_ptr<const Weights>& weights) {
    ratings_ = std::make_shared<const Ratings>(weights);
  }
  static FeatureVector Describe(const State& state, int /*symmetry*/) {
    return DescribeState(state);
  }
  static FeatureVector DescribeMove(const State& state, Move move) {
    return DescribePolicy(state, move);
  }

  State MakeState(const Position& position) const { return State(position, *ratings_); }
  static Score Evaluate(const State& state) { return EvaluateState(state); }

  static Coverage GenerateCandidates(const State& state, State::MoveList& moves) {
    return AddCandidates(state, moves);
  }

  static int Order(const State& state, Move move) { return 16 * Promise(state, move); }

  static void WeighMoves(const State& state, std::span<const Move> moves,
                         std::span<float> weights) {
    for (std::size_t index = 0; index < moves.size(); ++index) {
      weights[index] = std::exp(static_cast<float>(Promise(state, moves[index])) /
                                (kPolicyUnits * kPolicyScale));
    }
  }

  // Declines where the candidates are few, since counting them may earn an extension.
  static bool IsLegal(const State& state, Move move) {
    return move.kind() == Move::Kind::kPlace && state.IsPlain() && !InCheck(state) &&
           move.point() < kPoints && state.board().IsEmpty(move.point()) &&
           !state.IsForbidden(move.point(), state.mover());
  }

  static bool InCheck(const State& state) {
    return state.patterns().Has(state.waiter(), kMakesFive) && state.IsPlain();
  }
  static bool GivesCheck(const State& state, Move move) {
    return move.kind() == Move::Kind::kPlace &&
           (state.patterns().ThreatsAt(move.point(), state.mover()) & kMakesFour) != 0;
  }

  // Points that lie 16 apart share a slot, which keeps the tables small.
  static constexpr int kHistorySlots = 256;
  static int HistorySlot(const State& /*state*/, Move move) {
    return RowOf(move.point()) % 16 * 16 + ColumnOf(move.point()) % 16;
  }

  static std::optional<Score> Probe(const State& state) {
    if (!state.IsPlain()) return std::nullopt;
    if (const int plies = QuickWin(state); plies > 0) return WinIn(plies);
    if (InCheck(state) && Blocks(state).empty() && !state.position().MayEndByPassing()) {
      return LossIn(2);
    }
    return std::nullopt;
  }

  static std::optional<Score> ProbeLeaf(State& state, std::uint64_t& nodes) {
    if (!state.IsPlain() || !state.patterns().Has(state.mover(), kMakesFour)) return std::nullopt;
    if (state.patterns().Has(state.mover(), kMakesFive)) return WinIn(1);
    if (const int plies = WinByFours(state, nodes); plies > 0) return WinIn(plies);
    return std::nullopt;
  }

  static constexpr int kThreatLevels = static_cast<int>(Attack::kVcfThreat) + 1;
  static void GenerateAttacks(const State& state, int level, State::MoveList& moves) {
    if (state.IsPlain()) AddAttacks(state, static_cast<Attack>(level), moves);
  }
  static bool GenerateDefences(State& state, int level, State::MoveList& moves) {
    return state.IsPlain() && AddAnswers(state, static_cast<Attack>(level), moves);
  }
  static int EstimateProof(const State& state, bool attacking) {
    return EstimateAttack(state, attacking);
  }

  std::optional<ScoredMove<Move>> ChooseSpecialMove(const Position& position,
                                                    std::span<const Move> moves,
                                                    const SubSearch<Position>& sub_search,
                                                    Rng& rng) const {
    if (!position.InOpening()) return std::nullopt;
    return DecideInOpening(position, *ratings_, moves, sub_search, rng);
  }

 private:
  std::shared_ptr<const Ratings> ratings_ = BuiltInModel<Ratings>();
};

static_assert(qiyuan::Knowledge<Knowledge> && HasCandidates<Knowledge> && HasMoveOrder<Knowledge> &&
              HasPriors<Knowledge> && HasLegalityCheck<Knowledge> && HasChecks<Knowledge> &&
              HasHistory<Knowledge> && HasProbe<Knowledge> && HasLeafProbe<Knowledge> &&
              HasThreatSearch<Knowledge> && EstimatesProofs<Knowledge> &&
              ChoosesSpecialMoves<Knowledge> && MakesStates<Knowledge> && LearnsValues<Knowledge> &&
              LearnsMoves<Knowledge>);

}  // namespace qiyuan::inline QIYUAN_ISA::gomoku
