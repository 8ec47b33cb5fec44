// How `junqi` and `junqi4` are played: by the agent's rollouts, or by the hooks after those.
//
// A tree search of one sample sees every piece. Left alone it would never risk an attack, since it
// could always attack a move later, and then only where it wins. So after the root the searching
// side may not gamble, and a fight at the root earns a bonus that grows as the draw comes near.

#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "eval/junqi/balance.h"
#include "eval/junqi/greedy.h"
#include "eval/junqi/matchup.h"
#include "eval/junqi/perception.h"
#include "eval/junqi/piece_square_values.h"
#include "rules/junqi/position.h"
#include "search/alpha_beta/knowledge.h"
#include "search/knowledge.h"
#include "search/mcts/knowledge.h"
#include "search/mcts/rollouts/knowledge.h"
#include "search/player_knowledge.h"

namespace qiyuan::inline QIYUAN_ISA::junqi {

// A position that remembers the fights since the root of the search.
class SearchState : public Position {
 public:
  explicit SearchState(const Position& root) : Position(root) {}

  bool AtRoot() const { return at_root_; }
  bool BeganWithFight() const { return began_with_fight_; }
  bool HasAttacked(PieceId piece) const { return Has(attackers_[OwnerOf(piece)], SlotOf(piece)); }
  SeatSet AttackingSeats() const { return attacking_seats_; }

  void Play(Move move) {
    if (!field().IsEmpty(move.to)) {
      attackers_[ToMove()] |= 1U << SlotOf(field().At(move.from));
      attacking_seats_ |= 1U << ToMove();
      began_with_fight_ |= at_root_;
    }
    at_root_ = false;
    Position::Play(move);
  }

 private:
  bool at_root_ = true;
  bool began_with_fight_ = false;
  SeatSet attacking_seats_ = 0;
  PerArmy<SlotSet> attackers_ = {};
};

class Knowledge {
 public:
  using Position = junqi::Position;
  using State = SearchState;
  using MoveList = Position::MoveList;
  using Agent = junqi::Agent;

  static constexpr Tuning kTuning = {
      .win_scale = kWinScale,
      .alpha_beta = {.qsearch_plies = 4, .samples = 32},
      .mcts = {.cpuct = 0.15F, .fpu_reduction = 0.01F, .expand_after = 4},
      .rollouts = {.moves = 8, .plies = 6, .head_start = 0.2F, .lean = 0.001F, .noise = 0.5F},
  };
  static constexpr int kHistorySlots = kKinds * (kMaxPoints + 1);

  static Searcher Strongest(int /*seats*/) { return Searcher::kAlphaBeta; }
  static double GreedyScore(const View& view, Move move) { return ScoreGreedily(view, move); }
  std::optional<std::string> UnlistedMove(const View& view, bool baseline, Rng& rng) const;

  Agent& agent() { return agent_; }
  bool RollsOutFrom(const View& view, bool wants_alpha_beta) const;
  void PrepareWorlds(const View& root);
  World SampleWorld(Rng& rng) const {
    return {view_->Sample(rng), view_->trail(), agent_.habits()};
  }

  static const TrainingSettings& DefaultTraining();
  void UseWeights(const std::shared_ptr<const Weights>& weights);
  FeatureVector Describe(const State& state, int symmetry) const;

  void PrepareSearch(const View& root) { piece_square_.Compute(root); }
  Score Evaluate(const State& state) const { return EvaluateFor(state, state.ToMove()); }
  Score EvaluateFor(const State& state, Seat seat) const;

  Coverage GenerateCandidates(const State& state, MoveList& moves) const;
  void GenerateForcing(const State& state, int plies, MoveList& moves) const;
  static bool IsForcing(const State& state, Move move) { return !state.field().IsEmpty(move.to); }
  int Order(const State& state, Move move) const;
  static int HistorySlot(const State& state, Move move) {
    return state.KindAt(move.from) * (kMaxPoints + 1) + move.to;
  }

  void WeighMoves(const State& state, std::span<const Move> moves, std::span<float> weights) const;
  static std::uint16_t Observation(const State& state, Move move);

 private:
  Force ForceOf(const State& state, SeatSet seats) const;
  // The side of `seat`, and the mean of its rivals.
  std::pair<Force, Force> ForcesFor(const State& state, Seat seat) const;
  bool WouldPeek(const State& state, Move move) const;
  int ActualGain(const State& state, Move move) const;

  PieceSquareValues piece_square_;
  Matchup matchup_{*SharedWeights<Knowledge>()};
  Agent agent_{SharedWeights<Knowledge>()};
  std::optional<View> view_;  // The root's, with the learned odds.
};

static_assert(qiyuan::Knowledge<Knowledge> && HasSeatEvaluation<Knowledge>);
static_assert(PreparesSearch<Knowledge> && HasCandidates<Knowledge> && HasMoveOrder<Knowledge>);
static_assert(HasForcingMoves<Knowledge> && HasHistory<Knowledge>);
static_assert(HasPriors<Knowledge> && HasObservations<Knowledge>);
static_assert(PrefersSearcher<Knowledge> && HasUnlistedMoves<Knowledge>);
static_assert(RollsOut<Knowledge> && AsksQuestions<Agent>);
static_assert(HasGreedyScore<Knowledge> && LearnsValues<Knowledge>);

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
