#include "eval/gomoku/vcf.h"

#include <algorithm>
#include <cstdlib>
#include <optional>

#include "eval/gomoku/threats.h"

namespace qiyuan::inline QIYUAN_ISA::gomoku {
namespace {

constexpr int kMostMoves = 200;

// Whether two points can be part of one five.
bool ShareWindow(Point one, Point other) {
  const int columns = std::abs(ColumnOf(one) - ColumnOf(other));
  const int rows = std::abs(RowOf(one) - RowOf(other));
  return (columns == 0 || rows == 0 || columns == rows) && std::max(columns, rows) < 5;
}

// Both steps give the plies to the attacker's five, or 0.
class FourChain {
 public:
  explicit FourChain(State& state)
      : state_(state),
        attacker_(state.mover()),
        // Against fouls even a lone four may win, if its block is forbidden.
        promising_(state.variant().HasFouls(state.waiter()) ? kMakesFour : kMakesFourPlus) {}

  int moves_played() const { return moves_played_; }

  int Attack(std::optional<Point> last) {
    for (const Point four : NextFours(last)) {
      if (moves_played_ >= kMostMoves) break;
      if (state_.IsForbidden(four, attacker_)) continue;
      Play(four);
      const int plies = Defend(four);
      state_.Undo(Move::Place(four));
      if (plies > 0) return plies + 1;
    }
    return 0;
  }

 private:
  int Defend(Point four) {
    int longest = 2;
    for (const Point block : Blocks(state_)) {
      Play(block);
      int plies = QuickWin(state_);
      if (plies == 0) plies = Attack(four);
      state_.Undo(Move::Place(block));
      if (plies == 0) return 0;
      longest = std::max(longest, plies + 1);
    }
    return longest;
  }

  // After a block that was a four itself, only those that block it in turn.
  Points NextFours(std::optional<Point> last) const {
    const Patterns& patterns = state_.patterns();
    const bool must_block = patterns.Has(state_.waiter(), kMakesFive);
    Points fours;
    if (must_block) {
      for (const Point block : Blocks(state_)) {
        if ((patterns.ThreatsAt(block, attacker_) & kMakesFour) != 0) fours.Add(block);
      }
      return fours;
    }
    patterns.ForEachPointWith(attacker_, promising_, [&](Point point) {
      const bool is_strong = (patterns.ThreatsAt(point, attacker_) & kMakesFourThree) != 0;
      if (fours.size() == Points::kCapacity) return;
      if (!last || is_strong || ShareWindow(point, *last)) fours.Add(point);
    });
    return fours;
  }

  void Play(Point point) {
    state_.Play(Move::Place(point));
    ++moves_played_;
  }

  State& state_;
  const Colour attacker_;
  const Threats promising_;
  int moves_played_ = 0;
};

}  // namespace

int WinByFours(State& state, std::uint64_t& nodes) {
  FourChain chain(state);
  const int plies = chain.Attack(std::nullopt);
  nodes += chain.moves_played();
  return plies;
}

}  // namespace qiyuan::inline QIYUAN_ISA::gomoku
