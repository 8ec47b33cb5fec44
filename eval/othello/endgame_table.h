#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "rules/othello/board.h"
#include "search/memory.h"

namespace qiyuan::inline QIYUAN_ISA::othello {

// What tests have shown of one board's margin.
struct MarginBounds {
  static constexpr std::uint8_t kNoSquare = kSquares;

  // `bound` is the result of a test against `bar`, and `square` the move that gave it.
  void Narrow(int bound, int bar, Square square) {
    if (bound > bar) {
      lower = bound;
      if (upper < lower) upper = kSquares;
    } else {
      upper = bound;
      if (upper < lower) lower = -kSquares;
    }
    if (bound > bar || best == kNoSquare) best = square;
  }
  bool Settles(int bar) const { return lower > bar || upper < bar; }
  int BoundFor(int bar) const { return lower > bar ? lower : upper; }

  std::int8_t lower = -kSquares;
  std::int8_t upper = kSquares;
  std::uint8_t best = kNoSquare;
  std::uint8_t rigour = 0;  // Of the search that found them.
};

// The endgame solver's memory of boards with many empty squares. Threads share it without locks:
// a slot's check covers its contents, so a torn one is not recognised. Nor are the bytes that
// another user left, so the memory need not be cleared.
class EndgameTable {
 public:
  // Entries made for another `root` stay readable, but are the first to be replaced.
  EndgameTable(std::span<std::byte> memory, const Board& root)
      : buckets_(ArrayIn<Bucket>(memory)), era_(static_cast<std::uint16_t>(root.Key())) {}

  void Prefetch(const Board& board) const { __builtin_prefetch(&BucketOf(board)); }

  MarginBounds Find(const Board& board) const {
    const HashKey key = board.Key();
    for (const Slot& slot : BucketOf(board)) {
      const std::uint64_t bits = slot.bits.load(std::memory_order_relaxed);
      if (slot.Holds(key, bits)) return std::bit_cast<Contents>(bits).bounds;
    }
    return {};
  }

  void Store(const Board& board, MarginBounds bounds) {
    const HashKey key = board.Key();
    const auto bits = std::bit_cast<std::uint64_t>(
        Contents{bounds, era_, static_cast<std::uint16_t>(Count(board.Empties()))});
    Slot& slot = *std::ranges::min_element(BucketOf(board), {},
                                           [&](const Slot& old) { return Worth(old, key); });
    slot.bits.store(bits, std::memory_order_relaxed);
    slot.check.store(key ^ bits, std::memory_order_relaxed);
  }

  // Threads mark the boards that they are in, so that others try different moves first. A mark
  // that is lost or mistaken costs only time.
  void SetBusy(const Board& board, bool busy) {
    const HashKey key = board.Key();
    busy_[key % busy_.size()].store(busy ? key : 0, std::memory_order_relaxed);
  }
  bool IsBusy(const Board& board) const {
    const HashKey key = board.Key();
    return busy_[key % busy_.size()].load(std::memory_order_relaxed) == key;
  }

 private:
  struct Contents {
    MarginBounds bounds;
    std::uint16_t era;
    std::uint16_t empties;
  };

  struct Slot {
    bool Holds(HashKey key, std::uint64_t read_bits) const {
      return (check.load(std::memory_order_relaxed) ^ read_bits) == key;
    }

    std::atomic<std::uint64_t> bits;
    std::atomic<std::uint64_t> check;
  };
  using Bucket = std::array<Slot, 4>;

  // Chosen by another hash than the key, so that all 64 bits of that tell boards apart.
  Bucket& BucketOf(const Board& board) const {
    const std::uint64_t hash = Mix(board.own * kGoldenRatio64 + std::rotl(board.foe, 29));
    return buckets_[(hash >> 32) * buckets_.size() >> 32];
  }

  int Worth(const Slot& slot, HashKey newcomer) const {
    const std::uint64_t bits = slot.bits.load(std::memory_order_relaxed);
    const auto contents = std::bit_cast<Contents>(bits);
    if (slot.Holds(newcomer, bits)) return -1;
    return contents.era == era_ ? contents.empties : 0;
  }

  std::span<Bucket> buckets_;
  std::uint16_t era_;
  alignas(64) std::array<std::atomic<HashKey>, 2048> busy_ = {};
};

}  // namespace qiyuan::inline QIYUAN_ISA::othello
