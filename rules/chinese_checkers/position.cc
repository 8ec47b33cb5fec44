#include "rules/chinese_checkers/position.h"

#include <limits>

namespace qiyuan::inline QIYUAN_ISA::chinese_checkers {
namespace {

constexpr auto kPieceKeys = MakeKeys<kMaxSeats * kHoleNumbers>(0xCC);

HashKey PieceKey(Seat seat, Hole hole) { return kPieceKeys[seat * kHoleNumbers + hole]; }

}  // namespace

Position::Position(const Rules& rules, const Armies& armies, Seat turn, int plies)
    : armies_(armies), rules_(rules), turn_(turn), plies_(plies) {
  for (Seat seat = 0; seat < rules.seats; ++seat) {
    goals_[seat] = Opposite(rules.Home(seat));
    armies[seat].ForEach([&](Hole hole) {
      occupied_.Flip(hole);
      pieces_key_ ^= PieceKey(seat, hole);
    });
  }
  for (Seat seat = 0; seat < rules.seats; ++seat) {
    if (HasFilledGoal(seat)) winner_ = seat;
  }
}

Position Position::Start(const Rules& rules) {
  Armies armies = {};
  for (Seat seat = 0; seat < rules.seats; ++seat) armies[seat] = kCornerHoles[rules.Home(seat)];
  return {rules, armies, 0, 0};
}

HashKey Position::Key() const {
  // The ply count matters only once a search can see the limit.
  constexpr int kHorizon = 32;
  const int left = rules_.ply_limit - plies_;
  const int countdown = left > 0 && left < kHorizon ? left : 0;
  return pieces_key_ ^ (countdown * kMaxSeats + turn_) * kGoldenRatio64;
}

bool Position::HasFilledGoal(Seat seat) const {
  const HoleSet& holes = kCornerHoles[goals_[seat]];
  if (rules_.own_pieces_only) return holes.Without(armies_[seat]).empty();
  return holes.Without(occupied_).empty() && !holes.CommonWith(armies_[seat]).empty();
}

HoleSet Position::Stops() const {
  HoleSet stops = kStar;
  if (!rules_.transit_corners) return stops;
  for (Corner corner = 0; corner < kCorners; ++corner) {
    if (corner == goals_[turn_] || Opposite(corner) == goals_[turn_]) continue;
    stops = stops.Without(kCornerHoles[corner]);
  }
  return stops;
}

void Position::Play(Move move) {
  const Seat mover = turn_;
  turn_ = turn_ + 1 == rules_.seats ? 0 : turn_ + 1;
  ++plies_;
  if (move == Move::Pass()) return;

  for (const Hole hole : {move.from, move.to}) {
    armies_[mover].Flip(hole);
    occupied_.Flip(hole);
    pieces_key_ ^= PieceKey(mover, hole);
  }
  // Only the corner that the piece has entered can have filled, but it may be anyone's goal.
  const Corner entered = kCornerOfHole[move.to];
  if (entered < 0) return;
  for (Seat seat = 0; seat < rules_.seats; ++seat) {
    if (goals_[seat] == entered && HasFilledGoal(seat)) winner_ = seat;
  }
}

Outcome Position::ResultAtLimit() const {
  if (!rules_.race_at_limit) return Outcome::Draw("move limit");
  Outcome outcome;
  int fewest = std::numeric_limits<int>::max();
  for (Seat seat = 0; seat < rules_.seats; ++seat) {
    int steps = 0;
    armies_[seat].ForEach([&](Hole hole) { steps += kStepsToTip[goals_[seat]][hole]; });
    if (steps > fewest) continue;
    outcome = steps < fewest ? Outcome::Win(seat, "ahead at the move limit")
                             : Outcome::Draw("level at the move limit");
    fewest = steps;
  }
  return outcome;
}

}  // namespace qiyuan::inline QIYUAN_ISA::chinese_checkers
