#include "tools/rating/links.h"

#include <set>
#include <utility>

namespace qiyuan::rating {
namespace {

using Arrows = std::vector<std::vector<int>>;

// Calls visit(team, member, opponent) for all who faced each other.
template <typename Visit>
void ForEachOpponent(const std::vector<Contest>& contests, const Visit& visit) {
  for (const Contest& contest : contests) {
    for (const Team& team : contest) {
      for (const Team& rivals : contest) {
        if (&team == &rivals) continue;
        for (const int member : team.members) {
          for (const int opponent : rivals.members) visit(team, member, opponent);
        }
      }
    }
  }
}

std::vector<bool> Reachable(const Arrows& arrows, int start) {
  std::vector<bool> reached(arrows.size());
  reached[start] = true;
  for (std::vector<int> open = {start}; !open.empty();) {
    const int player = open.back();
    open.pop_back();
    for (const int next : arrows[player]) {
      if (!reached[next]) open.push_back(next);
      reached[next] = true;
    }
  }
  return reached;
}

}  // namespace

std::vector<int> ScoringGroups(const std::vector<Contest>& contests, int players) {
  Arrows forward(players);
  Arrows backward(players);
  ForEachOpponent(contests, [&](const Team& team, int member, int opponent) {
    if (team.score == 0) return;
    forward[member].push_back(opponent);
    backward[opponent].push_back(member);
  });
  std::vector<int> groups(players, -1);
  for (int first = 0, count = 0; first < players; ++first) {
    if (groups[first] >= 0) continue;
    const std::vector<bool> below = Reachable(forward, first);
    const std::vector<bool> above = Reachable(backward, first);
    for (int player = first; player < players; ++player) {
      if (below[player] && above[player]) groups[player] = count;
    }
    ++count;
  }
  return groups;
}

std::vector<Contest> VirtualDraws(const std::vector<Contest>& contests) {
  std::set<std::pair<int, int>> pairs;
  ForEachOpponent(contests, [&](const Team&, int member, int opponent) {
    if (member < opponent) pairs.emplace(member, opponent);
  });
  std::vector<Contest> draws;
  draws.reserve(pairs.size());
  for (const auto& [one, other] : pairs) {
    draws.push_back({Team{{one}, false, 0.5}, Team{{other}, false, 0.5}});
  }
  return draws;
}

}  // namespace qiyuan::rating
