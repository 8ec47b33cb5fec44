#include "engine/player/session.h"

#include <algorithm>
#include <utility>

#include "rules/common/status.h"
#include "search/memory.h"

namespace qiyuan {

Session::Session(std::unique_ptr<Game> game)
    : game_(std::move(game)), player_(game_->NewPlayer()) {}

Session::Session(std::unique_ptr<Game> game, const Session& like)
    : game_(std::move(game)), options_(like.options_), player_(like.player_->Twin()) {
  options_.book_file.clear();
}

absl::Status Session::SetGame(absl::string_view spec) {
  QIYUAN_ASSIGN_OR_RETURN(std::unique_ptr<Game> game, NewGame(spec, options_.seed));
  QIYUAN_RETURN_IF_ERROR(AdoptGame(std::move(game)));
  Clear();
  book_rng_ = Rng(options_.seed);
  return absl::OkStatus();
}

absl::Status Session::AdoptGame(std::unique_ptr<Game> game) {
  Finish();
  if (&game->info() != &game_->info()) {
    std::unique_ptr<Player> player = game->NewPlayer();
    if (!player->Configure(options_).ok()) {
      EngineOptions general = options_;
      general.eval = {};
      QIYUAN_RETURN_IF_ERROR(player->Configure(general));
      options_ = general;
    }
    if (book_ && !book_->Suits(game->info())) {
      options_.book_file.clear();
      book_.reset();
    }
    player_ = std::move(player);
  } else if (game->spec().Text() != game_->spec().Text()) {
    player_->Clear();
  }
  game_ = std::move(game);
  return absl::OkStatus();
}

absl::Status Session::SetOption(absl::string_view name, absl::string_view value) {
  EngineOptions changed = options_;
  QIYUAN_RETURN_IF_ERROR(changed.Set(name, value));
  Finish();
  return Configure(changed);
}

absl::Status Session::Configure(const EngineOptions& options) {
  // The player allocates only when it first searches, which is too late to refuse the option.
  if (options.hash_megabytes > options_.hash_megabytes &&
      !SearchMemory().Allocate(static_cast<std::size_t>(options.hash_megabytes) << 20)) {
    return BadInput("cannot allocate ", options.hash_megabytes, " MB; the hash stays at ",
                    options_.hash_megabytes, " MB");
  }
  const bool changes_book = options.book_file != options_.book_file;
  std::unique_ptr<Book> book;
  if (changes_book && !options.book_file.empty()) {
    QIYUAN_ASSIGN_OR_RETURN(book, Book::Open(options.book_file, game_->info()));
  }
  QIYUAN_RETURN_IF_ERROR(player_->Configure(options));
  if (changes_book) book_ = std::move(book);
  if (options.seed != options_.seed) book_rng_ = Rng(options.seed);
  options_ = options;
  return absl::OkStatus();
}

std::optional<SearchReport> Session::BookMove(const Game& game, const SearchRequest& request) {
  const bool wants_any_move = request.mode != SearchRequest::Mode::kAnalysis &&
                              request.limits.only_moves.empty() && options_.multipv == 1;
  return book_ && wants_any_move ? book_->Choose(game, book_rng_) : std::nullopt;
}

absl::Status Session::Prepare() {
  Finish();
  return player_->Prepare(*game_);
}

void Session::Clear() {
  Finish();
  player_->Clear();
}

absl::StatusOr<std::string> Session::Opinion(const Game& game, const std::string& question,
                                             bool ends_by_agreement) {
  Finish();
  return player_->Opinion(game, question, ends_by_agreement);
}

void Session::Start(const Game& game, const SearchRequest& request, ProgressCallback on_progress,
                    DoneCallback on_done) {
  Job& job = NewJob(game, request);
  job.thread = std::thread([&job, &player = *player_, progress = std::move(on_progress),
                            done = std::move(on_done), limits = request.limits,
                            from_book = BookMove(game, request)] {
    const auto report =
        from_book ? *from_book : player.Search(*job.game, limits, job.control, progress);
    job.may_answer.WaitForNotification();
    job.answered = true;
    done(report);
  });
}

void Session::StartSolving(const Game& game, std::optional<Milliseconds> time,
                           const SolveLimits& limits, SolvedCallback on_done) {
  Job& job = NewJob(game, {.clock = {.per_move = time}, .limits = {.nodes = limits.nodes}});
  job.thread = std::thread([&job, &player = *player_, limits, done = std::move(on_done)] {
    const auto solution = player.Solve(*job.game, limits, job.control);
    job.answered = true;
    done(solution);
  });
}

void Session::StartWork(const Game& game, Work work) {
  // Any limit will do to make Finish wait.
  Job& job = NewJob(game, {.limits = {.depth = kMaxPly}});
  job.thread = std::thread([&job, work = std::move(work)] {
    work(*job.game, [&job] { return job.control.stopped(); });
    job.answered = true;
  });
}

absl::StatusOr<SearchReport> Session::Search(const SearchRequest& request,
                                             const ProgressCallback& on_progress) {
  Finish();
  if (auto from_book = BookMove(*game_, request)) return *std::move(from_book);
  SearchControl control;
  control.StartBudget(Plan(*game_, request.clock));
  return player_->Search(*game_, request.limits, control, on_progress);
}

void Session::PonderHit(const std::optional<SeatClock>& clock) {
  if (!job_ || job_->request.mode != SearchRequest::Mode::kPonder) return;
  job_->request.mode = SearchRequest::Mode::kMove;
  if (clock) job_->request.clock = *clock;
  job_->control.StartBudget(Plan(*job_->game, job_->request.clock));
  job_->may_answer.Notify();
}

void Session::Stop() {
  if (job_) job_->control.Stop();
  Finish();
}

void Session::Finish() {
  if (!job_) return;
  const SearchRequest& request = job_->request;
  if (request.mode != SearchRequest::Mode::kMove || !request.IsLimited()) job_->control.Stop();
  if (!job_->may_answer.HasBeenNotified()) job_->may_answer.Notify();
  job_->thread.join();
  job_.reset();
}

Session::Job& Session::NewJob(const Game& game, const SearchRequest& request) {
  Finish();
  job_ = std::make_unique<Job>();
  job_->game = game.Clone();
  job_->request = request;
  if (request.mode == SearchRequest::Mode::kMove) {
    job_->control.StartBudget(Plan(game, request.clock));
    job_->may_answer.Notify();
  }
  return *job_;
}

TimeBudget Session::Plan(const Game& game, const SeatClock& clock) const {
  if (const int solved_ply = game.info().solved_ply; solved_ply > 0) {
    return PlanTime(clock, std::max((solved_ply - game.Plies()) / game.Seats(), 3), options_.lag);
  }
  // However long a game has lasted, it may go on for a good while yet.
  const int typical = game.info().typical_moves;
  const int moves_left = std::max({typical - game.Plies() / game.Seats(), typical / 2, 10});
  return PlanTime(clock, moves_left, options_.lag);
}

}  // namespace qiyuan
