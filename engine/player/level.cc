#include "engine/player/level.h"

#include <algorithm>
#include <cmath>

#include "engine/settings/options.h"

namespace qiyuan {

Skill SkillAt(int level) {
  constexpr int kFirstWithNetwork = 7;
  if (level >= kFullStrength) return {};
  const double growth = std::pow(2.5, level - 1);
  return {.nodes = static_cast<std::uint64_t>(200 * growth),
          .depth = level + level / 5 * (level - 4),
          .simulations = static_cast<std::uint64_t>(24 * growth),
          .network_visits = level < kFirstWithNetwork ? 0 : static_cast<std::uint64_t>(growth / 2),
          .choices = level <= 3 ? 6 : 4,
          .doubt = 0.15 * std::pow(0.65, level - 1)};
}

void ChooseLine(const Skill& skill, Rng& rng, std::vector<ReportedLine>& lines) {
  if (skill.doubt == 0) return;
  const auto end = lines.begin() + std::min<std::size_t>(skill.choices, lines.size());
  const ReportedLine& best = lines.front();
  // Dawdling between won lines could go on for ever.
  if (IsWin(best.score)) return;
  auto chosen = lines.begin();
  double total = 0;
  for (auto line = lines.begin(); line != end; ++line) {
    // A line that MCTS has hardly tried may look better than it is.
    const double loss = std::max(0.0F, best.win_rate - line->win_rate);
    const double weight = std::exp(-loss / skill.doubt);
    total += weight;
    if (rng.Unit() * total < weight) chosen = line;
  }
  std::rotate(lines.begin(), chosen, chosen + 1);
}

}  // namespace qiyuan
