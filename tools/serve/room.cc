#include "tools/serve/room.h"

#include <algorithm>
#include <utility>

#include "rules/common/status.h"

namespace qiyuan::serve {
namespace {

// Quicker moves are held back, so that a person can follow several engines.
constexpr Milliseconds kShortestShownMove{400};

SearchRequest AdviceRequest(Advice::Kind kind) {
  if (kind == Advice::Kind::kAnalysis) {
    return {.clock = {.per_move = Milliseconds(30'000)}, .limits = {.lines = 3}};
  }
  return {.clock = {.per_move = Milliseconds(kind == Advice::Kind::kHint ? 700 : 200)}};
}

}  // namespace

Room::Room(TableSetup setup, SearchSlots& slots, std::uint64_t seed)
    : table_(std::move(setup)), slots_(slots), rng_(seed) {}

void Room::Advance() {
  if (table_.CallFlag()) ++version_;
  if (mover_) CollectEngineMove();
  if (!mover_ && IsEngineDue()) StartEngineMove();
  if (adviser_) CollectAdvice();
  if (!adviser_ && advice_ && !advice_->done) StartAdvice();
}

absl::Status Room::Change(const std::function<absl::Status(Table&)>& change) {
  if (table_.CallFlag()) ++version_;
  QIYUAN_RETURN_IF_ERROR(change(table_));
  mover_.reset();
  fault_ = absl::OkStatus();
  DropAdvice();
  return absl::OkStatus();
}

absl::Status Room::Ask(Advice::Kind kind, int ply) {
  const std::unique_ptr<Game> game = table_.GameAt(ply);
  Advice advice = {.kind = kind, .ply = ply};
  if (kind == Advice::Kind::kCount) {
    QIYUAN_ASSIGN_OR_RETURN(advice.count, CountFinalPosition(*game));
    advice.done = true;
  } else if (kind != Advice::Kind::kReview) {
    if (game->Result().finished) return absl::FailedPreconditionError("the game is over");
    if (!table_.MayKnowSecretsOf(game->ToMove())) {
      return absl::PermissionDeniedError("advice on another seat's turn would tell its secrets");
    }
  }
  DropAdvice();
  advice_ = std::move(advice);
  if (kind == Advice::Kind::kReview) ReviewFrom(ply);
  return absl::OkStatus();
}

void Room::DropAdvice() {
  adviser_.reset();
  advice_.reset();
  ++version_;
}

void Room::StartEngineMove() {
  const Game& game = table_.game();
  if (ShouldPassInReply(game)) return PlayEngineMove("pass", Milliseconds(0));
  const Seat seat = game.ToMove();
  mover_ = Thinker::TryStart(slots_, game,
                             {.request = {.clock = table_.clock().ForEngine(seat)},
                              .level = table_.seats()[seat].level,
                              .seed = rng_.Next()});
  if (!mover_) return;
  table_.StartEngineClock();
  ++version_;
}

void Room::CollectEngineMove() {
  const Thinker::News news = mover_->news();
  const Milliseconds pause = std::min(kShortestShownMove, table_.clock().pace().engine_move);
  if (!news.done || Instant::clock::now() < mover_->started() + pause) return;
  mover_.reset();
  if (!news.status.ok()) {
    fault_ = news.status;
    ++version_;
    return;
  }
  // A move that was not searched, such as a deployment, comes with no real win rate.
  if (news.report->nodes > 0) {
    table_.NoteWinRate(table_.game().Plies(), news.report->lines.front().win_rate);
  }
  PlayEngineMove(news.report->move(), news.report->time);
}

void Room::PlayEngineMove(absl::string_view move, Milliseconds spent) {
  // The cause could quote a secret move.
  if (!table_.PlayForEngine(move, spent).ok()) fault_ = absl::InternalError("an illegal move");
  ++version_;
}

void Room::StartAdvice() {
  adviser_updates_ = 0;
  adviser_ = Thinker::TryStart(
      slots_, *table_.GameAt(advice_->ply),
      {.request = AdviceRequest(advice_->kind), .seed = rng_.Next(), .is_advice = true});
}

void Room::CollectAdvice() {
  const Thinker::News news = adviser_->news();
  if (std::exchange(adviser_updates_, news.updates) == news.updates) return;
  ++version_;
  if (news.report && news.report->nodes > 0) {
    table_.NoteWinRate(advice_->ply, news.report->lines.front().win_rate);
  }
  if (news.done) adviser_.reset();
  if (advice_->kind != Advice::Kind::kReview) {
    advice_->report = news.report;
    advice_->done = news.done;
  } else if (news.done) {
    ReviewFrom(advice_->ply + 1);
  }
}

void Room::ReviewFrom(int ply) {
  const Game& game = table_.game();
  while (ply < game.Plies() && !table_.MayKnowSecretsOf(game.MoverAt(ply))) ++ply;
  advice_->ply = std::min(ply, game.Plies());
  advice_->done = ply >= game.Plies();
}

}  // namespace qiyuan::serve
