#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "rules/common/rng.h"
#include "tools/serve/table.h"
#include "tools/serve/thinker.h"

namespace qiyuan::serve {

// What the engine has been asked about the game, and has found so far.
struct Advice {
  enum class Kind {
    kHint,      // One move, soon.
    kAnalysis,  // The best lines.
    kReview,    // A win rate for each ply from this one on.
    kCount,     // Go's dead stones and points.
  };

  Kind kind = Kind::kHint;
  int ply = 0;
  bool done = false;
  std::optional<SearchReport> report = {};
  std::optional<FinalCount> count = {};
};

// In the order of Advice::Kind.
inline constexpr std::array<const char*, 4> kAdviceKinds = {"hint", "analysis", "review", "count"};

// A table with the searches that serve it. Searches are started and their results taken only in
// Advance, so a game that nobody looks at soon costs nothing. One thread at a time may call it.
class Room {
 public:
  Room(TableSetup setup, SearchSlots& slots, std::uint64_t seed);

  const Table& table() const { return table_; }
  const std::optional<Advice>& advice() const { return advice_; }
  // Why the engine cannot move, if it cannot.
  const absl::Status& fault() const { return fault_; }
  // Rises with every change that the browser should show.
  int version() const { return version_; }
  bool IsBusy() const { return IsEngineDue() || (advice_ && !advice_->done); }

  void Advance();
  // Unless the change is refused, drops the searches that it has overtaken.
  absl::Status Change(const std::function<absl::Status(Table&)>& change);
  // Replaces any earlier advice.
  absl::Status Ask(Advice::Kind kind, int ply);
  void DropAdvice();

 private:
  bool IsEngineDue() const { return table_.IsEngineToMove() && fault_.ok(); }
  void StartEngineMove();
  void CollectEngineMove();
  void PlayEngineMove(absl::string_view move, Milliseconds spent);
  void StartAdvice();
  void CollectAdvice();
  // Moves the review on to the first ply from `ply` that the viewer may know about.
  void ReviewFrom(int ply);

  Table table_;
  SearchSlots& slots_;
  Rng rng_;
  int version_ = 1;
  absl::Status fault_;
  std::unique_ptr<Thinker> mover_;
  std::optional<Advice> advice_;
  std::unique_ptr<Thinker> adviser_;
  int adviser_updates_ = 0;
};

}  // namespace qiyuan::serve
