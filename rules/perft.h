#pragma once

#include <cstdint>

#include "rules/concepts.h"
#include "rules/path.h"

namespace qiyuan {

// Counts the move sequences of exactly `depth` plies. The path's bans apply; its draws do not.
template <GameState P>
std::uint64_t Perft(P& position, Path<P>& path, int depth) {
  if (depth == 0) return 1;
  if constexpr (CountsMoves<P> && !HasPathBans<P>) {
    if (depth == 1) return position.CountMoves();
  }
  typename P::MoveList moves;
  GenerateAllowedMoves(position, path, moves);
  if (depth == 1) return moves.size();

  const auto count_from = [&](P& child) -> std::uint64_t {
    if constexpr (HasPathBans<P>) {
      path.Push(child);
      const std::uint64_t count = Perft(child, path, depth - 1);
      path.Pop();
      return count;
    } else if constexpr (CountsMoves<P>) {
      return depth == 2 ? child.CountMoves() : Perft(child, path, depth - 1);
    } else {
      return Perft(child, path, depth - 1);
    }
  };
  std::uint64_t total = 0;
  for (const auto move : moves) {
    if constexpr (HasUndo<P>) {
      position.Play(move);
      total += count_from(position);
      position.Undo(move);
    } else {
      P child = position;
      child.Play(move);
      total += count_from(child);
    }
  }
  return total;
}

}  // namespace qiyuan
