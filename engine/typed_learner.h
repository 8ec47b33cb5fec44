#pragma once

#include "engine/learner.h"
#include "engine/typed_game.h"
#include "search/defaults.h"

namespace qiyuan {

// Learner, for one game's notation and knowledge.
template <GameNotation N, Learns K>
class TypedLearner final : public Learner {
 public:
  const Recipe& recipe() const override { return K::TrainingRecipe(); }

  Lesson Describe(const Game& game, absl::string_view best_move, int symmetry) override {
    const PositionOf<K>& position = *static_cast<const TypedGame<N>&>(game).KnownToMover();
    const MoveOf<K> best = *N::ParseMove(position, best_move);
    StateOf<K> state = MakeState(knowledge_, position);
    Lesson lesson;
    if (IsQuiet(state, best)) lesson.value = knowledge_.Describe(state, symmetry);
    if constexpr (LearnsMoves<K>) {
      MoveListOf<K> moves;
      GenerateCandidates(knowledge_, state, moves);
      if (moves.size() < 2 || !moves.Contains(best)) return lesson;
      std::swap(moves[0], *std::ranges::find(moves, best));
      for (const MoveOf<K> move : moves)
        lesson.moves.push_back(knowledge_.DescribeMove(state, move));
    }
    return lesson;
  }

 private:
  bool IsQuiet([[maybe_unused]] const StateOf<K>& state, [[maybe_unused]] MoveOf<K> best) {
    if constexpr (HasDanger<K>) {
      if (knowledge_.InDanger(state)) return false;
    }
    if constexpr (HasForcingMoves<K>) return !knowledge_.IsForcing(state, best);
    return true;
  }

  K knowledge_;
};

}  // namespace qiyuan
