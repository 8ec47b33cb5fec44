#include "rules/go/position.h"

#include <algorithm>

namespace qiyuan::inline QIYUAN_ISA::go {

HashKey Position::Key() const {
  std::uint64_t rest = turn_.colour | turn_.passes << 2 | turn_.ko << 4 | ledger_.handicap << 13;
  if (ledger_.scoring == Scoring::kTerritory) {
    rest |= static_cast<std::uint64_t>(ledger_.prisoners[0] - ledger_.prisoners[1]) << 22;
  }
  return board_.key() ^ Mix(rest);
}

void Position::GenerateMoves(MoveList& moves) const {
  if (IsOver()) return;
  // Without a branch, since no predictor can tell which points are empty.
  Move* end = moves.end();
  board_.ForEachPoint([&](Point point) {
    *end = Move::At(point);
    end += board_[point] == kEmpty ? 1 : 0;
  });
  moves.Resize(static_cast<int>(end - moves.begin()));
  moves.RemoveIf([&](Move move) { return !IsLegal(move.point) && !IsAllowedSuicide(move.point); });
  moves.Add(kPass);
}

void Position::Play(Move move) {
  const Colour colour = mover();
  before_last_ = last_;
  if (move == kPass) {
    last_ = kNoPoint;
    turn_ = {Opposite(colour), kNoPoint, turn_.passes + 1};
    return;
  }
  last_ = move.point;
  const bool in_enemy_eye = IsEnclosedBy(board_.Around(last_), Opposite(colour));
  const int captured = board_.Place(last_, colour);
  ledger_.prisoners[SeatOf(colour)] += captured;
  if (ledger_.allows_suicide && board_.Liberties(last_) == 0) {
    ledger_.prisoners[SeatOf(Opposite(colour))] += board_.Lift(last_);
  }
  const bool starts_ko = in_enemy_eye && captured == 1;
  turn_ = {Opposite(colour), starts_ko ? board_.ChainAt(last_).OnlyLiberty() : kNoPoint, 0};
}

float Position::Lead(Colour colour) const {
  const auto [black, white] = ledger_.Count(board_);
  return SignOf(colour) * (black - white);
}

int Position::BlackLeadInStonesPlayed() const {
  int lead = ledger_.prisoners[SeatOf(kWhite)] - ledger_.prisoners[SeatOf(kBlack)];
  board_.ForEachPoint([&](Point point) { lead += SignOf(board_[point]); });
  return lead;
}

Outcome Position::ResultOfCount() const {
  const float lead = Lead(kBlack);
  if (lead == 0) return Outcome::Draw("equal points");
  return Outcome::Win(SeatOf(lead > 0 ? kBlack : kWhite), "more points");
}

bool Position::Repeats(std::span<const Footprint> path, Point point) const {
  if (ledger_.ko_rule == KoRule::kSimple) return false;
  HashKey key = board_.KeyAfter(point, mover());
  if (IsAllowedSuicide(point)) {
    Position after = *this;
    after.Play(Move::At(point));
    key = after.board().key();
  }
  return board_.MayHaveBeen(key) &&
         std::ranges::count(path, FootprintOf(key, Opposite(mover()))) > 0;
}

// A cycle with a pass in it costs one side stones, so the other can afford to wait.
bool Position::IsThirdInCycle(std::span<const Footprint> path) {
  int times = 1;
  for (std::size_t ply = path.size(); ply > 1 && path[ply - 2] != ~path[ply - 1]; --ply)
    times += path[ply - 2] == path.back();
  return times >= 3;
}

}  // namespace qiyuan::inline QIYUAN_ISA::go
