#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>

#include "rules/common/hashing.h"
#include "search/memory.h"

namespace qiyuan {

// Estimates of how many leaves would have to be solved to prove the attacker's win, or refute it.
struct ProofNumbers {
  static constexpr std::uint32_t kNever = 1U << 31;
  static constexpr std::int16_t kAnyPath = 0x7FFF;

  static constexpr ProofNumbers Proved(int plies) {
    return {0, kNever, static_cast<std::int16_t>(plies)};
  }
  static constexpr ProofNumbers Refuted(int relied_on = kAnyPath) {
    return {kNever, 0, static_cast<std::int16_t>(relied_on)};
  }

  bool IsProved() const { return proof == 0; }
  bool IsRefuted() const { return refutation == 0; }
  bool IsSettled() const { return IsProved() || IsRefuted(); }

  std::uint32_t proof = 1;
  std::uint32_t refutation = 1;
  // If proved, the length of the win. If refuted, the earliest ply of the path that the refutation
  // relies on coming back to.
  std::int16_t ply = 0;
};

// Proof numbers by state, for one thread. States with one key and different resources lie in one
// run of slots, so that a result for one can answer for the others.
class ProofTable {
 public:
  struct Found {
    ProofNumbers numbers;
    bool refuted_on_some_path = false;
  };

  // `memory` starts as zeroes.
  explicit ProofTable(std::span<std::byte> memory) : slots_(ArrayIn<Slot>(memory)) {}

  // covers(a, b) says that resources a are at least as good for the attacker as b.
  Found Find(HashKey key, std::uint32_t resources, const auto& covers) const {
    Found found;
    for (const Slot& slot : RunOf(key)) {
      if (slot.effort == 0) break;
      if (slot.key != key) continue;
      const ProofNumbers numbers{slot.proof, slot.refutation, slot.ply};
      if (slot.resources == resources) {
        found = {numbers, slot.refuted_on_some_path};
        if (numbers.IsSettled()) break;
      } else if (numbers.IsProved() ? covers(resources, slot.resources)
                                    : numbers.IsRefuted() && covers(slot.resources, resources)) {
        return {numbers};
      }
    }
    return found;
  }

  // A full run gives up the slot that took the fewest `nodes` to fill.
  void Store(HashKey key, std::uint32_t resources, Found found, std::uint64_t nodes) {
    const std::span<Slot> run = RunOf(key);
    Slot* victim = run.data();
    auto effort = static_cast<std::uint8_t>(1 + std::bit_width(nodes));
    for (Slot& slot : run) {
      if (slot.effort == 0 || (slot.key == key && slot.resources == resources)) {
        victim = &slot;
        effort = std::max(effort, slot.effort);
        found.refuted_on_some_path |= slot.refuted_on_some_path;
        break;
      }
      if (slot.effort < victim->effort) victim = &slot;
    }
    const auto [proof, refutation, ply] = found.numbers;
    *victim = {key, resources, proof, refutation, ply, effort, found.refuted_on_some_path};
  }

  void Prefetch(HashKey key) const { __builtin_prefetch(RunOf(key).data()); }

 private:
  static constexpr std::size_t kRun = 16;

  struct Slot {
    HashKey key;
    std::uint32_t resources;
    std::uint32_t proof;
    std::uint32_t refutation;
    std::int16_t ply;
    std::uint8_t effort;  // 0 in a free slot.
    bool refuted_on_some_path;
  };

  std::span<Slot> RunOf(HashKey key) const {
    return slots_.subspan((key >> 32) * (slots_.size() - kRun) >> 32, kRun);
  }

  std::span<Slot> slots_;
};

}  // namespace qiyuan
