// The members of Tuning by name, for the option `tuning` and for tuning by games.

#pragma once

#include <span>
#include <variant>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "search/alpha_beta/knowledge.h"
#include "search/knowledge.h"
#include "search/mcts/knowledge.h"

namespace qiyuan {

struct Tunable {
  // The hook without which it does nothing.
  enum class Needs {
    kNothing,
    kNullMove,
    kForcingMoves,
    kChecks,
    kSee,
    kHistory,
    kErrors,
    kCorrectionKeys,
    kRave
  };

  double ValueIn(const Tuning& tuning) const;
  bool IsWhole() const;
  Searcher searcher() const;

  const char* name;
  std::variant<int Tuning::AlphaBeta::*, float Tuning::AlphaBeta::*, int Tuning::Mcts::*,
               float Tuning::Mcts::*, int Tuning::Network::*, float Tuning::Network::*,
               int Tuning::Rollouts::*, float Tuning::Rollouts::*>
      member;
  double min;
  double max;
  Needs needs = Needs::kNothing;
};

std::span<const Tunable> AllTunables();

// `tuning` with the changes in `text`, such as "lmr_factor=0.5,nmp_eval_divisor=250".
absl::StatusOr<Tuning> Retuned(Tuning tuning, absl::string_view text);

template <Knowledge K>
constexpr bool Meets(Tunable::Needs needs) {
  constexpr bool kMet[] = {true,      HasNullMove<K>, HasForcingMoves<K>, HasChecks<K>,
                           HasSee<K>, HasHistory<K>,  HasMultiProbCut<K>, HasCorrectionKeys<K>,
                           HasRave<K>};
  return kMet[static_cast<int>(needs)];
}

}  // namespace qiyuan
