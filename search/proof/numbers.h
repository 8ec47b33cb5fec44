#pragma once

#include <cstdint>

#include "search/proof/knowledge.h"

namespace qiyuan {

inline constexpr int kAnyLength = 0x7FFF;

struct ProofGoal {
  static constexpr int kAllMoves = 1000;

  Seat attacker = 0;      // With its allies, against all the others.
  int level = kAllMoves;  // The threats to which the attacker is held.
  int most_plies = kAnyLength;
};

// Estimates of how many leaves would have to be solved to prove the attacker's win, or refute it.
struct ProofNumbers {
  static constexpr std::uint32_t kNever = 1U << 31;
  static constexpr std::uint32_t kLeaf = 2;
  static constexpr std::int16_t kAnyPath = 0x7FFF;

  static constexpr ProofNumbers Proved(int plies, Resources needed) {
    return {0, kNever, needed, static_cast<std::int16_t>(plies)};
  }
  static constexpr ProofNumbers Refuted(Resources allowed, int within = kAnyLength,
                                        int relied_on = kAnyPath) {
    return {kNever, 0, allowed, static_cast<std::int16_t>(within),
            static_cast<std::int16_t>(relied_on)};
  }

  bool IsProved() const { return proof == 0; }
  bool IsRefuted() const { return refutation == 0; }
  bool IsSettled() const { return IsProved() || IsRefuted(); }

  std::uint32_t proof = kLeaf;
  std::uint32_t refutation = kLeaf;

  // The rest mean something once it is settled.
  Resources resources = 0;
  // The length of the win; or the length within which there is none.
  std::int16_t plies = 0;
  // The earliest ply of the path that a refutation relies on coming back to.
  std::int16_t relied_on = kAnyPath;
};

}  // namespace qiyuan
