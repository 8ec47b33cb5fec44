#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "rules/common/rng.h"
#include "tools/serve/game_review.h"
#include "tools/serve/table.h"
#include "tools/serve/thinker.h"

namespace qiyuan::serve {

// What the engine has been asked about the game, and has found so far.
struct Advice {
  enum class Kind {
    kHint,      // One move, soon.
    kAnalysis,  // The best lines.
    kReview,    // A judgement of each move from this one on.
    kCount,     // Go's dead stones and points.
    kSolve,
    kMate,  // As kSolve, by unbroken threats.
  };

  Kind kind = Kind::kHint;
  NodeId node = kRoot;
  std::string guest = {};  // For a hint or analysis.
  bool done = false;
  absl::Status fault = {};
  std::optional<SearchReport> report = {};
  std::optional<FinalCount> count = {};
  std::optional<Solution> solution = {};
};

// In the order of Advice::Kind.
inline constexpr std::array<const char*, 6> kAdviceKinds = {"hint",  "analysis", "review",
                                                            "count", "solve",    "mate"};

// The mover's chance of winning. It rests on the mover's secrets.
struct Chance {
  Seat mover = 0;
  float win_rate = 0.5F;
};

// What all rooms share.
struct House {
  explicit House(int searches) : slots(searches) {}

  // Refuses one that does not play the game.
  absl::StatusOr<const GuestEngine*> FindGuest(const std::string& name, const GameInfo& game) const;

  SearchSlots slots;
  std::vector<GuestEngine> guests;
  BookCase books;
  std::unique_ptr<Session> equipped;  // It has loaded the user's network, if there is one.
};

// A table with the searches that serve it. Searches are started and their results taken only in
// Advance, so a game that nobody looks at soon costs nothing. One thread at a time may call it.
class Room {
 public:
  Room(TableSetup setup, House& house, std::uint64_t seed)
      : table_(std::move(setup)), house_(house), rng_(seed) {}

  const Table& table() const { return table_; }
  House& house() const { return house_; }
  const std::optional<Advice>& advice() const { return advice_; }
  const std::map<NodeId, Chance>& chances() const { return chances_; }
  const std::map<NodeId, Verdict>& verdicts() const { return verdicts_; }
  // Why the engine cannot move, if it cannot.
  const absl::Status& fault() const { return fault_; }
  // Rises with every change that the browser should show; the second, with those to the tree.
  int version() const { return table_.sitting().revision + news_; }
  int tree_version() const { return table_.sitting().revision + judgements_; }
  bool IsBusy() const { return IsEngineDue() || (advice_ && !advice_->done); }

  void Advance();
  // Unless the change is refused, drops the searches that it has overtaken.
  absl::Status Change(const std::function<absl::Status(Table&)>& change);
  absl::Status OfferDraw();
  // Gives the mover a new draft, of the engine's choosing.
  absl::Status DraftAnew();
  // Replaces any earlier advice.
  absl::Status Ask(Advice advice);
  void DropAdvice();

 private:
  bool IsEngineDue() const { return table_.IsEngineToMove() && fault_.ok(); }
  // Null for our own engine. `role` is a seat, or -1 for advice.
  absl::StatusOr<std::shared_ptr<Guest>> GuestFor(const std::string& name, int role);
  std::optional<std::string> StandInsMove();
  void StartEngineMove();
  void CollectEngineMove();
  void PlayEngineMove(absl::string_view move, Milliseconds spent);
  void StartAdvice();
  void CollectAdvice();
  void ForgetWhatIsGone(int void_deals);

  Table table_;
  House& house_;
  Rng rng_;
  int news_ = 0;
  int judgements_ = 0;
  absl::Status fault_;
  std::map<NodeId, Chance> chances_;
  std::map<NodeId, Verdict> verdicts_;
  std::map<std::pair<std::string, int>, std::shared_ptr<Guest>> guests_;
  std::unique_ptr<Thinker> mover_;
  std::optional<Advice> advice_;
  std::optional<GameReview> review_;
  std::unique_ptr<Thinker> adviser_;
  int adviser_updates_ = 0;
};

}  // namespace qiyuan::serve
