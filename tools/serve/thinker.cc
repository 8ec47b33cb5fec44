#include "tools/serve/thinker.h"

#include "rules/common/status.h"

namespace qiyuan::serve {

bool SearchSlots::Take(bool for_advice) {
  const int kept = for_advice && count_ > 1 ? 1 : 0;
  int free = free_;
  while (free > kept) {
    if (free_.compare_exchange_weak(free, free - 1)) return true;
  }
  return false;
}

std::unique_ptr<Thinker> Thinker::TryStart(SearchSlots& slots, const Game& game,
                                           const Thought& thought) {
  if (!slots.Take(thought.is_advice)) return nullptr;
  return std::make_unique<Thinker>(slots, game, thought);
}

Thinker::Thinker(SearchSlots& slots, const Game& game, const Thought& thought)
    : guest_(thought.guest),
      session_(thought.equipped != nullptr && game.info().Uses("network")
                   ? Session(game.Clone(), *thought.equipped)
                   : Session(game.Clone())) {
  const auto finish = [this, &slots](const absl::StatusOr<SearchReport>& report) {
    slots.GiveBack();
    Note(report, /*done=*/true);
  };
  const auto solved = [this, &slots](const absl::StatusOr<Solution>& solution) {
    slots.GiveBack();
    const std::lock_guard lock(mutex_);
    news_ = {
        {}, solution.ok() ? std::optional(*solution) : std::nullopt, 1, true, solution.status()};
  };
  if (guest_) {
    session_.StartWork(
        game, [=, this, clock = thought.request.clock](const Game& copy, const auto& /*stopped*/) {
          finish(guest_->Think(copy, clock));
        });
  } else if (const absl::Status status = Configure(thought); !status.ok()) {
    finish(status);
  } else if (thought.solve) {
    session_.StartSolving(game, thought.request.clock.per_move, *thought.solve, solved);
  } else {
    session_.Start(
        game, thought.request, [this](const SearchReport& report) { Note(report, /*done=*/false); },
        finish);
  }
}

Thinker::~Thinker() {
  if (guest_ && !news().done) guest_->Dismiss();
}

Thinker::News Thinker::news() const {
  const std::lock_guard lock(mutex_);
  return news_;
}

absl::Status Thinker::Configure(const Thought& thought) {
  // The table is made anew for each search, so a short one gets a small table.
  const auto time = thought.request.clock.per_move;
  const bool brief = thought.level < kFullStrength || (time && *time <= Milliseconds(1000));
  QIYUAN_RETURN_IF_ERROR(session_.SetOption("hash", brief ? "16" : "64"));
  QIYUAN_RETURN_IF_ERROR(session_.SetOption("level", absl::StrCat(thought.level)));
  return session_.SetOption("seed", absl::StrCat(thought.seed % 1'000'000'000));
}

void Thinker::Note(const absl::StatusOr<SearchReport>& report, bool done) {
  const std::lock_guard lock(mutex_);
  if (report.ok()) news_.report = *report;
  news_.status = report.status();
  news_.done = done;
  ++news_.updates;
}

}  // namespace qiyuan::serve
