#include "eval/shogi/knowledge.h"

#include <algorithm>
#include <cmath>

#include "eval/shogi/mate.h"
#include "eval/shogi/policy.h"
#include "rules/shogi/impasse.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {
namespace {

// Hands refill with every trade, so quiescence soon narrows to taking back.
constexpr int kPliesOfAllCaptures = 5;
// Sets the policy beside the search's history.
constexpr int kOrderPerWeight = 64;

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

// By the ways out that the king has.
int Knowledge::EstimateProof(const State& state, bool attacking) {
  const Color defender = attacking ? Other(state.mover()) : state.mover();
  const Bitboard flights = Neighbours(state.King(defender)) & ~state.Pieces(defender) &
                           ~state.control(Other(defender)).with_king;
  if (attacking) return 2 + Count(flights);
  const Control& guards = state.control(defender);
  return 2 + 2 * Count(flights) + 2 * state.Checkers().Meets(guards.once) +
         2 * state.Checkers().Meets(guards.twice);
}

// Interpositions by drops; and a move that always does better by promoting, which
// the generator lists first.
int Knowledge::DelayGroup(const State& state, Move move) {
  if (move.is_drop()) return state.InCheck() ? 1 : 0;
  const Kind kind = state.KindAt(move.from());
  const bool gains = kind == kPawn || kind == kBishop || kind == kRook;
  return gains ? (1 + move.from()) * (kSquares + 1) + move.to() : 0;
}

int Knowledge::Order(const State& state, Move move) {
  if (IsForcing(state, move)) return 8 * Gain(state, move) - Material(state.KindAt(move.from()));
  return kOrderPerWeight * Promise(state, move);
}

void Knowledge::OrderQuiet(const State& state, std::span<const Move> moves, std::span<int> orders) {
  ValueQuietMoves(state, moves, orders.data());
  for (int& order : orders) order *= kOrderPerWeight;
}

// The policy ranks the quiet moves among themselves. A forcing move that loses nothing is taken to
// be as likely as the best of them, and more so the more it wins.
void Knowledge::WeighMoves(const State& state, std::span<const Move> moves,
                           std::span<float> weights) {
  float best_quiet = 1;
  for (std::size_t i = 0; i < moves.size(); ++i) {
    if (IsForcing(state, moves[i])) continue;
    weights[i] = std::exp(Promise(state, moves[i]) / kPolicyScale);
    best_quiet = std::max(best_quiet, weights[i]);
  }
  for (std::size_t i = 0; i < moves.size(); ++i) {
    if (!IsForcing(state, moves[i])) continue;
    const float gain = Gain(state, moves[i]) / static_cast<float>(CaptureValue(kPawn));
    weights[i] = best_quiet * (SeeAtLeast(state, moves[i], 0) ? 1 + gain : 0.25F);
  }
}

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
