#include "tools/serve/table.h"

#include <algorithm>
#include <bit>
#include <set>
#include <utility>

#include "absl/time/clock.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "tools/match/sides.h"

namespace qiyuan::serve {
namespace {

constexpr char kVeiled[] = "the screen has to be handed over first";

}  // namespace

records::Record DatedRecordOf(const Game& game) {
  records::Record record = records::RecordOfStart(game);
  record.date = absl::FormatTime("%Y-%m-%d", absl::Now(), absl::LocalTimeZone());
  return record;
}

Table::Table(TableSetup setup)
    : tree_(std::move(setup.record), setup.ids),
      sitting_(std::move(setup.sitting)),
      clock_(sitting_.pace, tree_.start().Seats(), std::move(setup.clocks)) {
  sitting_.seats.resize(tree_.start().Seats());
  if (!sitting_.last_fixed) {
    sitting_.last_fixed = tree_.newest();
    while (!tree_[head()].children.empty()) sitting_.head = tree_[head()].children.front();
    if (tree_.heading().result.finished) sitting_.endings[head()] = tree_.heading().result;
    if (HasPerson())
      sitting_.viewer = std::ranges::find_if(seats(), &Occupant::IsPerson) - seats().begin();
  }
  if (!tree_.Has(head())) sitting_.head = kRoot;
  game_ = tree_.GameAt(head());
  sitting_.is_veiled &= KeepsSecrets() && HidesFromOthers(AwaitedSeat());
  BeginTurn();
}

TableSetup Table::Saved() const {
  TableSetup setup = {.record = {}, .sitting = sitting_};
  setup.record = tree_.Save(setup.ids);
  setup.record.result = {};
  for (Seat seat = 0; seat < game_->Seats(); ++seat) setup.clocks.push_back(clock_.Left(seat));
  return setup;
}

TableSetup Table::Rematch(std::uint64_t seed) const {
  const Game& start = tree_.start();
  const std::unique_ptr<Game> dealt = NewGame(start.spec().Text(), seed).value();
  TableSetup setup = {
      DatedRecordOf(start.HasSecrets() ? *dealt : start),
      {.pace = sitting_.pace, .game_number = sitting_.game_number + 1, .is_veiled = true}};
  const std::vector<double> points = Points();
  for (Seat place = 1; place <= start.Seats(); ++place) {
    const Seat seat = place % start.Seats();
    Occupant& occupant = setup.sitting.seats.emplace_back(seats()[seat]);
    occupant.has_resigned = false;
    occupant.memo.clear();
    if (!points.empty()) occupant.total += points[seat];
  }
  return setup;
}

const records::Result* Table::ending() const {
  return sitting_.endings.contains(head()) ? &sitting_.endings.at(head()) : nullptr;
}

// If the game was cut short, each loser pays each winner the stake.
std::vector<double> Table::Points() const {
  if (ending() == nullptr || !game_->info().refereeing.played_for_points) return {};
  if (auto scores = game_->Scores(); scores.ok()) return *std::move(scores);
  const int stake = ParseInt(game_->Ask("stake").value_or(""), "", 1, INT_MAX).value_or(1);
  const int winners = std::popcount(ending()->winners);
  std::vector<double> points(game_->Seats());
  for (Seat seat = 0; seat < game_->Seats(); ++seat)
    points[seat] = stake * (ending()->WonBy(seat) ? game_->Seats() - winners : -winners);
  return points;
}

absl::Status Table::CheckMayMove(NodeId node, const Game& game) const {
  if (sitting_.is_veiled) return NotNow(kVeiled);
  if (node != head() && KeepsSecrets()) return NotNow("that position is past");
  if (tree_[node].move.is_foul) return NotNow("the game is over");
  if ((node == head() && IsEngineToMove()) || !MayKnowSecretsOf(game.ToMove()))
    return NotNow("it is not your turn");
  return game.RequireOngoing();
}

absl::Status Table::CheckMayView(Seat seat) const {
  if (!KeepsSecrets() || !HasPerson()) return absl::OkStatus();
  if (seat == (sitting_.is_veiled ? AwaitedSeat() : viewer())) return absl::OkStatus();
  if (seats()[seat].IsPerson() && !HidesFromOthers(seat)) return absl::OkStatus();
  return absl::PermissionDeniedError(
      "that seat keeps its secrets until its turn, or the end of the game");
}

absl::Status Table::CheckMayUndo() const {
  if (sitting_.is_veiled) return NotNow(kVeiled);
  if (!MoveToUndo()) return NotNow("there is no move to take back");
  if (ending() != nullptr && game_->HasSecrets())
    return NotNow("the end of the game has opened its secrets");
  return absl::OkStatus();
}

absl::Status Table::CheckPersonPlays() const {
  if (sitting_.is_veiled) return NotNow(kVeiled);
  if (ending() != nullptr) return NotNow("the game is over");
  return HasPerson() ? absl::OkStatus() : NotNow("only engines are playing");
}

absl::StatusOr<NodeId> Table::PlayForPerson(NodeId node, absl::string_view move) {
  QIYUAN_RETURN_IF_ERROR(CheckMayMove(node, *tree_.GameAt(node)));
  QIYUAN_ASSIGN_OR_RETURN(const NodeId child, tree_.Play(node, move));
  if (node != head() || ending() != nullptr) {
    if (game_->HasSecrets()) sitting_.viewer = tree_.GameAt(child)->ToMove();
    FollowTree();
    return child;
  }
  Advance(child, std::nullopt);
  return head();
}

absl::Status Table::PlayForEngine(absl::string_view move, Milliseconds spent) {
  QIYUAN_ASSIGN_OR_RETURN(const NodeId child, tree_.Play(head(), move));
  Advance(child, spent);
  return absl::OkStatus();
}

absl::Status Table::Undo() {
  QIYUAN_RETURN_IF_ERROR(CheckMayUndo());
  if (IsStudy()) return Remove(*MoveToUndo());
  const NodeId last = tree_[*MoveToUndo()].parent;
  sitting_.endings.clear();
  // What has been studied stays, as a variation.
  for (NodeId node = head(); node != last; clock_.TakeBack()) {
    const MoveTree::Node undone = tree_[node];
    if (undone.children.empty() && undone.move.comment.empty() && undone.move.marks.empty())
      tree_.Remove(node);
    node = undone.parent;
  }
  MoveHeadTo(last);
  return absl::OkStatus();
}

absl::Status Table::Resign() {
  QIYUAN_RETURN_IF_ERROR(CheckPersonPlays());
  const Seat seat = IsEngineToMove() ? viewer() : game_->ToMove();
  if (!seats()[seat].IsPerson()) return NotNow("it is not your turn");
  ResignFor(seat);
  return absl::OkStatus();
}

absl::Status Table::OfferDraw(const std::map<Seat, float>& chances) {
  QIYUAN_RETURN_IF_ERROR(CheckPersonPlays());
  // Early on it must be losing; once half a usual game is played, level will do.
  const bool late = 2 * game_->Plies() >= game_->info().typical_moves * game_->Seats();
  for (Seat seat = 0; seat < game_->Seats(); ++seat) {
    if (!seats()[seat].is_engine || game_->Allied(seat, viewer())) continue;
    if (!chances.contains(seat) || chances.at(seat) > (late ? 0.55F : 0.3F))
      return NotNow("the engine declines the draw");
  }
  End({.finished = true, .reason = "agreement"});
  return absl::OkStatus();
}

absl::Status Table::View(Seat seat) {
  QIYUAN_RETURN_IF_ERROR(CheckMayView(seat));
  // The viewer of an open game stays a person, for whom it may resign.
  if (game_->HasSecrets()) sitting_.viewer = seat;
  ++sitting_.revision;
  if (std::exchange(sitting_.is_veiled, false)) BeginTurn();
  return absl::OkStatus();
}

void Table::CallFlag() {
  if (ending() == nullptr && !IsEngineToMove() && clock_.HasFlagFallen())
    Concede(game_->ToMove(), records::Ending::kTime);
}

absl::Status Table::SetDraft(const std::string& move) {
  QIYUAN_RETURN_IF_ERROR(CheckMayMove(head(), *game_));
  const std::unique_ptr<Game> tried = game_->Clone();
  QIYUAN_RETURN_IF_ERROR(tried->Play(move));
  sitting_.draft = tried->MoveAt(game_->Plies());
  ++sitting_.revision;
  return absl::OkStatus();
}

absl::Status Table::SetMemo(const std::string& text) {
  constexpr std::size_t kLongestMemo = 10'000;
  if (sitting_.is_veiled) return NotNow(kVeiled);
  if (text.size() > kLongestMemo) return BadInput("a note has at most ", kLongestMemo, " bytes");
  sitting_.seats[viewer()].memo = text;
  ++sitting_.revision;
  return absl::OkStatus();
}

absl::Status Table::Overrule(const std::string& stone) {
  const std::string stones = absl::StrCat(sitting_.overruled, " ", stone);
  if (!sitting_.is_counting) return NotNow("no count is open");
  if (!CountFinalPosition(*game_, stones).ok()) return BadInput("there is no stone on ", stone);
  sitting_.overruled = stones;
  sitting_.endings.erase(head());
  BeginTurn();
  return absl::OkStatus();
}

absl::Status Table::AcceptCount() {
  if (!std::exchange(sitting_.is_counting, false)) return NotNow("no count is open");
  ++sitting_.revision;
  return absl::OkStatus();
}

bool Table::HasEngine() const { return !std::ranges::all_of(seats(), &Occupant::IsPerson); }

bool Table::HasPerson() const { return std::ranges::any_of(seats(), &Occupant::IsPerson); }

// From the other people at the screen.
bool Table::HidesFromOthers(Seat seat) const {
  for (Seat other = 0; other < game_->Seats(); ++other) {
    if (other != seat && !seats()[other].is_engine && HidesFrom(seat, other)) return true;
  }
  return false;
}

// Moves that cannot be listed are secrets too.
bool Table::HidesFrom(Seat seat, Seat other) const {
  return game_->ViewText(seat) != game_->ViewText(other) || game_->LegalMoves().empty();
}

std::optional<NodeId> Table::MoveToUndo() const {
  NodeId node = IsStudy() ? tree_.newest() : head();
  while (node > sitting_.last_fixed && !seats()[tree_[node].move.seat].IsPerson())
    node = tree_[node].parent;
  return node > sitting_.last_fixed ? std::optional(node) : std::nullopt;
}

void Table::Advance(NodeId node, std::optional<Milliseconds> spent) {
  // Most formats keep whole seconds.
  const auto time = std::chrono::round<std::chrono::seconds>(Instant::clock::now() - turn_began_);
  if (!IsStudy())
    tree_.Edit(node).time = spent ? std::chrono::round<std::chrono::seconds>(*spent) : time;
  clock_.Press(game_->ToMove(), spent);
  MoveHeadTo(node);
}

void Table::MoveHeadTo(NodeId node) {
  tree_.Promote(node);
  game_ = tree_.GameAt(node);
  sitting_.head = node;
  sitting_.draft.clear();
  sitting_.overruled.clear();
  sitting_.is_counting = false;
  BeginTurn();
}

void Table::BeginTurn() {
  ++sitting_.revision;
  turn_began_ = Instant::clock::now();
  final_count_.reset();
  if (game_->Result().finished) return EndByRules();
  if (ending() != nullptr || IsEngineToMove()) return;
  const Seat mover = game_->ToMove();
  if (game_->HasSecrets() && mover != viewer()) {
    sitting_.is_veiled |= HidesFrom(mover, viewer());
    if (!sitting_.is_veiled) sitting_.viewer = mover;
  }
  if (sitting_.is_veiled) return clock_.Stop();
  clock_.Start(mover);
}

void Table::EndByRules() {
  if (auto count = CountFinalPosition(*game_, sitting_.overruled); count.ok())
    final_count_ = *std::move(count);
  // A record keeps its own result, or its lack of one.
  if (ending() != nullptr || (head() != kRoot && head() <= sitting_.last_fixed)) return;
  records::Result result = records::ResultByRules(*game_);
  if (result.IsDraw() && game_->info().refereeing.redeals_draws) return DealAgain();
  if (final_count_) {
    const double lead = final_count_->lead;
    result = {true,
              lead == 0  ? 0U
              : lead > 0 ? 1U
                         : 2U,
              records::Ending::kOther, lead == 0 ? "equal points" : "more points", std::abs(lead)};
    sitting_.is_counting = HasPerson();
  }
  for (Seat seat = 0; seat < game_->Seats(); ++seat) {
    if (seats()[seat].has_resigned) result.winners &= ~(1U << seat);
  }
  End(std::move(result));
}

void Table::DealAgain() {
  const std::uint64_t seed = std::hash<std::string>()(tree_.start().StartText());
  tree_ = MoveTree(DatedRecordOf(*NewGame(game_->spec().Text(), seed).value()), {});
  sitting_.last_fixed = kRoot;
  ++sitting_.void_deals;
  MoveHeadTo(kRoot);
}

void Table::End(records::Result result) {
  clock_.Stop();
  sitting_.endings[head()] = std::move(result);
  sitting_.is_veiled = false;
  ++sitting_.revision;
}

void Table::Concede(Seat loser, records::Ending ending) {
  const std::vector<int> sides = Sides(*game_);
  records::Result result = {true, 0, ending,
                            ending == records::Ending::kTime ? "time" : "resignation"};
  std::set<int> sides_left;
  for (Seat seat = 0; seat < game_->Seats(); ++seat) {
    if (sides[seat] == sides[loser] || seats()[seat].has_resigned) continue;
    result.winners |= 1U << seat;
    sides_left.insert(sides[seat]);
  }
  if (sides_left.size() <= 1 || game_->info().refereeing.played_for_points)
    return End(std::move(result));
  sitting_.seats[loser].has_resigned = true;
  sitting_.last_fixed = tree_.newest();
  clock_.Stop();
  if (!game_->HasSecrets() && HasPerson())
    sitting_.viewer = std::ranges::find_if(seats(), &Occupant::IsPerson) - seats().begin();
  BeginTurn();
}

}  // namespace qiyuan::serve
