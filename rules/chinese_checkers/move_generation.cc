// Steps by shifting whole lattices, and chains of hops by flood fill.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <utility>

#include "rules/chinese_checkers/position.h"

namespace qiyuan::inline QIYUAN_ISA::chinese_checkers {
namespace {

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
Word Chains(Word piece, const std::array<Word, kDirections>& takeoffs) {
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
// destinations) for each piece that can hop.
template <typename Steps, typename Hops>
void FindMoves(const Position& position, const Steps& steps, const Hops& hops) {
  const HoleSet empty = kStar.Without(position.occupied());
  const HoleSet stops = position.Stops().Without(position.occupied());
  Unrolled<kLattices>([&](auto lattice) {
    const Word own = position.pieces(position.ToMove()).words[lattice];
    std::array<Word, kDirections> takeoffs;
    Word hoppers = 0;
    Unrolled<kDirections>([&](auto direction) {
      const Point step = StepFrom(lattice, direction);
      steps(lattice, own & Beside(stops, lattice, direction),
            64 * (step.lattice() - lattice) + step.offset());
      takeoffs[direction] = Beside(position.occupied(), lattice, direction) &
                            Shifted(empty.words[lattice], -HopOffset(direction));
      hoppers |= own & takeoffs[direction];
    });
    for (; hoppers != 0; hoppers &= hoppers - 1) {
      const Hole from = 64 * lattice + std::countr_zero(hoppers);
      hops(from, Chains(BitOf(from), takeoffs) & stops.words[lattice]);
    }
  });
}

}  // namespace

void Position::GenerateMoves(MoveList& moves) const {
  if (winner_ != kNobody) return;
  Move* const first = moves.end();
  Move* last = first;
  FindMoves(
      *this,
      [&](int lattice, Word sources, int difference) {
        for (; sources != 0; sources &= sources - 1) {
          const Hole from = 64 * lattice + std::countr_zero(sources);
          *last++ = Move::Between(from, from + difference);
        }
      },
      [&](Hole from, Word destinations) {
        for (; destinations != 0; destinations &= destinations - 1) {
          *last++ = Move::Between(from, 64 * LatticeOf(from) + std::countr_zero(destinations));
        }
      });
  if (last == first) *last++ = Move::Pass();
  moves.Resize(static_cast<int>(last - moves.begin()));
}

int Position::CountMoves() const {
  if (winner_ != kNobody) return 0;
  int count = 0;
  FindMoves(
      *this,
      [&](int /*lattice*/, Word sources, int /*difference*/) { count += std::popcount(sources); },
      [&](Hole /*from*/, Word destinations) { count += std::popcount(destinations); });
  return std::max(count, 1);
}

}  // namespace qiyuan::inline QIYUAN_ISA::chinese_checkers
