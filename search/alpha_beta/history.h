// What has caused cut-offs before, by several descriptions of a move and of its surroundings.

#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "search/alpha_beta/knowledge.h"
#include "search/alpha_beta/table.h"

namespace qiyuan {

// What a cut-off earns.
constexpr int HistoryBonus(int depth) { return std::min(140 * depth - 70, 1500); }

// It moves less the nearer it is to its limit, so it follows recent results.
template <int kLimit>
class HistoryCounter {
 public:
  int value() const { return value_; }
  void Add(int bonus) {
    bonus = std::clamp(bonus, -kLimit, kLimit);
    value_ += bonus - value_ * std::abs(bonus) / kLimit;
  }

 private:
  std::int16_t value_ = 0;
};

// Where a move's counters are.
struct HistoryIndex {
  std::uint16_t butterfly = 0;  // The whole move.
  std::uint16_t slot = 0;       // The game's class of like moves, and the mover's side.
  std::uint16_t victim = 0;
};

template <Knowledge K>
class History {
 public:
  using Counter = HistoryCounter<8000>;
  // One context is met seldom, so its counters need a longer memory.
  using ContinuationCounter = HistoryCounter<28000>;

  static constexpr int kSlots = [] {
    if constexpr (HasHistory<K>) return 2 * K::kHistorySlots;
    return 2;
  }();
  // Stands for the slot of a null move, or of one before the root.
  static constexpr int kNoSlot = kSlots;
  // How far back the continuation histories look, and the 16ths of a bonus that each takes.
  static constexpr int kContinuations = K::kTuning.alpha_beta.long_continuations ? 4 : 2;
  static constexpr std::array kPliesBack = {1, 2, 4, 6};
  static constexpr std::array kShares = {17, 10, 9, 7};

  // The counters of quiet moves that apply at one node.
  struct Rows {
    // By what usually works, to choose reductions.
    int Value(HistoryIndex move) const {
      return 2 * main[move.butterfly].value() + continuations[0][move.slot].value() +
             continuations[1][move.slot].value();
    }
    // By all that is known, to order moves.
    int FullValue(HistoryIndex move) const {
      int sum = Value(move);
      for (int row = 2; row < kContinuations; ++row) sum += continuations[row][move.slot].value();
      if constexpr (HasCorrectionKeys<K>) sum += 2 * structure[move.slot].value();
      return sum;
    }
    void UpdateMain(HistoryIndex move, int bonus) const {
      main[move.butterfly].Add(bonus);
      if constexpr (HasCorrectionKeys<K>) structure[move.slot].Add(bonus * 3 / 4);
    }
    void UpdateContinuations(HistoryIndex move, int bonus) const {
      for (int row = 0; row < kContinuations; ++row) {
        continuations[row][move.slot].Add(bonus * kShares[row] / 16);
      }
    }
    void Update(HistoryIndex move, int bonus) const {
      UpdateMain(move, bonus);
      UpdateContinuations(move, bonus);
    }

    Counter* main;
    Counter* structure;  // Pawn history, in chess.
    std::array<ContinuationCounter*, kContinuations> continuations;
  };

  static HistoryIndex IndexOf([[maybe_unused]] K& knowledge, const StateOf<K>& state,
                              MoveOf<K> move) {
    const int side = state.ToMove() % 2;
    HistoryIndex index;
    // A short move is its own index, so that like moves share cache lines.
    const MoveTag tag = TagOf(move);
    index.butterfly = (sizeof move <= 2 ? tag % (1 << kButterflyBits)
                                        : tag * 0x9E3779B1 >> (32 - kButterflyBits)) |
                      side << kButterflyBits;
    if constexpr (HasHistory<K>)
      index.slot = side * kSlots / 2 + knowledge.HistorySlot(state, move);
    if constexpr (HasSee<K>) index.victim = knowledge.Victim(state, move);
    return index;
  }

  // `slot_back(plies)` is the slot of the move so many plies ago.
  Rows RowsFor([[maybe_unused]] const StateOf<K>& state, auto slot_back) {
    Rows rows{main_.data(), structures_.data(), {}};
    if constexpr (HasCorrectionKeys<K>) {
      rows.structure += (K::CorrectionKeysOf(state)[0] >> (64 - kStructureBits)) * kSlots;
    }
    for (int row = 0; row < kContinuations; ++row) {
      rows.continuations[row] = &continuations_[slot_back(kPliesBack[row]) % kContexts * kSlots];
    }
    return rows;
  }

  Counter& OfCapture(HistoryIndex move) { return captures_[move.victim * kSlots + move.slot]; }

 private:
  static constexpr int kButterflyBits = 15;
  static constexpr int kStructureBits = HasCorrectionKeys<K> ? 8 : 0;
  // Contexts share rows once there would be over 16 MB of them.
  static constexpr unsigned kContexts = std::min(kSlots + 1, (1 << 23) / kSlots);
  static constexpr int kVictims = [] {
    if constexpr (HasSee<K>) return int{K::kVictims};
    return 1;
  }();

  template <typename T>
  using LargeTable = std::vector<T, HugePageAllocator<T>>;

  std::vector<Counter> main_ = std::vector<Counter>(2 << kButterflyBits);
  std::vector<Counter> captures_ = std::vector<Counter>(kSlots * kVictims);
  LargeTable<Counter> structures_ = LargeTable<Counter>(kSlots << kStructureBits);
  LargeTable<ContinuationCounter> continuations_ =
      LargeTable<ContinuationCounter>(kContexts * kSlots);
};

}  // namespace qiyuan
