#include "eval/othello/knowledge.h"

#include <algorithm>
#include <cmath>

#include "eval/othello/regions.h"

namespace qiyuan::inline QIYUAN_ISA::othello {

// Corners first, then moves that leave the opponent few replies, and no corner above all.
int Knowledge::Order(const State& state, Move move) {
  if (move.IsPass()) return 0;
  const Board& board = state.board();
  const Square square = move.square();
  const Bitboard risky = RiskySquares(board.Empties());
  const Bitboard replies = board.After(square).Moves();
  int order = -1500 * (Count(replies & ~risky) + 4 * Count(replies & kCorners));
  if (Has(kCorners, square)) order += 10000;
  if (Has(risky, square)) order -= Has(kBorder, square) ? 2000 : 8000;
  return order;
}

// A softmax of the evaluation after each move.
void Knowledge::WeighMoves(const State& state, std::span<const Move> moves,
                           std::span<float> weights) const {
  constexpr float kTemperature = 6 * disc_scale::kDisc;
  std::ranges::transform(moves, weights.begin(), [&](Move move) {
    State child = state;
    child.Play(move);
    const Score score = std::clamp(-Evaluate(child), -disc_scale::kMaxGuess, disc_scale::kMaxGuess);
    return std::exp(static_cast<float>(score) / kTemperature);
  });
}

// Typical of even positions, which are the dear ones. Products repeat on every platform, as
// std::pow need not.
double Knowledge::SolvingNodes(const Position& position) {
  double nodes = 0.25;
  for (int empties = Count(position.board().Empties()); empties > 0; --empties) nodes *= 2.25;
  return nodes;
}

}  // namespace qiyuan::inline QIYUAN_ISA::othello
