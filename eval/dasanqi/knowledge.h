#pragma once

#include <algorithm>
#include <memory>
#include <span>

#include "eval/dasanqi/endings.h"
#include "eval/dasanqi/evaluation.h"
#include "eval/dasanqi/patterns.h"
#include "rules/dasanqi/position.h"
#include "search/alpha_beta/knowledge.h"
#include "search/knowledge.h"
#include "search/mcts/knowledge.h"

namespace qiyuan::inline QIYUAN_ISA::dasanqi {

// There is no null move: on a crowded board having to step is often what loses.
class Knowledge : public Endings {
 public:
  using Position = dasanqi::Position;
  using State = Position;
  using MoveList = Position::MoveList;

  static constexpr Tuning kTuning = {
      .win_scale = kWinScale,
      .alpha_beta = {.aspiration_window = 25,
                     .rfp_depth = 5,
                     .rfp_margin = 110,
                     .razor_depth = 0,
                     .futility_depth = 3,
                     .futility_base = 150,
                     .lmp_depth = 0,
                     .qsearch_plies = 6},
  };
  // By origin, with one more for the hand, and target. The last slot is the pass's.
  static constexpr int kHistorySlots = (kPointCount + 1) * (kPointCount + 1);

  static const TrainingSettings& DefaultTraining() { return Patterns::DefaultTraining(); }
  void UseWeights(const std::shared_ptr<const Weights>& weights) {
    patterns_ = std::make_shared<const Patterns>(weights);
  }
  static FeatureVector Describe(const State& state, int /*symmetry*/) {
    const Features features = FindFeatures(state);
    return {EvaluatePosition(state, features), Patterns::Describe(state, features)};
  }
  Score Evaluate(const State& state) const {
    const Features features = FindFeatures(state);
    return std::clamp(EvaluatePosition(state, features) + patterns_->Value(state, features),
                      -kMaxEvaluation, kMaxEvaluation);
  }

  Knowledge ForProofs(const Position& root, const Path<Position>& path) const {
    Knowledge prover = *this;
    prover.PrepareProofs(root, path);
    return prover;
  }

  static bool IsForcing(const State& state, Move move) { return state.Removals(move) != 0; }
  // Every way to close a mill, each with only its most promising removals.
  static void GenerateForcing(const State& state, int plies, MoveList& moves);

  static int Order(const State& state, Move move);
  static int HistorySlot(const State& state, Move move) {
    constexpr Points kNowhere = kAllPoints + 1;
    return IndexOf(state.Origin(move) | kNowhere) * (kPointCount + 1) +
           IndexOf(state.Target(move) | kNowhere);
  }
  void WeighMoves(const State& state, std::span<const Move> moves, std::span<float> weights) const;

 private:
  std::shared_ptr<const Patterns> patterns_ = BuiltInModel<Patterns>();
};

static_assert(qiyuan::Knowledge<Knowledge> && HasForcingMoves<Knowledge> &&
              HasMoveOrder<Knowledge> && HasHistory<Knowledge> && HasPriors<Knowledge> &&
              LearnsValues<Knowledge> && PreparesSearch<Knowledge> && HasProbe<Knowledge> &&
              HasEndgameTables<Knowledge>);

}  // namespace qiyuan::inline QIYUAN_ISA::dasanqi
