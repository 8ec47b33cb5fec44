#include "rules/dasanqi/position.h"

namespace qiyuan::inline QIYUAN_ISA::dasanqi {

bool Position::MayRemove(Points stones, Points victims) const {
  for (Points first = victims & Removable(stones); first != 0;) {
    const Points victim = PopPoint(first);
    if (MayRemove(stones ^ victim, victims ^ victim)) return true;
  }
  return victims == 0;
}

void Position::GenerateMoves(MoveList& moves) const {
  if (ResultOnBoard().finished) return;
  if (IsStuck()) return moves.Add(Move::Pass());
  // Lifting a stone may still undo one of these, which RemovalsDue sees.
  const Points closings = grid().ClosingsOf(Stones(ToMove())).Any();
  ForEachOrigin([&](Points origin, Points targets) {
    for (Points rest = targets & closings; rest != 0;) AddMills(origin, PopPoint(rest), moves);
    for (Points rest = targets & ~closings; rest != 0;) moves.Add({origin | PopPoint(rest)});
  });
}

void Position::AddMills(Points origin, Points target, MoveList& moves) const {
  const int due = RemovalsDue(origin, target);
  const Points enemies = Stones(Opponent());
  // One removal can expose stones to the next, so several are chosen among all, then checked.
  AddRemovals({origin | target}, due == 1 ? Removable(enemies) : enemies, due, moves);
}

void Position::AddRemovals(Move chosen, Points candidates, int count, MoveList& moves) const {
  if (count == 0) {
    if (!variant_.mills_protect || MayRemove(Stones(Opponent()), Removals(chosen))) {
      moves.Add(chosen);
    }
    return;
  }
  while (candidates != 0) {
    const Points victim = PopPoint(candidates);
    AddRemovals({chosen.points | victim}, candidates, count - 1, moves);
  }
}

// Only the positions since the last placement or removal can recur, and there turns alternate.
Outcome Position::JudgePath(std::span<const Footprint> path, Judge judge) const {
  if (!variant_.repetition_draws) return Outcome::Ongoing();
  const int now = static_cast<int>(path.size()) - 1;
  const int oldest = std::max(0, now - layout_.quiet_plies);
  int repeats_needed = judge == Judge::kReferee ? 2 : 1;
  for (int then = now - 4; then >= oldest; then -= 2) {
    if (path[then] == path[now] && --repeats_needed == 0) return Outcome::Draw("repetition");
  }
  return Outcome::Ongoing();
}

}  // namespace qiyuan::inline QIYUAN_ISA::dasanqi
