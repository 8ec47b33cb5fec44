#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>

#include "rules/common/hashing.h"
#include "search/memory.h"
#include "search/proof/numbers.h"

namespace qiyuan {

// Buckets of keyed words, shared by all threads without locks: a slot torn by a race reads as
// another key's. A word's low byte is the logarithm of the nodes that it cost, and is never 0. A
// full bucket gives up its cheapest word.
template <int kSlots>
class ProofBuckets {
 public:
  explicit ProofBuckets(std::span<std::byte> memory) : buckets_(ArrayIn<Bucket>(memory)) {}

  void Prefetch(HashKey key) const {
    constexpr int kSlotsInCacheLine = 4;
    for (int slot = 0; slot < std::min(kSlots, 2 * kSlotsInCacheLine); slot += kSlotsInCacheLine)
      __builtin_prefetch(&BucketOf(key)[slot]);
  }

  void ForEach(HashKey key, auto visit) const {
    for (const Slot& slot : BucketOf(key)) {
      const std::uint64_t word = slot.word.load(std::memory_order_relaxed);
      if (word == 0) break;
      if ((slot.check.load(std::memory_order_relaxed) ^ word) == key) visit(word >> 8);
    }
  }

  // `data` has 56 bits. It takes the place of the key's first data for which `replaces` holds.
  void Store(HashKey key, std::uint64_t data, std::uint64_t nodes, auto replaces) {
    int cost = 1 + static_cast<int>(std::bit_width(nodes));
    Slot* victim = nullptr;
    int least_cost = 256;
    for (Slot& slot : BucketOf(key)) {
      const std::uint64_t word = slot.word.load(std::memory_order_relaxed);
      const int old_cost = static_cast<std::uint8_t>(word);
      const bool is_same = (slot.check.load(std::memory_order_relaxed) ^ word) == key;
      if (word == 0 || (is_same && replaces(word >> 8))) {
        victim = &slot;
        cost = std::max(cost, old_cost);
        break;
      }
      if (old_cost < least_cost) {
        least_cost = old_cost;
        victim = &slot;
      }
    }
    const std::uint64_t word = data << 8 | cost;
    victim->word.store(word, std::memory_order_relaxed);
    victim->check.store(key ^ word, std::memory_order_relaxed);
  }

 private:
  struct Slot {
    std::atomic<std::uint64_t> check;
    std::atomic<std::uint64_t> word;
  };
  using Bucket = std::array<Slot, kSlots>;

  Bucket& BucketOf(HashKey key) const { return buckets_[(key >> 32) * buckets_.size() >> 32]; }

  std::span<Bucket> buckets_;
};

// Settled states, by their board alone, so that a result for one hand can answer for others.
template <typename Dominance>
class ResultTable {
 public:
  // `memory` starts as zeroes.
  explicit ResultTable(std::span<std::byte> memory) : buckets_(memory) {}

  void Prefetch(HashKey key) const { buckets_.Prefetch(key); }

  // The shortest known win within `plies`, or a refutation of all such.
  std::optional<ProofNumbers> Find(HashKey key, Resources held, int plies) const {
    std::optional<ProofNumbers> found;
    buckets_.ForEach(key, [&](std::uint64_t data) {
      const ProofNumbers known = Unpack(data);
      if (Answers(known, held, plies) && (!found || known.plies < found->plies)) found = known;
    });
    return found;
  }

  void Store(HashKey key, ProofNumbers result, std::uint64_t nodes) {
    const std::uint64_t data =
        std::uint64_t{result.resources} << 16 | result.plies << 1 | result.IsProved();
    buckets_.Store(key, data, nodes, [&](std::uint64_t old_data) {
      const ProofNumbers old = Unpack(old_data);
      return old.IsProved() == result.IsProved() && Answers(result, old.resources, old.plies);
    });
  }

  // A refutation that relies on its path is kept by a key of the whole path.
  std::optional<ProofNumbers> FindOnPath(HashKey key, Resources held, int plies) const {
    std::optional<ProofNumbers> found;
    buckets_.ForEach(key, [&](std::uint64_t data) {
      const int within = static_cast<std::uint16_t>(data);
      if (within >= plies)
        found = ProofNumbers::Refuted(held, within, static_cast<int>(data >> 16) - 1);
    });
    return found;
  }
  void StoreOnPath(HashKey key, ProofNumbers result, std::uint64_t nodes) {
    const int data = (result.relied_on + 1) << 16 | result.plies;
    buckets_.Store(key, data, nodes, [](std::uint64_t /*old*/) { return true; });
  }

 private:
  static ProofNumbers Unpack(std::uint64_t data) {
    const auto resources = static_cast<Resources>(data >> 16);
    const int plies = static_cast<std::uint16_t>(data) >> 1;
    return data % 2 == 1 ? ProofNumbers::Proved(plies, resources)
                         : ProofNumbers::Refuted(resources, plies);
  }
  static bool Answers(ProofNumbers known, Resources held, int plies) {
    return known.IsProved() ? known.plies <= plies && Dominance::Covers(held, known.resources)
                            : known.plies >= plies && Dominance::Covers(known.resources, held);
  }

  ProofBuckets<16> buckets_;
};

// The numbers of states that are not settled.
class EstimateTable {
 public:
  static constexpr std::uint32_t kLargest = (1 << 27) - 1;

  struct Estimate {
    std::uint32_t proof;
    std::uint32_t refutation;
    bool refuted_on_some_path = false;
  };

  // `memory` starts as zeroes.
  explicit EstimateTable(std::span<std::byte> memory) : buckets_(memory) {}

  void Prefetch(HashKey key) const { buckets_.Prefetch(key); }

  std::optional<Estimate> Find(HashKey key) const {
    std::optional<Estimate> found;
    buckets_.ForEach(key, [&](std::uint64_t data) {
      found = {static_cast<std::uint32_t>(data >> 28),
               static_cast<std::uint32_t>(data >> 1) & kLargest, data % 2 == 1};
    });
    return found;
  }

  void Store(HashKey key, Estimate estimate, std::uint64_t nodes) {
    if (const auto old = Find(key)) estimate.refuted_on_some_path |= old->refuted_on_some_path;
    const std::uint64_t data = std::uint64_t{estimate.proof} << 28 | estimate.refutation << 1 |
                               estimate.refuted_on_some_path;
    buckets_.Store(key, data, nodes, [](std::uint64_t /*old*/) { return true; });
  }

 private:
  ProofBuckets<4> buckets_;
};

}  // namespace qiyuan
