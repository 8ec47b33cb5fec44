#include "eval/chinese_checkers/finish.h"

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "eval/chinese_checkers/course.h"

namespace qiyuan::inline QIYUAN_ISA::chinese_checkers {
namespace {

constexpr auto kPlaceKeys = MakeKeys<kPlaces>(0xF1);

HashKey KeyOf(const HoleSet& army, Corner goal) {
  HashKey key = 0;
  army.ForEach([&](Hole hole) { key ^= kPlaceKeys[kPlaceOfHole[goal][hole]]; });
  return key;
}

using Finishes = absl::flat_hash_map<HashKey, std::int8_t>;

// Every move can be taken back, so this searches outwards from the full goal. The army plays as a
// seat that starts there, since one that has arrived has no moves.
Finishes AllFinishes() {
  const Rules rules = {.own_pieces_only = true};
  constexpr Seat kFromTop = 1;
  std::vector<HoleSet> latest = {kCornerHoles[kTop]};
  Finishes finishes = {{KeyOf(latest.front(), kTop), 0}};
  for (int distance = 1; distance <= kLongestFinish; ++distance) {
    for (const HoleSet& army : std::exchange(latest, {})) {
      MoveList moves;
      Position(rules, {HoleSet(), army}, kFromTop, 0).GenerateMoves(moves);
      for (const Move move : moves) {
        HoleSet next = army;
        next.Flip(move.from);
        next.Flip(move.to);
        if (finishes.emplace(KeyOf(next, kTop), distance).second) latest.push_back(next);
      }
    }
  }
  return finishes;
}

// Whether every other piece is too far behind the seat's last to be hopped over.
bool HasPassed(const Position& position, Seat seat) {
  const auto& steps = kStepsToTip[position.goal(seat)];
  int rear = 0;
  position.pieces(seat).ForEach([&](Hole hole) { rear = std::max<int>(rear, steps[hole]); });
  bool passed = true;
  position.occupied().Without(position.pieces(seat)).ForEach([&](Hole hole) {
    passed &= steps[hole] > rear + 1;
  });
  return passed;
}

}  // namespace

std::optional<int> MovesToFinish(const Position& position, Seat seat) {
  const Corner goal = position.goal(seat);
  const HoleSet& army = position.pieces(seat);
  if (army.Without(kCornerHoles[goal]).size() > kLongestFinish) return std::nullopt;
  static const Finishes kFinishes = AllFinishes();
  const auto found = kFinishes.find(KeyOf(army, goal));
  return found != kFinishes.end() ? std::optional<int>(found->second) : std::nullopt;
}

std::optional<Score> FinishScore(const Position& position) {
  const int seats = position.Seats();
  const auto seat_after = [&](int wait) { return (position.ToMove() + wait) % seats; };
  std::optional<int> plies;
  for (int wait = 0; wait < seats; ++wait) {
    if (const auto moves = MovesToFinish(position, seat_after(wait))) {
      const int own = (*moves - 1) * seats + wait + 1;
      plies = std::min(plies.value_or(own), own);
    }
  }
  if (!plies) return std::nullopt;
  const int limit = position.rules().ply_limit;
  if (limit > 0 && position.plies() + *plies > limit) return std::nullopt;
  for (Seat seat = 0; seat < seats; ++seat) {
    if (!HasPassed(position, seat)) return std::nullopt;
  }
  if (seat_after(*plies - 1) == position.ToMove()) return kPresumedWin - *plies;
  // A score cannot say which of several others wins.
  return seats == 2 ? std::optional(*plies - kPresumedWin) : std::nullopt;
}

}  // namespace qiyuan::inline QIYUAN_ISA::chinese_checkers
