#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "eval/dasanqi/ending_index.h"
#include "rules/dasanqi/position.h"

namespace qiyuan::inline QIYUAN_ISA::dasanqi {

// For each position of the moving phase with up to so many stones, the plies to the end with best
// play, were there no draws by repetition or by the number of moves. An odd number is a win for the
// mover and an even one a loss.
class EndgameTables {
 public:
  static constexpr int kMostStones = 11;
  static constexpr int kLongest = 254;

  // Those of the rules that bear on the tables, as text.
  static std::string RulesOf(const Variant& variant);
  static absl::StatusOr<EndgameTables> Parse(absl::string_view bytes);
  std::string Serialize() const;

  // It has no tables yet.
  EndgameTables(std::string rules, int least_stones)
      : rules_(std::move(rules)), least_stones_(least_stones), stones_(2 * least_stones - 1) {}

  const std::string& rules() const { return rules_; }
  int stones() const { return stones_; }
  bool Covers(const Position& position) const {
    return !position.IsPlacing() && Count(position.Stones(0) | position.Stones(1)) <= stones_;
  }
  // Nothing for a draw. The ending is covered, and only its mover may have too few stones.
  std::optional<int> Plies(Ending ending) const {
    if (Count(ending.mover) < least_stones_) return 0;
    const Table& table = TableOf(ending);
    const int entry = table.entries[table.index.NumberOf(ending)];
    return entry == 0 ? std::nullopt : std::optional(entry - 1);
  }

 private:
  friend class Retrograde;

  struct Table {
    EndingIndex index;
    std::vector<std::uint8_t> entries;  // The plies and one; 0 for a draw.
  };

  // Adds the tables of one more stone, all drawn.
  void Grow();
  // They lie by the number of stones, and then by the mover's.
  std::size_t PlaceOf(Ending ending) const {
    const int spare = Count(ending.mover | ending.waiter) - 2 * least_stones_;
    return spare * (spare + 1) / 2 + Count(ending.mover) - least_stones_;
  }
  const Table& TableOf(Ending ending) const { return tables_[PlaceOf(ending)]; }

  std::string rules_;
  int least_stones_;
  int stones_;
  std::vector<Table> tables_;
};

inline Ending EndingOf(const Position& position) {
  return {position.Stones(position.ToMove()), position.Stones(position.Opponent())};
}

}  // namespace qiyuan::inline QIYUAN_ISA::dasanqi
