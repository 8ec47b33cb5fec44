#pragma once

#include <cstdint>
#include <functional>

#include "rules/concepts.h"
#include "rules/path.h"

namespace qiyuan {

// Counts the move sequences of exactly `depth` plies. The path's bans apply; its draws do not.
// Once `stopped` says so it returns early, with a count that means nothing.
template <GameState P>
std::uint64_t Perft(P& position, Path<P>& path, int depth,
                    const std::function<bool()>& stopped = {}) {
  if (depth == 0) return 1;
  if (depth > 2 && stopped && stopped()) return 0;
  if constexpr (CountsMoves<P> && !HasPathBans<P>) {
    if (depth == 1) return position.CountMoves();
  }
  typename P::MoveList moves;
  GenerateAllowedMoves(position, path, moves);
  if (depth == 1) return moves.size();

  const auto count_from = [&](P& child) -> std::uint64_t {
    if constexpr (HasPathBans<P>) {
      path.Push(child);
      const std::uint64_t count = Perft(child, path, depth - 1, stopped);
      path.Pop();
      return count;
    } else if constexpr (CountsMoves<P>) {
      return depth == 2 ? child.CountMoves() : Perft(child, path, depth - 1, stopped);
    } else {
      return Perft(child, path, depth - 1, stopped);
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
