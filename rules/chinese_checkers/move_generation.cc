#include <algorithm>
#include <bit>

#include "rules/chinese_checkers/move_finder.h"
#include "rules/chinese_checkers/position.h"

namespace qiyuan::inline QIYUAN_ISA::chinese_checkers {

void Position::GenerateMoves(MoveList& moves) const {
  if (winner_ != kNobody) return;
  Move* const first = moves.end();
  Move* last = first;
  FindMoves(
      armies_[turn_], occupied_, Stops(),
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
      armies_[turn_], occupied_, Stops(),
      [&](int /*lattice*/, Word sources, int /*difference*/) { count += std::popcount(sources); },
      [&](Hole /*from*/, Word destinations) { count += std::popcount(destinations); });
  return std::max(count, 1);
}

}  // namespace qiyuan::inline QIYUAN_ISA::chinese_checkers
