// Steps by shifting whole lattices, and chains of hops by flood fill.

#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <utility>

#include "rules/chinese_checkers/star.h"

namespace qiyuan::inline QIYUAN_ISA::chinese_checkers {

using Word = std::uint64_t;

// Calls `visit` with each index as a constant, so that every shift below is one too.
template <int kCount, typename Visit>
void Unrolled(const Visit& visit) {
  [&]<int... kIndex>(std::integer_sequence<int, kIndex...>) {
    (visit(std::integral_constant<int, kIndex>()), ...);
  }
  (std::make_integer_sequence<int, kCount>());
}

constexpr Word Shifted(Word word, int by) { return by >= 0 ? word << by : word >> -by; }

// Its lattice() and offset() say where a step takes any hole of `lattice`.
constexpr Point StepFrom(int lattice, int direction) {
  return Point{lattice & 1, lattice >> 1} + kSteps[direction];
}

constexpr int HopOffset(int direction) { return (kSteps[direction] + kSteps[direction]).offset(); }

// The holes of `lattice` whose neighbour in that direction is in the set.
constexpr Word Beside(const HoleSet& set, int lattice, int direction) {
  const Point step = StepFrom(lattice, direction);
  return Shifted(set.words[step.lattice()], -step.offset());
}

// `takeoffs` has, for each direction, the holes from which a hop is possible. The piece need not
// be lifted: it only hops over other lattices, and has no reason to return.
inline Word Chains(Word piece, const std::array<Word, kDirections>& takeoffs) {
  Word reached = piece;
  for (Word fresh = piece; fresh != 0;) {
    Word landings = 0;
    Unrolled<kDirections>([&](auto direction) {
      landings |= Shifted(fresh & takeoffs[direction], HopOffset(direction));
    });
    fresh = landings & ~reached;
    reached |= fresh;
  }
  return reached ^ piece;
}

// Calls steps(lattice, sources, from-to difference) for each direction, and hops(from,
// destinations) for each piece that can hop. Moves end only in the allowed holes.
template <typename Steps, typename Hops>
void FindMoves(const HoleSet& army, const HoleSet& occupied, const HoleSet& allowed,
               const Steps& steps, const Hops& hops) {
  const HoleSet empty = kStar.Without(occupied);
  const HoleSet stops = allowed.Without(occupied);
  Unrolled<kLattices>([&](auto lattice) {
    const Word own = army.words[lattice];
    std::array<Word, kDirections> takeoffs;
    Word hoppers = 0;
    Unrolled<kDirections>([&](auto direction) {
      const Point step = StepFrom(lattice, direction);
      steps(lattice, own & Beside(stops, lattice, direction),
            64 * (step.lattice() - lattice) + step.offset());
      takeoffs[direction] = Beside(occupied, lattice, direction) &
                            Shifted(empty.words[lattice], -HopOffset(direction));
      hoppers |= own & takeoffs[direction];
    });
    for (; hoppers != 0; hoppers &= hoppers - 1) {
      const Hole from = 64 * lattice + std::countr_zero(hoppers);
      hops(from, Chains(BitOf(from), takeoffs) & stops.words[lattice]);
    }
  });
}

}  // namespace qiyuan::inline QIYUAN_ISA::chinese_checkers
