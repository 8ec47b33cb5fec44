#include "engine/library/qiyuan/engine.h"

#include <atomic>
#include <climits>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "engine/library/refusals.h"
#include "engine/library/whole_record.h"
#include "engine/player/session.h"
#include "engine/records/simplify.h"

namespace qiyuan {
namespace {

// Far from where the clock's arithmetic would overflow.
constexpr std::chrono::days kLongestSearch{30};

absl::StatusOr<SearchRequest> RequestFor(const Engine::Limits& limits) {
  if (limits.time.count() < 0 || limits.depth < 0) return BadInput("a limit cannot be negative");
  if (limits.time > kLongestSearch) {
    return BadInput("a search may take at most ", kLongestSearch.count(), " days");
  }
  SearchRequest request = {.limits = {.nodes = limits.nodes, .depth = limits.depth}};
  if (limits.time.count() > 0) request.clock.per_move = limits.time;
  if (!request.IsLimited()) request.clock.per_move = std::chrono::seconds(1);
  return request;
}

Engine::Analysis AnalysisOf(const SearchReport& report) {
  Engine::Analysis analysis = {{}, report.depth, report.nodes, report.time};
  for (const ReportedLine& line : report.lines) {
    analysis.lines.push_back({line.moves, line.score, line.MatePlies(), line.win_rate});
    if (line.forecast) analysis.lines.back().lead = line.forecast->outlook.lead;
  }
  if (report.forecast) analysis.ownership = report.forecast->ownership;
  return analysis;
}

// From a search's thread to its caller's.
template <typename Answer>
class Mailbox {
 public:
  void Tell(const SearchReport& report) {
    const std::lock_guard lock(mutex_);
    reports_.push_back(report);
    changed_.notify_one();
  }
  void Close(const absl::StatusOr<Answer>& answer) {
    const std::lock_guard lock(mutex_);
    answer_ = answer;
    changed_.notify_one();
  }

  Answer Await(Session& session, const std::atomic<bool>& stop, const Engine::Watcher& watcher) {
    const absl::Cleanup end = [&] { session.Stop(); };
    while (true) {
      std::unique_lock lock(mutex_);
      changed_.wait_for(lock, Milliseconds(20), [this] { return answer_ || !reports_.empty(); });
      const std::deque<SearchReport> reports = std::exchange(reports_, {});
      const bool is_closed = answer_.has_value();
      lock.unlock();
      for (const SearchReport& report : reports) watcher.progress(AnalysisOf(report));
      if (is_closed) return ValueOrThrow(*answer_);
      if (watcher.tick) watcher.tick();
      if (stop) session.Stop();
    }
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<SearchReport> reports_;
  std::optional<absl::StatusOr<Answer>> answer_;
};

}  // namespace

struct Engine::Parts {
  // Sole use of the session, for as long as it lives.
  class Use {
   public:
    explicit Use(Parts& parts) : parts_(parts) {
      if (parts_.is_in_use.exchange(true))
        throw std::runtime_error("the engine is busy with another call");
    }
    Use(const Use&) = delete;
    Use& operator=(const Use&) = delete;
    ~Use() { parts_.is_in_use = false; }

    Session* operator->() const { return &parts_.session; }

   private:
    Parts& parts_;
  };

  explicit Parts(std::unique_ptr<Game> game) : session(std::move(game)) {}

  Session session;
  std::atomic<bool> is_in_use = false;
  std::atomic<bool> stop = false;
};

std::vector<std::string> Engine::Games() {
  std::vector<std::string> names;
  for (const GameInfo* info : ListGames()) names.push_back(info->name);
  return names;
}

Engine::Engine(std::string_view game, std::uint64_t seed)
    : parts_(std::make_unique<Parts>(ValueOrThrow(NewGame(ViewOf(game), seed)))) {
  SetOption("seed", std::to_string(seed));
  // No pipe lies between the search and its caller.
  SetOption("lag", "0");
}

Engine::Engine(Engine&& other) noexcept = default;
Engine& Engine::operator=(Engine&& other) noexcept = default;
Engine::~Engine() = default;

void Engine::SetOption(std::string_view name, std::string_view value) {
  ThrowIfRefused(Parts::Use(*parts_)->SetOption(ViewOf(name), ViewOf(value)));
}

void Engine::SetPosition(std::string_view text) {
  ThrowIfRefused(Parts::Use(*parts_)->game().SetPosition(ViewOf(text)));
}

void Engine::Play(std::string_view moves) {
  ThrowIfRefused(Parts::Use(*parts_)->game().PlayAll(ViewOf(moves)));
}

bool Engine::Undo() { return Parts::Use(*parts_)->game().Undo(); }

void Engine::Load(const Record& record, std::size_t plies) {
  const int most = static_cast<int>(std::min<std::size_t>(plies, INT_MAX));
  ThrowIfRefused(Parts::Use(*parts_)->AdoptGame(
      ValueOrThrow(records::Replay(records::PlainGame(record.whole_->tree), most))));
}

std::string Engine::Position() const {
  return ValueOrThrow(Parts::Use(*parts_)->game().PositionText());
}

int Engine::ToMove() const { return Parts::Use(*parts_)->game().ToMove(); }

std::vector<std::string> Engine::LegalMoves() const {
  return Parts::Use(*parts_)->game().LegalMoves();
}

std::string Engine::Result() const { return OutcomeText(Parts::Use(*parts_)->game().Result()); }

std::string Engine::Diagram() const {
  const Parts::Use session(*parts_);
  return ValueOrThrow(session->game().Diagram(session->game().ToMove(), Glyphs::kUnicode));
}

State Engine::ToState() const {
  const Parts::Use session(*parts_);
  const Game& game = session->game();
  const std::string spec = game.spec().Text();
  if (!game.PositionText().ok())
    return State::FromView(spec, game.ToMove(), ValueOrThrow(game.ViewText(game.ToMove())),
                           session->options().seed);
  if (game.HasSecrets()) return State(spec, session->options().seed, *game.PositionText());
  // By its moves, since repetitions count.
  State state(spec, 0, game.StartText());
  for (int ply = 0; ply < game.Plies(); ++ply) {
    if (state.ToMove() != game.MoverAt(ply)) return State(spec, 0, *game.PositionText());
    state.Play(state.ParseMove(game.MoveAt(ply)));
  }
  return state;
}

Record Engine::ToRecord() const {
  const Parts::Use session(*parts_);
  ThrowIfRefused(session->game().PositionText().status());
  return Record(Record::Whole{records::RecordOf(session->game())});
}

std::string Engine::View(int seat) const {
  const Parts::Use session(*parts_);
  return ValueOrThrow(session->game().ViewText(SeatOrThrow(seat, session->game().Seats())));
}

std::string Engine::Report(int seat) const {
  const Parts::Use session(*parts_);
  const Game& game = session->game();
  if (game.Plies() == 0) ThrowIfRefused(BadInput("no move has been played"));
  ThrowIfRefused(game.ViewText(SeatOrThrow(seat, game.Seats())).status());
  return game.ReportAt(game.Plies() - 1, seat);
}

void Engine::SetView(int seat, std::string_view text) {
  const Parts::Use session(*parts_);
  ThrowIfRefused(session->game().SetView(SeatOrThrow(seat, session->game().Seats()), ViewOf(text)));
}

void Engine::Observe(std::string_view report) {
  ThrowIfRefused(Parts::Use(*parts_)->game().Observe(ViewOf(report)));
}

Engine::Choice Engine::Search(const Limits& limits) {
  const Analysis analysis = Analyse(limits);
  return {analysis.lines.front().moves.front(), analysis.lines.front().win_rate, analysis.nodes};
}

Engine::Analysis Engine::Analyse(const Limits& limits, int lines, const Watcher& watcher) {
  constexpr int kMostLines = 1000;
  const Parts::Use session(*parts_);
  parts_->stop = false;
  ThrowIfRefused(session->game().RequireOngoing());
  if (lines < 0 || lines > kMostLines)
    ThrowIfRefused(BadInput("the lines must be from 0 to ", kMostLines));
  SearchRequest request = ValueOrThrow(RequestFor(limits));
  request.limits.lines = lines;
  request.limits.forecast.ownership = OwnershipDetail::kOfRoot;
  Mailbox<SearchReport> mailbox;
  const ProgressCallback tell = [&](const SearchReport& report) { mailbox.Tell(report); };
  session->Start(session->game(), request, watcher.progress ? tell : nullptr,
                 [&](const auto& report) { mailbox.Close(report); });
  return AnalysisOf(mailbox.Await(parts_->session, parts_->stop, watcher));
}

Engine::Solution Engine::Solve(const Limits& limits, bool threats, const Watcher& watcher) {
  const Parts::Use session(*parts_);
  parts_->stop = false;
  if (limits.depth != 0) ThrowIfRefused(BadInput("solving takes no depth"));
  const SearchRequest request = ValueOrThrow(RequestFor(limits));
  Mailbox<qiyuan::Solution> mailbox;
  session->StartSolving(session->game(), request.clock.per_move, {limits.nodes, threats},
                        [&](const auto& found) { mailbox.Close(found); });
  const qiyuan::Solution solution = mailbox.Await(parts_->session, parts_->stop, watcher);
  return {solution.Value(), solution.line, solution.nodes};
}

void Engine::Stop() { parts_->stop = true; }

}  // namespace qiyuan
