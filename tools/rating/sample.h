// The games that a rating list is fitted to.

#pragma once

#include <compare>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "tools/match/played_game.h"

namespace qiyuan::rating {

struct Team {
  auto operator<=>(const Team&) const = default;  // NOLINT(modernize-use-nullptr)

  std::vector<int> members = {};  // Its rating is their mean.
  bool has_edge = false;          // It is the landlord, or moves first.
  double score = 0;               // A game's scores add up to 1.
};

using Contest = std::vector<Team>;

struct Record {
  std::string name = {};
  int games = 0;
  double score = 0;
};

class Sample {
 public:
  // With `first_move`, the worth of moving first is fitted too.
  explicit Sample(bool first_move) : first_move_(first_move) {}

  // Refuses a second game, since strength in one says nothing of another. `path` is for errors.
  absl::Status RequireGame(const std::string& name, const std::string& path);
  // True only the first time, so that a file or a game that is given twice counts once.
  bool IsNew(const std::string& identity) {
    return seen_.insert(std::hash<std::string>()(identity)).second;
  }

  // A unit is the games that share an opening or deal. Units are the independent samples.
  int NewUnit();
  // `sides` gives each seat's side. Roles, where the seats have them, take its place.
  void Add(int unit, const std::vector<SeatRecord>& seats, const std::vector<int>& sides);

  const std::vector<Record>& players() const { return players_; }
  // Each distinct game, and each unit as indices among those.
  const std::vector<Contest>& contests() const { return contests_; }
  const std::vector<std::vector<int>>& units() const { return units_; }
  // "landlord", "first move", or empty if no team has an edge.
  const std::string& edge_name() const { return edge_name_; }

 private:
  int IdOf(const std::string& name);
  Contest Teams(const std::vector<SeatRecord>& seats, const std::vector<int>& sides);

  bool first_move_;
  std::string game_;
  std::set<std::size_t> seen_;
  std::string edge_name_;
  std::vector<Record> players_;
  std::map<std::string, int> player_ids_;
  std::vector<Contest> contests_;
  std::map<Contest, int> contest_ids_;
  std::vector<std::vector<int>> units_;
};

}  // namespace qiyuan::rating
