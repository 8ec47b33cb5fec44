#include "eval/gomoku/threats.h"

#include <bit>
#include <cstdint>
#include <optional>

namespace qiyuan::inline QIYUAN_ISA::gomoku {
namespace {

// Visits the empty points in sight along one line, each with the shape that `colour` would have on
// `point` if a stone of the colour `added` stood there.
template <typename Visit>
void ImagineStones(const State& state, Point point, int direction, Colour colour, Colour added,
                   Visit visit) {
  constexpr std::uint64_t kInSight = 0b01'01'01'01'01'00'01'01'01'01'01;
  const Line line = state.board().LineAt(point, direction);
  for (auto cells = line.From(-kSight).Empties() & kInSight; cells != 0; cells &= cells - 1) {
    const int offset = (std::countr_zero(cells) >> 1) - kSight;
    visit(point + offset * kSteps[direction],
          state.patterns().ShapeOf(line.With(offset, added), colour));
  }
}

// Where the mover's stone takes this threat away from the waiter's point.
Points Spoilers(const State& state, Point point, Threats threat) {
  const Colour waiter = state.waiter();
  const Crossing crossing = state.patterns().CrossingAt(point, waiter);
  Points spoilers;
  spoilers.Add(point);
  for (int direction = 0; direction < kDirections; ++direction) {
    if (crossing.Along(direction) < Shape::kSplitThree) continue;
    ImagineStones(state, point, direction, waiter, state.mover(), [&](Point other, Shape shape) {
      const Rating& left = state.patterns().RatingOf(crossing.With(direction, shape), waiter);
      if ((left.threats & threat) == 0) spoilers.Add(other);
    });
  }
  return spoilers;
}

// Where the mover's stone prepares a four on `point`.
void AddFourPreparers(const State& state, Point point, Points& points) {
  const Colour mover = state.mover();
  for (int direction = 0; direction < kDirections; ++direction) {
    if (state.patterns().CrossingAt(point, mover).Along(direction) < Shape::kThree) continue;
    ImagineStones(state, point, direction, mover, mover, [&](Point other, Shape shape) {
      if (shape >= Shape::kFour && !points.Contains(other)) points.Add(other);
    });
  }
}

// The gap in the one four that `colour` makes on `point`.
Point GapOfFour(const State& state, Point point, Colour colour) {
  int direction = 0;
  while (state.patterns().CrossingAt(point, colour).Along(direction) != Shape::kFour) ++direction;
  const Line line = state.board().LineAt(point, direction);
  const Run run = line.RunOf(colour);
  const bool lies_ahead =
      line.IsEmpty(run.after) &&
      state.patterns().ShapeOf(line.With(run.after, colour), colour) == Shape::kFive;
  return point + (lies_ahead ? run.after : run.before) * kSteps[direction];
}

// Whether the block of this four is sure to be no four itself.
bool KeepsInitiative(const State& state, Point four, Colour colour) {
  const Patterns& patterns = state.patterns();
  if (!patterns.Has(Other(colour), kMakesFour)) return true;
  return !state.variant().IsCaro() &&
         (patterns.ThreatsAt(GapOfFour(state, four, colour), Other(colour)) & kMakesFour) == 0;
}

// The points that answer each of several threats.
class CommonAnswers {
 public:
  void Require(const Points& answers) {
    if (any_threat_) {
      points_.RemoveIf([&](Point point) { return !answers.Contains(point); });
    } else {
      for (const Point point : answers) points_.Add(point);
    }
    any_threat_ = true;
  }

  bool any_threat() const { return any_threat_; }
  const Points& points() const { return points_; }

 private:
  bool any_threat_ = false;
  Points points_;
};

Coverage AnswerOpenFours(const State& state, CommonAnswers& answers) {
  const Colour waiter = state.waiter();
  Coverage coverage = Coverage::kComplete;
  state.patterns().ForEachPointWith(waiter, kMakesOpenFour, [&](Point point) {
    if (state.IsForbidden(point, waiter)) return;
    // A white stone elsewhere might turn a false three into a real one, and so forbid the point.
    if ((state.patterns().ThreatsAt(point, waiter) & kMayBeFoul) != 0) coverage = Coverage::kPruned;
    answers.Require(Spoilers(state, point, kMakesOpenFour));
  });
  return coverage;
}

// A four-three is also met by making its four's block a four in turn.
Coverage AnswerFourThrees(const State& state, CommonAnswers& answers) {
  const Colour waiter = state.waiter();
  state.patterns().ForEachPointWith(waiter, kMakesFourThree, [&](Point point) {
    const bool may_be_foul = (state.patterns().ThreatsAt(point, waiter) & kMayBeFoul) != 0;
    if (may_be_foul || !KeepsInitiative(state, point, waiter)) return;
    Points points = Spoilers(state, point, kMakesFourThree);
    AddFourPreparers(state, GapOfFour(state, point, waiter), points);
    answers.Require(points);
  });
  // Black's three may be false, or be made so.
  return state.variant().HasFouls(waiter) ? Coverage::kPruned : Coverage::kComplete;
}

template <typename Predicate>
bool MoverHasPoint(const State& state, Threats wanted, Predicate suits) {
  bool found = false;
  state.patterns().ForEachPointWith(state.mover(), wanted,
                                    [&](Point point) { found = found || suits(point); });
  return found;
}

}  // namespace

Points Blocks(const State& state) {
  Points blocks;
  if (state.variant().IsCaro()) {
    CommonAnswers answers;
    state.patterns().ForEachPointWith(state.waiter(), kMakesFive, [&](Point five) {
      answers.Require(Spoilers(state, five, kMakesFive));
    });
    for (const Point point : answers.points()) blocks.Add(point);
    return blocks;
  }
  int fives = 0;
  Point last = 0;
  state.patterns().ForEachPointWith(state.waiter(), kMakesFive, [&](Point five) {
    ++fives;
    last = five;
  });
  if (fives == 1 && !state.IsForbidden(last, state.mover())) blocks.Add(last);
  return blocks;
}

int QuickWin(const State& state) {
  const Patterns& patterns = state.patterns();
  const Colour mover = state.mover();
  if (!patterns.Has(mover, kMakesFourThree | kMakesDoubleThree)) return 0;
  if (patterns.Has(mover, kMakesFive)) return 1;
  if (patterns.Has(state.waiter(), kMakesFive)) return 0;
  if (state.variant().HasFouls(mover)) {
    // Whether a three can become a straight four shows only when it is played out.
    const auto is_legal = [&](Point point) { return !state.IsForbidden(point, mover); };
    return MoverHasPoint(state, kMakesOpenFour, is_legal) ? 3 : 0;
  }
  if (patterns.Has(mover, kMakesOpenFour)) return 3;
  if (!patterns.Has(state.waiter(), kMakesFour)) return 5;
  const auto is_sound = [&](Point point) { return KeepsInitiative(state, point, mover); };
  return MoverHasPoint(state, kMakesFourThree, is_sound) ? 5 : 0;
}

void AddPointsWith(const State& state, Threats wanted, State::MoveList& moves) {
  state.patterns().ForEachPointWith(state.mover(), wanted, [&](Point point) {
    if (!state.IsForbidden(point, state.mover())) moves.Add(Move::Place(point));
  });
}

std::optional<Coverage> AddDefences(const State& state, State::MoveList& moves) {
  if (!state.patterns().Has(state.waiter(), kMakesFourThree)) return std::nullopt;
  CommonAnswers answers;
  Coverage coverage = AnswerOpenFours(state, answers);
  if (!answers.any_threat() && !state.variant().IsCaro()) {
    coverage = AnswerFourThrees(state, answers);
  }
  if (!answers.any_threat()) return std::nullopt;

  AddPointsWith(state, kMakesFour, moves);
  for (const Point point : answers.points()) {
    const bool is_four = (state.patterns().ThreatsAt(point, state.mover()) & kMakesFour) != 0;
    if (!is_four && !state.IsForbidden(point, state.mover())) moves.Add(Move::Place(point));
  }
  return coverage;
}

}  // namespace qiyuan::inline QIYUAN_ISA::gomoku
