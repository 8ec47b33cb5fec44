#include "eval/chinese_checkers/perception.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "eval/chinese_checkers/inputs.h"
#include "eval/chinese_checkers/race.h"

namespace qiyuan::inline QIYUAN_ISA::chinese_checkers {
namespace {

int GainGrade(int gain) {
  static constexpr auto kGrades = [] {
    std::array<std::uint8_t, 64> grades = {};
    for (int eighth = 0; eighth < std::ssize(grades); ++eighth) {
      grades[eighth] = Grade(eighth, {1, 3, 6, 9, 13, 17, 22, 28, 35, 44, 56});
    }
    return grades;
  }();
  return kGrades[std::clamp((gain + 7) / 8, 0, 63)];
}

// Begins the choice. All pieces but the seat's own are in its way.
void DescribeBoard(const Position& position, Seat seat, bool with_obstacles, Choice& choice) {
  choice.Begin(position.Seats() - 2);
  choice.Add(inputs::kTable(position.Seats() - 2, position.rules().own_pieces_only));
  if (!with_obstacles) return;
  const auto& places = kPlaceOfHole[position.goal(seat)];
  position.occupied().Without(position.pieces(seat)).ForEach([&](Hole hole) {
    choice.Add(inputs::kObstacle(places[hole]));
  });
}

// Returns the steps that its rearmost piece has to go.
int DescribeArmy(const Position& position, Seat seat, int holder, Choice& choice) {
  const Corner goal = position.goal(seat);
  int rear = 0;
  position.pieces(seat).ForEach([&](Hole hole) {
    choice.Add(inputs::kPiece(holder, kPlaceOfHole[goal][hole]));
    rear = std::max<int>(rear, kStepsToTip[goal][hole]);
  });
  const HoleSet squatters =
      position.occupied().CommonWith(kCornerHoles[goal]).Without(position.pieces(seat));
  if (!squatters.empty()) {
    choice.Add(inputs::kSquatters(holder, position.rules().own_pieces_only, squatters.size() - 1));
  }
  return rear;
}

constexpr auto kNeighbours = [] {
  std::array<HoleSet, kHoleNumbers> neighbours = {};
  for (const Point point : kPoints) {
    for (const Point step : kSteps) {
      if ((point + step).OnStar()) neighbours[point.hole()].Flip((point + step).hole());
    }
  }
  return neighbours;
}();

}  // namespace

Position Perception::StartWorld(Position position, Rng& rng) {
  constexpr int kMostRounds = 5;
  for (int plies = rng.Below(kMostRounds) * position.Seats();
       plies > 0 && !position.Result().finished; --plies) {
    MoveList moves;
    ListChoices(position, moves);
    position.Play(rng.Pick(moves));
  }
  return position;
}

void Perception::ListChoices(const World& world, MoveList& moves) {
  world.GenerateMoves(moves);
  moves.RemoveIf([&](Move move) { return LosesGround(world, move); });
  if (moves.empty()) world.GenerateMoves(moves);
}

void Perception::DescribeChoices(const World& world, std::span<const Move> moves, Choice& choice) {
  constexpr float kPerLogit = 40;
  const Seat seat = world.ToMove();
  const Seat next = (seat + 1) % world.Seats();
  const Corner goal = world.goal(seat);
  DescribeBoard(world, seat, true, choice);
  DescribeArmy(world, seat, 0, choice);
  std::array<int, inputs::kSteps + 1> behind = {};
  world.pieces(seat).ForEach(
      [&](Hole hole) { ++behind[kStepsToTip[goal][hole] - (hole != kTips[goal].hole())]; });
  for (int steps = inputs::kSteps - 1; steps >= 0; --steps) behind[steps] += behind[steps + 1];
  const HoleSet others = world.occupied().Without(world.pieces(seat));

  for (const Move move : moves) {
    HoleSet army = world.pieces(seat);
    HoleSet occupied = world.occupied();
    for (const Hole hole : {move.from, move.to}) {
      army.Flip(hole);
      occupied.Flip(hole);
    }
    const Leaps own(army, occupied, goal);
    const Leaps theirs(world.pieces(next), occupied, world.goal(next));
    const int gain = Gain(world, move);
    const int merit = gain + (own.best - theirs.best) / 2;
    choice.BeginOption(static_cast<float>(merit) / kPerLogit);
    choice.Add(inputs::kPiecesBehindAndGain(behind[kStepsToTip[goal][move.from]], GainGrade(gain)));
    choice.Add(inputs::kOwnLeapsAfter(GainGrade(own.best), GainGrade(own.second) / 2));
    choice.Add(inputs::kNextLeapsAfter(GainGrade(theirs.best), GainGrade(theirs.second) / 2));
    for (int end = 0; const Hole hole : {move.from, move.to}) {
      choice.Add(inputs::kEnd(end, kPlaceOfHole[goal][hole]));
      choice.Add(inputs::kNeighbours(end++, kNeighbours[hole].CommonWith(army).size(),
                                     kNeighbours[hole].CommonWith(others).size()));
    }
  }
}

void Perception::DescribeOutlook(const World& world, Seat seat, Choice& choice) {
  constexpr int kPerLeadGrade = 100;
  if (!latest_ || latest_->key != world.Key()) latest_.emplace(world, *formation_);
  const int seats = world.Seats();
  DescribeBoard(world, seat, seats > 2, choice);
  for (int holder = 0; const Seat owner : {seat, latest_->LeadingRival(seat)}) {
    const Corner goal = world.goal(owner);
    const int wait = owner - world.ToMove() + (owner < world.ToMove() ? seats : 0);
    const int rear = DescribeArmy(world, owner, holder, choice);
    const Leaps& leaps = latest_->leaps[owner];
    for (const auto [from, gain] : leaps.list) {
      choice.Add(inputs::kLeap(holder, wait == 0, kStepsToTip[goal][from], GainGrade(gain) / 2));
    }
    choice.Add(
        inputs::kBestLeaps(holder, wait == 0, GainGrade(leaps.best), GainGrade(leaps.second) / 2));
    choice.Add(inputs::kWait(holder, seats - 2, wait));
    choice.Add(inputs::kOutsideAndRear(
        holder++, world.pieces(owner).Without(kCornerHoles[goal]).size(), rear));
  }
  const int lead = latest_->Lead(seat);
  choice.Add(inputs::kLead((lead + 12 * kPerLeadGrade) / kPerLeadGrade));
  choice.BeginOption(static_cast<float>(lead) / kLeadScore);
}

float Perception::Payoff(const World& world, Seat seat) {
  // So that the narrowest win is still worth a move.
  constexpr int kLeastMargin = 120;
  const Outcome outcome = world.Result();
  if (outcome.IsDraw()) return 0;
  int least = std::numeric_limits<int>::max();
  for (Seat rival = 0; rival < world.Seats(); ++rival) {
    if (rival != seat) least = std::min(least, CostToFinish(world, rival));
  }
  int margin = least - CostToFinish(world, seat);
  if (outcome.finished) {
    margin = outcome.WonBy(seat) ? std::max(margin, 0) + kLeastMargin
                                 : std::min(margin, 0) - kLeastMargin;
  }
  return std::tanh(static_cast<float>(margin) / kLeadScore);
}

}  // namespace qiyuan::inline QIYUAN_ISA::chinese_checkers
