#include "eval/xiangqi/knowledge.h"

#include <algorithm>
#include <cmath>

#include "eval/xiangqi/placement.h"

namespace qiyuan::inline QIYUAN_ISA::xiangqi {
namespace {

// Horse and cannon are equal here, so that trading them never looks like a loss.
constexpr Score kTradeValue[kKinds] = {0, 90, 130, 130, 440, 440, 1000, 10000};

Score TradeValue(const Position& position, Point point) {
  return kTradeValue[KindOf(position.At(point))];
}

Point Cheapest(const Position& position, Bitboard pieces) {
  int kind = kSoldier;
  while ((pieces & position.Pieces(static_cast<Kind>(kind))) == 0) ++kind;
  return First(pieces & position.Pieces(static_cast<Kind>(kind)));
}

Score PostGain(const Position& position, Move move) {
  const Kind kind = KindOf(position.At(move.from));
  return Worth(position.ToMove(), kind, move.to).early -
         Worth(position.ToMove(), kind, move.from).early;
}

// A rough guess at what a move gains, without playing it.
Score Promise(const Position& position, Move move) {
  const Score own_value = std::min(TradeValue(position, move.from), kTradeValue[kChariot]);
  Score promise = PostGain(position, move) + (position.GivesCheck(move) ? 80 : 0);
  if (!Knowledge::SeeAtLeast(position, move, 0)) return promise - 150 - own_value / 8;
  if (const Score prize = TradeValue(position, move.to); prize > 0) {
    promise += Knowledge::SeeAtLeast(position, move, prize / 2) ? 120 + prize / 4 : 100;
  }
  const Seat enemy = Opponent(position.ToMove());
  const bool flees = position.Attackers(enemy, move.from, position.Occupied()) != 0;
  return promise + (flees ? own_value / 10 : 0);
}

}  // namespace

int Knowledge::Order(const State& state, Move move) {
  if (IsForcing(state, move)) {
    return 16 * Worth(Opponent(state.ToMove()), KindOf(state.At(move.to)), move.to).early -
           KindOf(state.At(move.from));
  }
  return 64 * PostGain(state, move);
}

void Knowledge::OrderQuiet(const State& state, std::span<const Move> moves, std::span<int> orders) {
  // Sets the policy beside the search's history.
  constexpr int kLogitsPerOrder = 4;
  if (HasPolicy() && !state.InCheck()) {
    Policy(state, moves, orders);
    for (int& order : orders) order /= kLogitsPerOrder;
  } else {
    std::ranges::transform(moves, orders.begin(), [&](Move move) { return Order(state, move); });
  }
}

Score Knowledge::Gain(const State& state, Move move) { return TradeValue(state, move.to); }

bool Knowledge::SeeAtLeast(const State& state, Move move, Score threshold) {
  // By how much the side that took last is ahead of what it needs, if the trade stops here.
  Score surplus = TradeValue(state, move.to) - threshold;
  if (surplus < 0) return false;
  Seat taker = state.ToMove();
  Bitboard occupied = state.Occupied() | Bit(move.to);
  // The general's own moves are legal, so nothing can take it.
  if (move.from == state.General(taker)) return true;
  for (Point from = move.from; surplus < TradeValue(state, from);) {
    occupied ^= Bit(from);
    const Bitboard replies = state.Attackers(Opponent(taker), move.to, occupied);
    if (replies == 0) break;
    surplus = TradeValue(state, from) - surplus - 1;
    from = Cheapest(state, replies);
    taker = Opponent(taker);
  }
  return taker == state.ToMove();
}

void Knowledge::WeighMoves(const State& state, std::span<const Move> moves,
                           std::span<float> weights) {
  constexpr float kTemperature = 70;
  for (std::size_t index = 0; index < moves.size(); ++index) {
    weights[index] = std::exp(static_cast<float>(Promise(state, moves[index])) / kTemperature);
  }
}

}  // namespace qiyuan::inline QIYUAN_ISA::xiangqi
