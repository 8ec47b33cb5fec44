#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <cstring>
#include <span>
#include <type_traits>

#include "rules/common/hashing.h"
#include "search/memory.h"
#include "search/score.h"

namespace qiyuan {

// How the table remembers a move: the move itself if it fits, and otherwise a hash of it.
using MoveTag = std::uint32_t;

template <typename Move>
MoveTag TagOf(Move move) {
  // No wider than it has to be, or loops over moves are not vectorised.
  std::conditional_t<sizeof move <= 2, std::uint16_t, std::uint64_t> bits = 0;
  std::memcpy(&bits, &move, sizeof move);
  return static_cast<MoveTag>(sizeof move <= sizeof(MoveTag) ? bits : Mix(bits));
}

template <typename Move>
requires(sizeof(Move) <= sizeof(MoveTag)) Move MoveOfTag(MoveTag tag) {
  Move move;
  std::memcpy(static_cast<void*>(&move), &tag, sizeof move);
  return move;
}

inline constexpr Score kNoScore = kInfinity + 1;

struct TtEntry {
  bool found = false;
  Bound bound = Bound::kNone;
  int depth = 0;
  MoveTag move = 0;
  Score score = 0;  // Distances count from the entry's own position.
  Score evaluation = kNoScore;
  bool tt_pv = false;  // It has been on a principal variation.
  bool move_is_forcing = false;

  // Whether the true score lies on the same side of `threshold` as the stored one.
  bool CutsOff(Score threshold) const {
    const Bound needed = score >= threshold ? Bound::kLower : Bound::kUpper;
    return bound == Bound::kExact || bound == needed;
  }
};

// The transposition table, shared by all threads without locks. A slot is two words, and its
// check covers both, so a slot torn by a race reads as a miss (Hyatt and Mann, 2002).
class TranspositionTable {
 public:
  // `memory` starts as zeroes.
  explicit TranspositionTable(std::span<std::byte> memory) : buckets_(ArrayIn<Bucket>(memory)) {}

  // Entries from earlier searches give way first.
  void NewSearch() { generation_ = (generation_ + 1) % kGenerations; }
  void Prefetch(HashKey key) const { __builtin_prefetch(&BucketOf(key)); }

  TtEntry Probe(HashKey key) const { return Find(key).Entry(); }

  void Store(HashKey key, TtEntry entry) {
    Slot* victim = nullptr;
    int least_worth = kNoScore;
    for (Slot& slot : BucketOf(key).slots) {
      const Contents old = slot.Load();
      if (old.Matches(key)) {
        constexpr int kDepthLeniency = 3;
        const bool old_is_better = entry.bound != Bound::kExact && AgeOf(old) == 0 &&
                                   old.Depth() > entry.depth + kDepthLeniency;
        if (old_is_better) return;
        if (entry.move == 0) {
          entry.move = old.Entry().move;
          entry.move_is_forcing = old.Entry().move_is_forcing;
        }
        victim = &slot;
        break;
      }
      constexpr int kPliesPerGeneration = 8;
      const int worth = old.IsEmpty() ? -kNoScore : old.Depth() - kPliesPerGeneration * AgeOf(old);
      if (worth < least_worth) {
        least_worth = worth;
        victim = &slot;
      }
    }
    victim->Save(Contents::Of(key, entry, generation_));
  }

  // How much of the table this search has filled, from a sample.
  int Permille() const;

 private:
  static constexpr int kGenerations = 32;

  struct Contents {
    // From the top: 32 bits of check, 32 of move.
    std::uint64_t head;
    // From the top: 14 unused, 1 forcing, 1 principal, 1 in use, 5 generation, 2 bound, 8 depth, 16
    // evaluation, 16 score.
    std::uint64_t body;

    static Contents Of(HashKey key, const TtEntry& entry, int generation) {
      const std::uint64_t flags = static_cast<unsigned>(entry.move_is_forcing) << 9 |
                                  static_cast<unsigned>(entry.tt_pv) << 8 | 1U << 7 |
                                  generation << 2 | static_cast<int>(entry.bound);
      const std::uint64_t body = flags << 40 | static_cast<std::uint64_t>(entry.depth) << 32 |
                                 std::uint64_t{static_cast<std::uint16_t>(entry.evaluation)} << 16 |
                                 static_cast<std::uint16_t>(entry.score);
      return {std::uint64_t{Check(key, body)} << 32 | entry.move, body};
    }
    static std::uint32_t Check(HashKey key, std::uint64_t body) {
      return static_cast<std::uint32_t>(key ^ body ^ body >> 32);
    }
    bool IsEmpty() const { return body == 0; }
    bool Matches(HashKey key) const { return head >> 32 == Check(key, body) && !IsEmpty(); }
    int Depth() const { return static_cast<std::uint8_t>(body >> 32); }
    int Generation() const { return static_cast<int>(body >> 42) % kGenerations; }
    TtEntry Entry() const {
      return {.found = !IsEmpty(),
              .bound = static_cast<Bound>(body >> 40 & 3),
              .depth = Depth(),
              .move = static_cast<MoveTag>(head),
              .score = static_cast<std::int16_t>(body),
              .evaluation = IsEmpty() ? kNoScore : static_cast<std::int16_t>(body >> 16),
              .tt_pv = (body >> 48 & 1) != 0,
              .move_is_forcing = (body >> 49 & 1) != 0};
    }
  };

  struct Slot {
    std::atomic<std::uint64_t> head;
    std::atomic<std::uint64_t> body;

    Contents Load() const {
      return {head.load(std::memory_order_relaxed), body.load(std::memory_order_relaxed)};
    }
    void Save(Contents contents) {
      head.store(contents.head, std::memory_order_relaxed);
      body.store(contents.body, std::memory_order_relaxed);
    }
  };

  struct alignas(64) Bucket {
    std::array<Slot, 4> slots;
  };

  // The key's high half picks the bucket and its low half goes into the check.
  Bucket& BucketOf(HashKey key) const { return buckets_[(key >> 32) * buckets_.size() >> 32]; }
  // Empty if the key is not there.
  Contents Find(HashKey key) const {
    for (const Slot& slot : BucketOf(key).slots) {
      const Contents contents = slot.Load();
      if (contents.Matches(key)) return contents;
    }
    return {};
  }
  int AgeOf(Contents contents) const {
    return (generation_ - contents.Generation()) & (kGenerations - 1);
  }

  std::span<Bucket> buckets_;
  int generation_ = 0;
};

}  // namespace qiyuan
