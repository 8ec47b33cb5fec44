#include "tools/match/sides.h"

#include <algorithm>

namespace qiyuan {

std::vector<int> Sides(const Game& game) {
  std::vector<int> sides;
  int count = 0;
  for (Seat seat = 0; seat < game.Seats(); ++seat) {
    Seat ally = 0;
    while (ally < seat && !game.Allied(ally, seat)) ++ally;
    sides.push_back(ally < seat ? sides[ally] : count++);
  }
  return sides;
}

int CountSides(const std::vector<int>& sides) {
  return *std::max_element(sides.begin(), sides.end()) + 1;
}

std::vector<std::string> Roles(const Game& game) {
  const GameInfo::Refereeing& names = game.info().refereeing;
  if (names.lone_role.empty()) return {};
  const std::vector<int> sides = Sides(game);
  if (CountSides(sides) != 2) return {};
  std::vector<std::string> roles;
  roles.reserve(sides.size());
  for (const int side : sides) {
    roles.emplace_back(std::count(sides.begin(), sides.end(), side) == 1 ? names.lone_role
                                                                         : names.team_role);
  }
  return roles;
}

}  // namespace qiyuan
