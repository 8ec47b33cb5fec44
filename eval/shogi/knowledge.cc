#include "eval/shogi/knowledge.h"

#include <algorithm>
#include <cmath>

#include "eval/shogi/mate.h"
#include "rules/shogi/impasse.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {
namespace {

// Hands refill with every trade, so quiescence soon narrows to taking back.
constexpr int kPliesOfAllCaptures = 5;

}  // namespace

std::optional<Score> Knowledge::Probe(const State& state) {
  const Color us = state.mover();
  if (Holds(Zone(us), state.King(us)) && DeclarationWins(state)) return WinIn(1);
  if (FindMateInOne(state) != Move{}) return WinIn(1);
  return std::nullopt;
}

std::optional<std::string> Knowledge::UnlistedMove(const Position& position, bool baseline,
                                                   Rng& /*rng*/) {
  if (baseline || !DeclarationWins(position)) return std::nullopt;
  return "win";
}

Coverage Knowledge::GenerateCandidates(const State& state, MoveList& moves) {
  // A mate is proved only against every evasion.
  if (state.InCheck()) {
    GenerateEvasions(state, moves);
    return Coverage::kComplete;
  }
  GenerateGains(state, kAllSquares, moves);
  GenerateQuietMoves(state, moves);
  return Coverage::kPruned;
}

void Knowledge::GenerateForcing(const State& state, int plies, MoveList& moves) {
  GenerateGains(state, plies < kPliesOfAllCaptures ? kAllSquares : Bit(state.last_square()), moves);
}

int Knowledge::Order(const State& state, Move move) {
  if (IsForcing(state, move)) return 8 * Gain(state, move) - Material(state.KindAt(move.from()));
  return 0;
}

void Knowledge::WeighMoves(const State& state, std::span<const Move> moves,
                           std::span<float> weights) {
  for (std::size_t i = 0; i < moves.size(); ++i) {
    const Move move = moves[i];
    const bool safe = ExchangeGains(state, move, 0);
    const float gain = safe ? std::min(Gain(state, move), 1500) / 400.0F : -2;
    weights[i] = std::exp(gain + (state.GivesCheck(move) ? 1.0F : 0) - (move.is_drop() ? 1.0F : 0));
  }
}

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
