#include "eval/doudizhu/open_hands.h"

#include <algorithm>

namespace qiyuan::inline QIYUAN_ISA::doudizhu {

Move OpenHands::Improve(const Position& position, Move favourite) {
  if (WinsBy(position, favourite) || !Wins(position, position.ToMove())) return favourite;
  return FindWin(position);
}

bool OpenHands::LandlordWins(const Position& position) {
  const Seat landlord = position.table().landlord;
  if (const Outcome outcome = position.Result(); outcome.finished) return outcome.WonBy(landlord);
  constexpr int kSlotBits = 16;
  if (known_.empty()) known_.resize(1 << kSlotBits);
  const HashKey key = position.Key();
  HashKey& slot = known_[key >> (64 - kSlotBits)];
  if ((slot ^ key) > 1) {
    const bool mover_wins = FindWin(position) != Move{};
    slot = (key & ~HashKey{1}) | HashKey{mover_wins == (position.ToMove() == landlord)};
  }
  return (slot & 1) != 0;
}

bool OpenHands::WinsBy(Position position, Move move) {
  const Seat mover = position.ToMove();
  position.Play(move);
  return Wins(position, mover);
}

// Long plays first, since they leave the smallest trees.
Move OpenHands::FindWin(const Position& position) {
  MoveList moves;
  position.GenerateMoves(moves);
  const auto size = [](Move move) { return move.IsPlay() ? move.size() : 0; };
  for (Move* next = moves.begin(); next != moves.end(); ++next) {
    std::swap(*next, *std::ranges::max_element(next, moves.end(), {}, size));
    if (WinsBy(position, *next)) return *next;
  }
  return Move{};
}

}  // namespace qiyuan::inline QIYUAN_ISA::doudizhu
