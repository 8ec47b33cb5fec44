#include "engine/protocol/nboard/thinker.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "engine/protocol/nboard/nboard.h"
#include "engine/records/formats/ggf.h"
#include "eval/othello/scale.h"
#include "rules/common/status.h"

namespace qiyuan::nboard {
namespace {

// For a search that has neither a depth nor a clock.
constexpr std::uint64_t kDefaultNodes = 5'000'000;
// Enough for a piped script's searches, yet a deep one never keeps a ping or the end of input
// unread for long.
constexpr Milliseconds kPatience(2000);
// Beyond this an exact answer may take minutes.
constexpr int kMostSolvedEmpties = 24;

int Empties(const Game& game) {
  const std::string position = game.PositionText().value_or("");
  return static_cast<int>(std::count(position.begin(), position.end(), '-'));
}

// The depth is for the midgame. Solving twice as many empty squares costs about as much.
bool IsToBeSolved(const Game& game, int depth) {
  return Empties(game) <= std::min(depth > 0 ? 2 * depth : 20, kMostSolvedEmpties);
}

// A player solves endings only where no depth holds it back.
SearchLimits LimitsFor(const Game& game, int depth, bool on_the_clock) {
  if (IsToBeSolved(game, depth)) return {.lines = 1};
  return {.nodes = depth > 0 || on_the_clock ? 0 : kDefaultNodes, .depth = depth, .lines = 1};
}

std::string NodeStats(const SearchReport& report) {
  return absl::StrFormat("nodestats %d %.3f", report.nodes, report.time.count() / 1000.0);
}

std::string HintsText(const SearchReport& report) {
  const std::string depth = report.solved ? "100%" : absl::StrCat(report.depth);
  std::string text;
  for (const ReportedLine& line : report.lines) {
    if (line.bound != Bound::kExact) continue;
    text += "search ";
    for (const std::string& move : line.moves) text += ggf::WriteMove({move});
    absl::StrAppendFormat(&text, " %.2f 0 %s\n", disc_scale::Discs(line.score), depth);
  }
  return text + NodeStats(report);
}

// A finished game, for the side that would be to move.
SearchReport FinalReport(const Game& game) {
  const std::vector<double> discs = game.Scores().value_or(std::vector<double>(2));
  const auto margin = static_cast<int>(discs[game.ToMove()] - discs[1 - game.ToMove()]);
  return {.lines = {{.moves = {}, .score = margin * disc_scale::kDisc}}, .solved = true};
}

}  // namespace

absl::Status Thinker::SetOption(absl::string_view name, absl::string_view value) {
  EngineOptions changed = options_;
  QIYUAN_RETURN_IF_ERROR(changed.Set(name, value));
  const bool changes_book = changed.book_file != options_.book_file;
  std::unique_ptr<Book> book;
  if (changes_book && !changed.book_file.empty()) {
    QIYUAN_ASSIGN_OR_RETURN(book, Book::Open(changed.book_file, game_));
  }
  WindUp();
  QIYUAN_RETURN_IF_ERROR(player_->Configure(changed));
  if (changes_book) book_ = std::move(book);
  if (changed.seed != options_.seed) book_rng_ = Rng(changed.seed);
  options_ = changed;
  return absl::OkStatus();
}

absl::Status Thinker::Prepare(const Game& game) {
  WindUp();
  return player_->Prepare(game);
}

void Thinker::Go(const Game& game, const SeatClock& clock, int depth) {
  // The last few moves are solved at once.
  const int moves_left = std::max(Empties(game) / 2 - 6, 3);
  Start(game, PlanTime(clock, moves_left, options_.lag),
        [this, depth](Game& copy) { return PrintMove(copy, depth); });
}

void Thinker::Hint(const Game& game, int lines, int depth) {
  Start(game, {}, [this, lines, depth](Game& copy) { return PrintHints(copy, lines, depth); });
}

void Thinker::Analyze(const Game& game, int depth) {
  Start(game, {}, [this, depth](Game& copy) { return PrintAnalysis(copy, depth); });
}

void Thinker::Stop() {
  if (!job_.valid()) return;
  control_->Stop();
  job_.get();
}

void Thinker::WindUp() {
  if (job_.valid()) job_.wait_for(kPatience);
  Stop();
}

void Thinker::Start(const Game& game, TimeBudget budget, std::function<absl::Status(Game&)> work) {
  WindUp();
  control_.emplace().StartBudget(budget);
  job_ = std::async(std::launch::async, [this, copy = game.Clone(), work = std::move(work)] {
    const absl::Status status = work(*copy);
    if (!status.ok()) output_.Line(absl::StrCat(kErrorPrefix, status.message()));
  });
}

absl::Status Thinker::PrintMove(const Game& game, int depth) {
  if (game.Result().finished) {
    output_.Line("status the game is over\n=== PA");  // The GUI waits for some answer.
    return absl::OkStatus();
  }
  const bool on_the_clock = control_->budget().limit < TimeBudget::kUnlimited;
  const std::optional<SearchReport> from_book =
      book_ ? book_->Choose(game, book_rng_) : std::nullopt;
  QIYUAN_ASSIGN_OR_RETURN(
      const SearchReport report,
      from_book ? *from_book : Search(game, LimitsFor(game, depth, on_the_clock)));
  const ggf::Move move = {report.move(), disc_scale::Discs(report.lines[0].score), report.time};
  output_.Line(absl::StrCat(NodeStats(report), "\n=== ", ggf::WriteMove(move)));
  return absl::OkStatus();
}

absl::Status Thinker::PrintHints(Game& game, int lines, int depth) {
  if (game.Result().finished) {
    output_.Line("status the game is over");
    return absl::OkStatus();
  }
  output_.Line("status thinking");
  const auto print = [this](const SearchReport& report) { output_.Line(HintsText(report)); };
  SearchLimits limits = LimitsFor(game, depth, /*on_the_clock=*/false);
  limits.lines = lines;
  // One solve gives only the best move. For more, a quick search fills the wait.
  const bool solves_each = lines > 1 && IsToBeSolved(game, depth);
  if (solves_each) limits.depth = 6;
  QIYUAN_ASSIGN_OR_RETURN(const SearchReport report, Search(game, limits, print));
  print(solves_each ? SolveEachMove(game, lines).value_or(report) : report);
  output_.Line("status");
  return absl::OkStatus();
}

// The best `lines` moves; nothing if it is stopped, or if this player does not solve.
std::optional<SearchReport> Thinker::SolveEachMove(Game& game, int lines) {
  SearchReport all{.lines = {}, .solved = true};
  for (const std::string& move : game.LegalMoves()) {
    if (!game.Play(move).ok()) return std::nullopt;
    const absl::StatusOr<SearchReport> reply = Search(game, {.lines = 1});
    game.Undo();
    if (!reply.ok() || !reply->solved) return std::nullopt;
    ReportedLine& line = all.lines.emplace_back(reply->lines[0]);
    line.moves.insert(line.moves.begin(), move);
    line.score = -line.score;
    all.nodes += reply->nodes;
    all.time = std::max(all.time, reply->time);
  }
  std::ranges::stable_sort(all.lines, std::greater(), &ReportedLine::score);
  all.lines.resize(std::min<std::size_t>(all.lines.size(), lines));
  return all;
}

absl::Status Thinker::PrintAnalysis(Game& game, int depth) {
  do {
    QIYUAN_ASSIGN_OR_RETURN(const SearchReport report,
                            Search(game, LimitsFor(game, depth, /*on_the_clock=*/false)));
    if (control_->stopped()) break;
    output_.Line(absl::StrFormat("analysis %d %.2f", game.Plies(),
                                 disc_scale::Discs(report.lines[0].score)));
  } while (game.Undo());
  return absl::OkStatus();
}

absl::StatusOr<SearchReport> Thinker::Search(const Game& game, const SearchLimits& limits,
                                             const ProgressCallback& on_progress) {
  if (game.Result().finished) return FinalReport(game);
  return player_->Search(game, limits, *control_, on_progress);
}

}  // namespace qiyuan::nboard
