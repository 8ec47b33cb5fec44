#include "tools/tournament/look_ahead.h"

#include <algorithm>
#include <bit>
#include <cstdint>

namespace qiyuan::tournament {
namespace {

using PlayerSet = std::uint64_t;

PlayerSet Only(int player) { return PlayerSet{1} << player; }

// Tries every way to take perfect matchings out of a graph.
class RoundFinder {
 public:
  explicit RoundFinder(int players) : rivals_(players), everyone_(Only(players) - 1) {}

  void Toggle(int one, int other) {
    rivals_[one] ^= Only(other);
    rivals_[other] ^= Only(one);
  }

  bool Finds(int rounds) {
    const int fewest = std::popcount(
        std::ranges::min(rivals_, {}, [](PlayerSet set) { return std::popcount(set); }));
    // By Dirac's theorem, a round is possible while each can still meet half of the field.
    if (rounds == 0 || 2 * (fewest - rounds + 1) >= std::ssize(rivals_)) return true;
    return fewest >= rounds && Completes(everyone_, rounds);
  }

 private:
  bool Completes(PlayerSet waiting, int rounds) {
    if (waiting == 0) return Finds(rounds - 1);
    if (--steps_left_ < 0) return true;
    const int one = std::countr_zero(waiting);
    for (PlayerSet others = rivals_[one] & waiting; others != 0; others &= others - 1) {
      const int other = std::countr_zero(others);
      Toggle(one, other);
      const bool completes = Completes(waiting ^ Only(one) ^ Only(other), rounds);
      Toggle(one, other);
      if (completes) return true;
    }
    return false;
  }

  std::vector<PlayerSet> rivals_;
  const PlayerSet everyone_;
  int steps_left_ = 100'000;
};

}  // namespace

bool LeavesRounds(const std::vector<Edge>& unmet, const std::vector<int>& partners, int rounds) {
  constexpr int kLargestField = 32;
  if (partners.empty() || std::ssize(partners) > kLargestField) return true;
  RoundFinder finder(static_cast<int>(partners.size()));
  for (const Edge& edge : unmet) {
    if (partners[edge.one] != edge.other) finder.Toggle(edge.one, edge.other);
  }
  return finder.Finds(rounds);
}

}  // namespace qiyuan::tournament
