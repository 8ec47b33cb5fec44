#include "tools/serve/room.h"

#include <algorithm>
#include <utility>

#include "rules/common/status.h"
#include "rules/common/text.h"
#include "tools/match/referee.h"

namespace qiyuan::serve {
namespace {

// Quicker moves are held back, so that a person can follow several engines.
constexpr Milliseconds kShortestShownMove{400};

Thought ThoughtFor(const Advice& advice) {
  using enum Advice::Kind;
  const bool is_brief = advice.kind == kHint || advice.kind == kReview;
  const int time = advice.kind == kReview ? 200
                   : advice.kind == kHint ? 700
                   : advice.guest.empty() ? 30'000
                                          : 3000;
  Thought thought = {
      .request = {.clock = {.per_move = Milliseconds(time)}, .limits = {.lines = is_brief ? 0 : 3}},
      .is_advice = true};
  thought.request.limits.forecast = {
      .ends_by_agreement = true,
      .ownership = is_brief ? OwnershipDetail::kNone : OwnershipDetail::kOfRoot};
  if (advice.kind == kSolve || advice.kind == kMate)
    thought.solve = {.threats_only = advice.kind == kMate};
  return thought;
}

// Null if it was not searched, as a deployment is not.
const ReportedLine* ValuedLine(const std::optional<SearchReport>& report) {
  return report && report->nodes > 0 && !report->lines.empty() ? &report->lines.front() : nullptr;
}

}  // namespace

absl::StatusOr<const GuestEngine*> House::FindGuest(const std::string& name,
                                                    const GameInfo& game) const {
  for (const GuestEngine& guest : guests) {
    if (guest.settings.name == name && guest.Plays(game)) return &guest;
  }
  return BadInput("the server was started without an engine ", Quoted(name), " for this game");
}

void Room::Advance() {
  const int void_deals = table_.sitting().void_deals;
  table_.CallFlag();
  if (mover_) CollectEngineMove();
  ForgetWhatIsGone(void_deals);
  if (!mover_ && IsEngineDue()) StartEngineMove();
  if (adviser_) CollectAdvice();
  if (!adviser_ && advice_ && !advice_->done) StartAdvice();
}

absl::Status Room::Change(const std::function<absl::Status(Table&)>& change) {
  table_.CallFlag();
  const Sitting before = table_.sitting();
  QIYUAN_RETURN_IF_ERROR(change(table_));
  fault_ = absl::OkStatus();
  if (table_.head() != before.head || !table_.IsEngineToMove()) mover_.reset();
  if (table_.head() != before.head && advice_ && advice_->kind == Advice::Kind::kReview)
    DropAdvice();
  if (table_.viewer() != before.viewer) DropAdvice();
  ForgetWhatIsGone(before.void_deals);
  return absl::OkStatus();
}

void Room::ForgetWhatIsGone(int void_deals) {
  const bool is_new_deal = table_.sitting().void_deals != void_deals;
  const auto is_gone = [&](const auto& noted) {
    return is_new_deal || !table_.tree().Has(noted.first);
  };
  std::erase_if(chances_, is_gone);
  std::erase_if(verdicts_, is_gone);
  if (advice_ && (is_new_deal || !table_.tree().Has(advice_->node) || table_.sitting().is_veiled))
    DropAdvice();
}

absl::Status Room::OfferDraw() {
  std::map<Seat, float> latest;
  for (const NodeId node : table_.tree().PathTo(table_.head())) {
    if (chances_.contains(node)) latest[chances_.at(node).mover] = chances_.at(node).win_rate;
  }
  return Change([&](Table& table) { return table.OfferDraw(latest); });
}

absl::Status Room::DraftAnew() {
  QIYUAN_RETURN_IF_ERROR(table_.CheckMayMove(table_.head(), table_.game()));
  Session session(table_.game().Clone());
  QIYUAN_RETURN_IF_ERROR(session.Configure({.hash_megabytes = 1, .seed = rng_.Next()}));
  QIYUAN_ASSIGN_OR_RETURN(const SearchReport report, session.Search({.limits = {.nodes = 1}}));
  return table_.SetDraft(report.move());
}

absl::Status Room::Ask(Advice advice) {
  const std::unique_ptr<Game> game = table_.tree().GameAt(advice.node);
  if (!table_.MayKnowSecretsOf(advice.kind == Advice::Kind::kReview ? table_.viewer()
                                                                    : game->ToMove()))
    return absl::PermissionDeniedError("advice on another seat's turn would tell its secrets");
  if (advice.kind == Advice::Kind::kCount) {
    QIYUAN_ASSIGN_OR_RETURN(advice.count, CountFinalPosition(*game));
    advice.done = true;
  } else if (advice.kind != Advice::Kind::kReview && game->Result().finished) {
    return NotNow("the game is over");
  }
  if (advice.kind > Advice::Kind::kAnalysis) advice.guest.clear();
  QIYUAN_RETURN_IF_ERROR(GuestFor(advice.guest, -1).status());
  DropAdvice();
  if (advice.kind == Advice::Kind::kReview) {
    review_.emplace(table_, advice.node);
    std::erase_if(verdicts_, [&](const auto& judged) {
      return table_.MayKnowSecretsOf(table_.tree()[judged.first].move.seat);
    });
    ++judgements_;
    advice.node = review_->node();
    advice.done = review_->IsDone();
  }
  advice_ = std::move(advice);
  return absl::OkStatus();
}

void Room::DropAdvice() {
  adviser_.reset();
  advice_.reset();
  review_.reset();
  ++news_;
}

absl::StatusOr<std::shared_ptr<Guest>> Room::GuestFor(const std::string& name, int role) {
  if (name.empty()) return nullptr;
  QIYUAN_ASSIGN_OR_RETURN(const GuestEngine* engine, house_.FindGuest(name, table_.game().info()));
  std::shared_ptr<Guest>& guest = guests_[{name, role}];
  if (!guest || guest->IsDismissed()) guest = std::make_shared<Guest>(engine->settings);
  return guest;
}

// It skips its turns where the rules allow that, and otherwise moves at random without winning.
std::optional<std::string> Room::StandInsMove() {
  const Game& game = table_.game();
  std::vector<std::string> moves = game.LegalMoves();
  rng_.Shuffle(moves);
  moves.insert(moves.begin(), kSkippedTurn);
  for (const std::string& move : moves) {
    const std::unique_ptr<Game> tried = game.Clone();
    if (tried->Play(move).ok() && !tried->Result().WonBy(game.ToMove())) return move;
  }
  return std::nullopt;
}

void Room::StartEngineMove() {
  const Game& game = table_.game();
  const Occupant& occupant = table_.seats()[game.ToMove()];
  if (const auto move = occupant.has_resigned ? StandInsMove() : std::nullopt)
    return PlayEngineMove(*move, Milliseconds(0));
  if (occupant.guest.empty() && ShouldPassInReply(game))
    return PlayEngineMove("pass", Milliseconds(0));
  const auto guest = GuestFor(occupant.guest, game.ToMove());
  fault_ = guest.status();
  if (guest.ok()) {
    mover_ = Thinker::TryStart(house_.slots, game,
                               {.request = {.clock = table_.clock().ForEngine(game.ToMove()),
                                            .limits = {.forecast = {.ends_by_agreement = true}}},
                                .level = occupant.level,
                                .seed = rng_.Next(),
                                .guest = *guest,
                                .equipped = house_.equipped.get()});
    if (!mover_) return;
    table_.StartEngineClock();
  }
  ++news_;
}

void Room::CollectEngineMove() {
  const Thinker::News news = mover_->news();
  const Milliseconds pause = std::min(kShortestShownMove, table_.clock().pace().engine_move);
  if (!news.done || Instant::clock::now() < mover_->started() + pause) return;
  mover_.reset();
  ++news_;
  fault_ = news.status;
  if (!fault_.ok()) return;
  const Seat mover = table_.game().ToMove();
  if (news.report->lines.empty()) return table_.ResignFor(mover);
  if (const ReportedLine* line = ValuedLine(news.report);
      line != nullptr && table_.seats()[mover].guest.empty())
    chances_[table_.head()] = {mover, line->win_rate};
  PlayEngineMove(news.report->move(), news.report->time);
}

void Room::PlayEngineMove(absl::string_view move, Milliseconds spent) {
  // The cause could quote a secret move.
  if (!table_.PlayForEngine(move, spent).ok()) fault_ = absl::InternalError("an illegal move");
  ++news_;
}

void Room::StartAdvice() {
  Thought thought = ThoughtFor(*advice_);
  thought.seed = rng_.Next();
  thought.equipped = house_.equipped.get();
  thought.guest = GuestFor(advice_->guest, -1).value_or(nullptr);
  if (review_) thought.request.limits.only_moves = review_->OnlyMoves();
  adviser_updates_ = 0;
  adviser_ = Thinker::TryStart(house_.slots, *table_.tree().GameAt(advice_->node), thought);
}

void Room::CollectAdvice() {
  const Thinker::News news = adviser_->news();
  if (std::exchange(adviser_updates_, news.updates) == news.updates) return;
  ++news_;
  const ReportedLine* line = ValuedLine(news.report);
  if (line != nullptr && advice_->guest.empty() && (!review_ || review_->OnlyMoves().empty()))
    chances_[advice_->node] = {table_.tree().GameAt(advice_->node)->ToMove(), line->win_rate};
  if (news.done) adviser_.reset();
  if (!review_) {
    advice_->report = news.report;
    advice_->solution = news.solution;
    advice_->fault = news.status;
    advice_->done = news.done;
  } else if (news.done) {
    const std::size_t judged = verdicts_.size();
    review_->Take(line, verdicts_);
    judgements_ += verdicts_.size() != judged;
    advice_->node = review_->node();
    advice_->done = review_->IsDone();
  }
}

}  // namespace qiyuan::serve
