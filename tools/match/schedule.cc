#include "tools/match/schedule.h"

#include <algorithm>
#include <numeric>

#include "absl/strings/str_split.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "tools/match/sides.h"

namespace qiyuan {
namespace {

constexpr int kMaxShards = 1'000'000;

// In a gauntlet a table has exactly one of the seeds, unless too few others are left to fill it.
std::vector<std::vector<int>> Tables(int engines, int size, int seeds) {
  std::vector<std::vector<int>> tables;
  const bool seeds_meet = seeds == 0 || engines - seeds < size - 1;
  for (int first = 0; first < (seeds > 0 ? seeds : engines); ++first) {
    for (int second = seeds_meet ? first + 1 : seeds; second < engines; ++second) {
      if (size == 2) tables.push_back({first, second});
      for (int third = second + 1; size == 3 && third < engines; ++third) {
        tables.push_back({first, second, third});
      }
    }
  }
  return tables;
}

}  // namespace

absl::StatusOr<Shard> Shard::Parse(absl::string_view text) {
  const std::pair<absl::string_view, absl::string_view> parts =
      absl::StrSplit(text, absl::MaxSplits('/', 1));
  Shard shard;
  QIYUAN_ASSIGN_OR_RETURN(shard.count, ParseInt(parts.second, "N in K/N", 1, kMaxShards));
  QIYUAN_ASSIGN_OR_RETURN(shard.index, ParseInt(parts.first, "K in K/N", 0, shard.count - 1));
  return shard;
}

std::vector<Seating> AllSeatings(const std::vector<int>& sides, int engines) {
  std::vector<Seating> seatings;
  const auto add = [&](const auto& engine_of_side) {
    Seating& seating = seatings.emplace_back(sides.size());
    std::transform(sides.begin(), sides.end(), seating.begin(), engine_of_side);
  };
  if (engines == CountSides(sides)) {
    std::vector<int> order(engines);
    std::iota(order.begin(), order.end(), 0);
    do {
      add([&](int side) { return order[side]; });
    } while (std::next_permutation(order.begin(), order.end()));
    return seatings;
  }
  for (int lone_side = 0; lone_side < CountSides(sides); ++lone_side) {
    for (const int lone : {0, 1})
      add([&](int side) { return side == lone_side ? lone : 1 - lone; });
  }
  return seatings;
}

Schedule::Schedule(const ScheduleOptions& options, int engines, const std::vector<int>& sides)
    : options_(options),
      tables_(
          Tables(engines, CountSides(sides) == 3 && engines >= 3 ? 3 : 2, options.gauntlet_seeds)),
      seatings_(AllSeatings(sides, TableSize())) {
  if (options.reverse) std::reverse(seatings_.begin(), seatings_.end());
  if (!options.swap) seatings_.resize(1);
}

std::int64_t Schedule::Games(Shard shard) const {
  return (Units() + shard.count - 1 - shard.index) / shard.count * GamesPerUnit();
}

Seating Schedule::SeatingOf(std::int64_t game) const {
  const std::int64_t turn = options_.paired ? game - 1 : RoundOf(game);
  Seating seating = seatings_[turn % std::ssize(seatings_)];
  for (int& engine : seating) engine = TableOf(game)[engine];
  return seating;
}

}  // namespace qiyuan
