#pragma once

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace qiyuan {

struct ScheduleOptions {
  std::int64_t rounds = 2;
  bool paired = true;      // A round is played from every seating; otherwise from one, in turn.
  bool swap = true;        // If not, the first seating is the only one.
  bool reverse = false;    // The seatings are taken in the opposite order.
  int gauntlet_seeds = 0;  // Only the first so many engines meet the others; 0 for a round robin.
};

// The units numbered `index` modulo `count`.
struct Shard {
  // "K/N", with K counted from 0.
  static absl::StatusOr<Shard> Parse(absl::string_view text);

  bool operator==(const Shard&) const = default;
  bool Holds(std::int64_t unit) const { return unit % count == index; }

  int index = 0;
  int count = 1;
};

// An engine's index for each seat.
using Seating = std::vector<int>;

// Every way to seat one table, whose engines are numbered from 0. `sides` gives each seat's side.
// Two engines on more than two sides take turns to play alone against the other.
std::vector<Seating> AllSeatings(const std::vector<int>& sides, int engines);

// Who plays each game: a pure function of its number. A round has one opening or deal, and one
// unit for each table. A table is two engines, or three if the game has three sides.
class Schedule {
 public:
  Schedule(const ScheduleOptions& options, int engines, const std::vector<int>& sides);

  int GamesPerUnit() const { return options_.paired ? static_cast<int>(seatings_.size()) : 1; }
  int TableSize() const { return static_cast<int>(tables_.front().size()); }
  std::int64_t Units() const { return options_.rounds * std::ssize(tables_); }
  std::int64_t Games(Shard shard = {}) const;

  // Games are numbered from 1, units and rounds from 0.
  std::int64_t UnitOf(std::int64_t game) const { return (game - 1) / GamesPerUnit(); }
  std::int64_t RoundOf(std::int64_t game) const { return UnitOf(game) / std::ssize(tables_); }
  // In ascending order.
  const std::vector<int>& TableOf(std::int64_t game) const {
    return tables_[UnitOf(game) % std::ssize(tables_)];
  }
  Seating SeatingOf(std::int64_t game) const;

 private:
  ScheduleOptions options_;
  std::vector<std::vector<int>> tables_;
  std::vector<Seating> seatings_;
};

}  // namespace qiyuan
