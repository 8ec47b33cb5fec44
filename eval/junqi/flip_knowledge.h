// How `junqi-flip` is played.
//
// The evaluation reads only the view, and counts face-down pieces wherever they lie. A flip has up
// to 24 results, so the search tries the most promising few at the root, and one in reply. Below
// the root the quietest flip serves as a pass.

#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "eval/junqi/balance.h"
#include "eval/junqi/flip_state.h"
#include "eval/junqi/greedy.h"
#include "eval/junqi/matchup.h"
#include "rules/junqi/flip_position.h"
#include "search/alpha_beta/knowledge.h"
#include "search/knowledge.h"
#include "search/mcts/knowledge.h"
#include "search/player_knowledge.h"

namespace qiyuan::inline QIYUAN_ISA::junqi {

class FlipKnowledge {
 public:
  using Position = FlipPosition;
  using State = FlipState;
  using MoveList = Position::MoveList;
  using Draws = qiyuan::MoveList<FlipDraw, 2 * kKinds>;

  static constexpr Tuning kTuning = {
      .win_scale = kWinScale,
      .alpha_beta = {.qsearch_plies = 6},
      .mcts = {.cpuct = 0.3F, .fpu_reduction = 0.02F},
  };
  static constexpr int kHistorySlots = kKinds * (kFlipPoints + 1);
  static constexpr int kChanceReduction = 2;

  FlipKnowledge();

  static Searcher Strongest(int /*seats*/) { return Searcher::kAlphaBeta; }
  static double GreedyScore(const FlipView& view, Move move) { return ScoreGreedily(view, move); }

  static const TrainingSettings& DefaultTraining();
  void UseWeights(const std::shared_ptr<const Weights>& weights) { matchup_ = Matchup(*weights); }
  FeatureVector Describe(const State& state, int symmetry) const;

  void PrepareSearch(const FlipView& root) { root_plies_ = root.turn().plies; }
  Score Evaluate(const State& state) const;

  Coverage GenerateCandidates(const State& state, MoveList& moves) const;
  static void GenerateForcing(const State& state, int plies, MoveList& moves);
  static bool IsForcing(const State& state, Move move) {
    return !IsFlip(move) && Has(state.view().Occupied(), move.to);
  }
  static bool IsChanceMove(const State& /*state*/, Move move) { return IsFlip(move); }
  void ListDraws(const State& state, Move flip, Draws& draws) const;
  static bool MayPlayNullMove(const State& state) { return state.view().FaceDown() != 0; }
  static int Order(const State& state, Move move);
  // A flip takes the slot of a flag, which never moves.
  static int HistorySlot(const State& state, Move move) {
    return (IsFlip(move) ? kFlag : state.view().KindAt(move.from)) * (kFlipPoints + 1) + move.to;
  }

  static void WeighMoves(const State& state, std::span<const Move> moves, std::span<float> weights);
  static std::uint16_t Observation(const State& state, Move move);

 private:
  static constexpr int kFarthest = 15;

  Force ForceOf(const FlipView& view, Colour colour) const {
    return {view.Left(colour), Strength(view, colour)};
  }
  int Strength(const FlipView& view, Colour colour) const;
  int Pursuit(const FlipView& view, Colour colour) const;
  int Nearness(Point from, PointSet goals) const;

  Matchup matchup_{*SharedWeights<FlipKnowledge>()};
  int root_plies_ = 0;
  PointSet camps_ = 0;
  // The points within each number of links from each point.
  std::array<std::array<PointSet, kFarthest + 1>, kFlipPoints + 1> within_ = {};
};

static_assert(qiyuan::Knowledge<FlipKnowledge> && PreparesSearch<FlipKnowledge>);
static_assert(HasCandidates<FlipKnowledge> && HasMoveOrder<FlipKnowledge>);
static_assert(HasForcingMoves<FlipKnowledge> && HasHistory<FlipKnowledge>);
static_assert(HasPriors<FlipKnowledge> && HasObservations<FlipKnowledge>);
static_assert(PrefersSearcher<FlipKnowledge> && HasGreedyScore<FlipKnowledge>);
static_assert(HasChanceMoves<FlipKnowledge> && HasNullMove<FlipKnowledge>);
static_assert(LearnsValues<FlipKnowledge>);

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
