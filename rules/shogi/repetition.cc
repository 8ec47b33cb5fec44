// Repetition and perpetual check.

#include <algorithm>

#include "rules/shogi/position.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {
namespace {

using Footprints = std::span<const Position::Footprint>;

constexpr int kOccurrences = 4;
// Longer cycles are too rare to repay looking for them at every node.
constexpr int kLongestCycleInSearch = 32;

// Whether the side that was to move at `last` was in check at each of its turns after `first`.
bool AlwaysInCheck(Footprints path, int first, int last) {
  for (int ply = last; ply > first; ply -= 2) {
    if (!path[ply].in_check) return false;
  }
  return true;
}

// The position at `first` is the same as the present one.
Outcome JudgeCycle(Footprints path, int first, Color mover) {
  const int now = static_cast<int>(path.size()) - 1;
  const bool mover_checked = AlwaysInCheck(path, first, now);
  const bool other_checked = AlwaysInCheck(path, first, now - 1);
  if (mover_checked == other_checked) return Outcome::Draw("repetition");
  return Outcome::Win(mover_checked ? mover : Other(mover), "perpetual check");
}

Outcome JudgeAsReferee(Footprints path, Color mover) {
  int occurrences = 0;
  for (int ply = static_cast<int>(path.size()) - 1; ply >= 0; ply -= 2) {
    const bool same = path[ply].board == path.back().board && path[ply].hand == path.back().hand;
    if (same && ++occurrences == kOccurrences) return JudgeCycle(path, ply, mover);
  }
  return Outcome::Ongoing();
}

// What has happened once can be made to happen again. And a side that comes back to the same board
// with less in hand has only lost by the detour.
Outcome JudgeInSearch(Footprints path, Color mover) {
  const int now = static_cast<int>(path.size()) - 1;
  const Hand hand = path[now].hand;
  for (int ply = now - 4; ply >= std::max(0, now - kLongestCycleInSearch); ply -= 2) {
    if (path[ply].board != path[now].board) continue;
    if (hand == path[ply].hand) return JudgeCycle(path, ply, mover);
    if (hand.Covers(path[ply].hand)) return Outcome::Win(mover, "better hand");
    if (path[ply].hand.Covers(hand)) return Outcome::Win(Other(mover), "better hand");
  }
  return Outcome::Ongoing();
}

}  // namespace

Outcome Position::JudgePath(Footprints path, Judge judge) const {
  return judge == Judge::kSearch ? JudgeInSearch(path, mover()) : JudgeAsReferee(path, mover());
}

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
