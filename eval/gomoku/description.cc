#include "eval/gomoku/description.h"

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

#include "eval/gomoku/evaluation.h"
#include "eval/gomoku/inputs.h"
#include "eval/gomoku/policy.h"

namespace qiyuan::inline QIYUAN_ISA::gomoku {
namespace {

const Ratings& UnlearnedRatings() {
  static const Ratings ratings(
      std::make_shared<const Weights>(Weights::Blank(Ratings::TrainingRecipe())));
  return ratings;
}

void AddLesson(const State& state, Colour colour, int lesson, int count, Description& description) {
  for (const int weight : WeightsOf(lesson, OutlookOf(state.variant(), colour))) {
    description.terms.emplace_back(weight, count);
  }
}

std::optional<int> LessonAt(const State& state, Point point, Colour colour, Aspect aspect) {
  return LessonOf(state.patterns().CrossingAt(point, colour), state.variant().HasFouls(colour),
                  aspect);
}

void AddPoints(const State& state, Colour colour, Description& description) {
  const bool moves = colour == state.mover();
  std::vector<int> lessons;
  state.board().ForEachPoint([&](Point point) {
    if (const auto lesson = LessonAt(state, point, colour, moves ? kMoving : kWaiting)) {
      lessons.push_back(*lesson);
    }
  });
  std::ranges::sort(lessons);
  for (auto first = lessons.begin(); first != lessons.end();) {
    const auto end = std::upper_bound(first, lessons.end(), *first);
    AddLesson(state, colour, *first, static_cast<int>(moves ? end - first : first - end),
              description);
    first = end;
  }
}

}  // namespace

Description DescribeState(const State& state) {
  Description description = {.base = EvaluateState(State(state.position(), UnlearnedRatings()))};
  if (!state.IsPlain()) return description;
  for (const Colour colour : {kBlack, kWhite}) AddPoints(state, colour, description);
  const int standoff = StandoffOf(state.patterns().AllThreats(state.mover()),
                                  state.patterns().AllThreats(state.waiter()));
  for (const int lesson : {StandoffLesson(standoff), kTempoLesson}) {
    AddLesson(state, state.mover(), lesson, kValueUnits, description);
  }
  const std::array<InputChanges, 2> inputs = InputsOf(state);
  for (const int side : {0, 1})
    description.inputs[side].assign(inputs[side].on.begin(), inputs[side].on.end());
  description.bucket = BucketOf(state);
  return description;
}

Description DescribeAppeal(const State& state, Move move) {
  Description description;
  if (move.kind() != Move::Kind::kPlace) return description;
  for (const Colour colour : {kBlack, kWhite}) {
    const bool attacks = colour == state.mover();
    const Rating& rating = UnlearnedRatings()
                               .For(OutlookOf(state.variant(), colour))
                               .points[state.patterns().CrossingAt(move.point(), colour).index()];
    description.base += kAppealUnits * (attacks ? rating.attack : rating.defence);
    if (const auto lesson = LessonAt(state, move.point(), colour, attacks ? kAttack : kDefence)) {
      AddLesson(state, colour, *lesson, 1, description);
    }
  }
  const auto add = [&](int index) { description.terms.emplace_back(index, 1); };
  VisitSurroundings(state, move.point(), add, [&](bool attacks, int line) {
    add(LineWeight(attacks, line / kSideCodes, line % kSideCodes));
  });
  return description;
}

}  // namespace qiyuan::inline QIYUAN_ISA::gomoku
