// Most quiet moves are drops, and those of one kind are valued for the whole board at once. The
// values are DescribeQuietMove's.

#include "eval/shogi/policy.h"

#include <algorithm>
#include <array>
#include <cstdint>

namespace qiyuan::inline QIYUAN_ISA::shogi {
namespace {

// Fewer drops of a kind are sooner valued one by one.
constexpr int kFewestForMap = 8;

// A number for each square.
class SquareMap {
 public:
  void Add(Bitboard squares, Weight weight) {
    for (int first = 0; first < kSize; first += kStep) {
      const auto bits = static_cast<std::uint16_t>(squares.mask() >> first);
#pragma GCC unroll 1  // Unrolled, it would not be vectorised.
      for (int lane = 0; lane < kStep; ++lane) {
        values_[first + lane] += (bits & kLaneBits[lane]) != 0 ? weight : Weight{0};
      }
    }
  }
  int operator[](Square square) const { return values_[square]; }

 private:
  static constexpr int kStep = 16;
  static constexpr int kSize = 6 * kStep;
  static constexpr auto kLaneBits = [] {
    std::array<std::uint16_t, kStep> bits{};
    for (int lane = 0; lane < kStep; ++lane) bits[lane] = 1 << lane;
    return bits;
  }();

  alignas(32) std::array<Weight, kSize> values_ = {};
};

SquareMap PerilsOfDrops(const State& state) {
  const Control& enemy = state.control(Other(state.mover()));
  SquareMap perils;
  perils.Add(state.control(state.mover()).with_king, 1);
  for (const Bitboard attacked : {enemy.with_king, enemy.by_minors, enemy.by_spears}) {
    perils.Add(attacked, 2);
  }
  return perils;
}

// What a piece earns by its attacks. It attacks an enemy from where its twin would be attacked.
SquareMap ValuesOfAttacks(const State& state, Kind kind, const Weight (&attacking)[5]) {
  const Color them = Other(state.mover());
  const Bitboard pawns = state.MovingAs(kPawn);
  const Bitboard majors = state.MovingAs(kBishop) | state.MovingAs(kRook);
  const Bitboard loose = ~state.control(them).with_king;
  std::array<Bitboard, 5> from = {};
  for (const Square enemy : Squares(state.Pieces(them) & (~pawns | loose))) {
    const Bitboard squares = Attacks(them, kind, enemy, state.Occupied());
    const auto if_in = [&](Bitboard set) { return squares & (Mask{0} - Holds(set, enemy)); };
    from[1] |= from[0] & if_in(~pawns);
    from[0] |= if_in(~pawns);
    from[2] |= if_in(majors);
    from[3] |= if_in(loose);
  }
  if (state.King(them) != kNowhere) {
    from[4] = Attacks(them, kind, state.King(them), state.Occupied());
  }
  SquareMap values;
  for (std::size_t sign = 0; sign < from.size(); ++sign) values.Add(from[sign], attacking[sign]);
  return values;
}

void ValueDrops(const State& state, const SquareMap& perils, std::span<const Move> drops,
                int* promises) {
  const Weights::Policy& policy = state.weights().policy;
  const Placement placement = state.placement(state.mover());
  const int actor = ActorOf(state, drops[0]);
  const SquareMap attacks = ValuesOfAttacks(state, drops[0].dropped(), policy.attacking[actor]);
  for (const Move drop : drops) {
    Sum sum = {attacks[drop.to()] + policy.landing[actor][perils[drop.to()]]};
    placement.DescribeSquare(policy.places[actor], drop.to(), 1, sum);
    *promises++ = sum.total;
  }
}

}  // namespace

[[gnu::flatten]] void ValueQuietMoves(const State& state, std::span<const Move> moves,
                                      int* __restrict promises) {
  const SquareMap perils = PerilsOfDrops(state);
  for (auto move = moves.begin(); move != moves.end();) {
    const auto is_alike = [&](Move other) { return other.from() == move->from(); };
    const auto end = move->is_drop() ? std::find_if_not(move, moves.end(), is_alike) : move + 1;
    if (end - move >= kFewestForMap) {
      ValueDrops(state, perils, {move, end}, &promises[move - moves.begin()]);
      move = end;
    }
    for (; move != end; ++move) promises[move - moves.begin()] = Promise(state, *move);
  }
}

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
