#include "tools/rating/sample.h"
#include "rules/common/status.h"

#include <algorithm>

namespace qiyuan::rating {

absl::Status Sample::RequireGame(const std::string& name, const std::string& path) {
  if (game_.empty()) game_ = name;
  if (game_ == name) return absl::OkStatus();
  return BadInput(path, " holds ", name, ", and an earlier file ", game_, "; rate each game apart");
}

int Sample::NewUnit() {
  units_.emplace_back();
  return static_cast<int>(units_.size()) - 1;
}

void Sample::Add(int unit, const std::vector<SeatRecord>& seats, const std::vector<int>& sides) {
  const Contest contest = Teams(seats, sides);
  const auto [known, is_new] = contest_ids_.try_emplace(contest, contests_.size());
  if (is_new) contests_.push_back(contest);
  units_[unit].push_back(known->second);

  std::map<int, double> scores;
  for (const Team& team : contest) {
    for (const int member : team.members) scores[member] += team.score;
  }
  for (const auto& [player, score] : scores) {
    ++players_[player].games;
    players_[player].score += score;
  }
}

int Sample::IdOf(const std::string& name) {
  const auto [known, is_new] = player_ids_.try_emplace(name, players_.size());
  if (is_new) players_.push_back({name});
  return known->second;
}

Contest Sample::Teams(const std::vector<SeatRecord>& seats, const std::vector<int>& sides) {
  const bool has_roles = !seats.front().role.empty();
  Contest teams;
  for (std::size_t i = 0; i < seats.size(); ++i) {
    const std::size_t side = has_roles ? (seats[i].role == "landlord" ? 0 : 1) : sides[i];
    teams.resize(std::max(teams.size(), side + 1));
    std::vector<int>& members = teams[side].members;
    const int player = IdOf(seats[i].player);
    if (std::count(members.begin(), members.end(), player) == 0) members.push_back(player);
    if (seats[i].won) teams[side].score = 1;
  }
  teams.front().has_edge = has_roles || first_move_;
  if (teams.front().has_edge) edge_name_ = has_roles ? "landlord" : "first move";

  double winners = 0;
  for (const Team& team : teams) winners += team.score;
  for (Team& team : teams) {
    team.score = winners > 0 ? team.score / winners : 1 / static_cast<double>(teams.size());
  }
  return teams;
}

}  // namespace qiyuan::rating
