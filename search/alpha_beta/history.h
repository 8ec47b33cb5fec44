#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "rules/outcome.h"

namespace qiyuan {

// What a cut-off earns.
constexpr int HistoryBonus(int depth) { return std::min(160 * depth - 80, 1500); }

// What each of the moves that were tried before it loses. See Tuning's history_malus.
constexpr int HistoryMalus(float factor, int depth, int moves) {
  return std::min(static_cast<int>(factor * HistoryBonus(depth)), 2400) * 8 / (8 + moves);
}

// The rows of counters that apply at one node, each indexed by a move's history slot.
class HistoryRows {
 public:
  static constexpr int kCounterLimit = 10000;

  HistoryRows() = default;
  explicit HistoryRows(std::array<std::int16_t*, 3> rows) : rows_(rows) {}

  explicit operator bool() const { return rows_[0] != nullptr; }
  int Value(int slot) const { return rows_[0][slot] + rows_[1][slot] + rows_[2][slot]; }

  // A counter moves less the nearer it is to its limit, so it follows recent results.
  void Update(int slot, int bonus) const {
    for (std::int16_t* row : rows_) {
      row[slot] += bonus - row[slot] * std::abs(bonus) / kCounterLimit;
    }
  }

 private:
  std::array<std::int16_t*, 3> rows_{};
};

// The main history of quiet moves, and their continuation histories one and two plies back.
template <int kSlots>
class History {
 public:
  // Stands for the slot of a null move, or of one before the root.
  static constexpr int kNoSlot = kSlots;

  HistoryRows RowsFor(Seat mover, int last_slot, int earlier_slot) {
    const int side = mover % 2;
    return HistoryRows({Row(side), Row(2 + (last_slot * 4 + side) % kContexts),
                        Row(2 + (earlier_slot * 4 + 2 + side) % kContexts)});
  }

 private:
  // Contexts share rows once there would be over 4 MB of them. An odd count spreads them evenly.
  static constexpr int kContexts = std::min(4 * (kSlots + 1), (1 << 21) / kSlots) | 1;

  std::int16_t* Row(int index) { return &counters_[index * kSlots]; }

  std::vector<std::int16_t> counters_ = std::vector<std::int16_t>((2 + kContexts) * kSlots);
};

}  // namespace qiyuan
