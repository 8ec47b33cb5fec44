#include "tools/serve/table.h"

#include <algorithm>
#include <utility>

#include "rules/common/status.h"

namespace qiyuan::serve {
namespace {

absl::Status NotNow(absl::string_view cause) { return absl::FailedPreconditionError(cause); }

bool IsPerson(const Occupant& occupant) { return !occupant.is_engine; }

}  // namespace

Table::Table(TableSetup setup)
    : game_(std::move(setup.game)),
      seats_(std::move(setup.seats)),
      clock_(setup.pace, game_->Seats()),
      ending_(std::move(setup.ending)),
      comments_(std::move(setup.comments)) {
  seats_.resize(game_->Seats());
  if (HasPerson()) viewer_ = std::find_if(seats_.begin(), seats_.end(), IsPerson) - seats_.begin();
  if (!ending_) BeginTurn();
}

std::unique_ptr<Game> Table::GameAt(int ply) const {
  std::unique_ptr<Game> game = game_->Clone();
  while (game->Plies() > ply) game->Undo();
  return game;
}

Seat Table::MoverAt(int ply) const {
  return ply < game_->Plies() ? game_->MoverAt(ply) : game_->ToMove();
}

absl::Status Table::CheckPersonMayMove(int ply) const {
  if (ply == game_->Plies()) {
    if (ending_) return NotNow("the game is over");
  } else if (HasEngine() || clock_.IsSet()) {
    return NotNow("that position is past");
  }
  const Seat mover = MoverAt(ply);
  if (seats_[mover].is_engine || !MayKnowSecretsOf(mover)) return NotNow("it is not your turn");
  return absl::OkStatus();
}

absl::Status Table::CheckMayView(Seat seat) const {
  if (!game_->HasSecrets() || ending_ || !HasPerson() || !seats_[seat].is_engine) {
    return absl::OkStatus();
  }
  return absl::PermissionDeniedError("an engine keeps its secrets until the game is over");
}

absl::Status Table::CheckMayUndo() const {
  if (!LastPlyOfPerson()) return NotNow("there is no move to take back");
  if (ending_ && game_->HasSecrets()) return NotNow("the end of the game has opened its secrets");
  return absl::OkStatus();
}

absl::Status Table::PlayForPerson(int ply, absl::string_view move) {
  QIYUAN_RETURN_IF_ERROR(CheckPersonMayMove(ply));
  std::unique_ptr<Game> after = GameAt(ply);
  QIYUAN_RETURN_IF_ERROR(after->Play(move));
  if (ply < game_->Plies()) TakeBackTo(ply);
  clock_.Press(game_->ToMove(), std::nullopt);
  game_ = std::move(after);
  BeginTurn();
  return absl::OkStatus();
}

absl::Status Table::PlayForEngine(absl::string_view move, Milliseconds spent) {
  const Seat mover = game_->ToMove();
  QIYUAN_RETURN_IF_ERROR(game_->Play(move));
  clock_.Press(mover, spent);
  BeginTurn();
  return absl::OkStatus();
}

absl::Status Table::Undo() {
  QIYUAN_RETURN_IF_ERROR(CheckMayUndo());
  TakeBackTo(*LastPlyOfPerson());
  BeginTurn();
  return absl::OkStatus();
}

absl::Status Table::Resign() {
  QIYUAN_RETURN_IF_ERROR(CheckPersonPlays());
  const Seat mover = game_->ToMove();
  EndInLossFor(!IsEngineToMove() && MayKnowSecretsOf(mover) ? mover : viewer_, kByResignation);
  return absl::OkStatus();
}

absl::Status Table::OfferDraw() {
  QIYUAN_RETURN_IF_ERROR(CheckPersonPlays());
  for (Seat seat = 0; seat < game_->Seats(); ++seat) {
    if (!seats_[seat].is_engine || game_->Allied(seat, viewer_)) continue;
    if (!WouldDraw(seat)) return NotNow("the engine declines the draw");
  }
  End({{}, "agreement"});
  return absl::OkStatus();
}

absl::Status Table::View(Seat seat) {
  QIYUAN_RETURN_IF_ERROR(CheckMayView(seat));
  // The viewer of an open game stays a person, for whom it may resign.
  if (game_->HasSecrets()) viewer_ = seat;
  return absl::OkStatus();
}

bool Table::CallFlag() {
  if (ending_ || IsEngineToMove() || !clock_.HasFlagFallen()) return false;
  EndInLossFor(game_->ToMove(), kByTime);
  return true;
}

bool Table::HasEngine() const { return !std::all_of(seats_.begin(), seats_.end(), IsPerson); }

bool Table::HasPerson() const { return std::any_of(seats_.begin(), seats_.end(), IsPerson); }

std::optional<int> Table::LastPlyOfPerson() const {
  for (int ply = game_->Plies() - 1; ply >= 0; --ply) {
    if (IsPerson(seats_[game_->MoverAt(ply)])) return ply;
  }
  return std::nullopt;
}

bool Table::WouldDraw(Seat engine) const {
  // Early on it must be losing; once half a usual game is played, level will do.
  const bool late = 2 * game_->Plies() >= game_->info().typical_moves * game_->Seats();
  const float enough = late ? 0.55F : 0.3F;
  const auto latest = std::find_if(win_rates_.rbegin(), win_rates_.rend(), [&](const auto& noted) {
    return MoverAt(noted.first) == engine;
  });
  return latest != win_rates_.rend() && latest->second <= enough;
}

absl::Status Table::CheckPersonPlays() const {
  if (ending_) return NotNow("the game is over");
  return HasPerson() ? absl::OkStatus() : NotNow("only engines are playing");
}

void Table::TakeBackTo(int ply) {
  while (game_->Plies() > ply) {
    game_->Undo();
    clock_.TakeBack();
  }
  comments_.erase(comments_.upper_bound(ply), comments_.end());
  win_rates_.erase(win_rates_.upper_bound(ply), win_rates_.end());
  ending_.reset();
  final_count_.reset();
}

void Table::BeginTurn() {
  if (game_->Result().finished) return EndByRules();
  if (IsEngineToMove()) return;
  const Seat mover = game_->ToMove();
  clock_.Start(mover);
  // People who see the same need not hand the screen over.
  if (game_->HasSecrets() && game_->ViewText(mover) == game_->ViewText(viewer_)) viewer_ = mover;
}

void Table::EndByRules() {
  if (auto count = CountFinalPosition(*game_); count.ok()) {
    final_count_ = *std::move(count);
    if (final_count_->lead == 0) return End({{}, "equal points"});
    return End({{final_count_->lead > 0 ? 0 : 1}, "more points"});
  }
  Ending ending = {{}, game_->Result().reason};
  for (Seat seat = 0; seat < game_->Seats(); ++seat) {
    if (game_->Result().WonBy(seat)) ending.winners.push_back(seat);
  }
  End(std::move(ending));
}

void Table::End(Ending ending) {
  clock_.Stop();
  ending_ = std::move(ending);
}

void Table::EndInLossFor(Seat loser, std::string reason) {
  Ending ending = {{}, std::move(reason)};
  for (Seat seat = 0; seat < game_->Seats(); ++seat) {
    if (!game_->Allied(seat, loser)) ending.winners.push_back(seat);
  }
  End(std::move(ending));
}

}  // namespace qiyuan::serve
