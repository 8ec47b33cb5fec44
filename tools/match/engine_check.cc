#include "tools/match/engine_check.h"

#include <set>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "tools/match/external_contestant.h"
#include "tools/match/referee.h"
#include "tools/match/sides.h"

namespace qiyuan {
namespace {

constexpr std::size_t kTrafficLines = 12;
constexpr std::size_t kTrafficLineBytes = 300;
constexpr Milliseconds kDetectionTime{1500};
constexpr Milliseconds kSecond{1000};

// A short game against the random player. Times are whole seconds, which every protocol can say.
struct Trial {
  const char* step;
  TimeControl time;
  Seat seat = 0;
  bool from_opening = false;
  int moves = 0;  // Beyond the opening.
};

constexpr Trial kTrials[] = {
    {.step = "moves first, at one second a move", .time = {.per_move = kSecond}, .moves = 2},
    {.step = "moves from an opening, in the second seat",
     .time = {.per_move = kSecond},
     .seat = 1,
     .from_opening = true,
     .moves = 2},
    {.step = "keeps to a clock with an increment",
     .time = {.main = 2 * kSecond, .increment = kSecond},
     .moves = 3},
    {.step = "plays a whole game in ten seconds", .time = {.main = 10 * kSecond}, .moves = 150},
};

class Checker {
 public:
  Checker(EngineSettings engine, const Game& start, const Deadlines& deadlines,
          const std::function<void(const CheckResult&)>& report)
      : engine_(std::move(engine)), start_(start), report_(report) {
    context_.deadlines = deadlines;
    context_.log = [this](const std::string& lines) { Remember(lines); };
    context_.warn = [this](const std::string& warning) {
      if (warned_.insert(warning).second) warnings_.push_back(warning);
    };
  }

  absl::Status Run() {
    ExternalContestant contestant(engine_, context_);
    absl::Status greeted = contestant.Start(start_).status();
    if (!greeted.ok() && traffic_.empty()) return greeted;  // It was never spoken to.
    Report("answers the handshake", std::string(greeted.message()));
    if (!greeted.ok()) return absl::OkStatus();
    const bool quits = contestant.Dismiss() == ExternalContestant::Exit::kOnRequest;
    Report("exits when told to", quits ? "" : "it was still running half a second later");
    CheckEndOfInput();
    return PlayTrials();
  }

 private:
  void CheckEndOfInput() {
    ExternalContestant contestant(engine_, context_);
    std::string fault(contestant.Start(start_).status().message());
    if (fault.empty() &&
        contestant.Dismiss(/*ask_first=*/false) == ExternalContestant::Exit::kKilled) {
      fault = "it had to be killed, so it would outlive a GUI that crashes";
    }
    Report("exits at the end of its input", fault);
  }

  // One referee for all, so that the same process has to start one game after another.
  absl::Status PlayTrials() {
    const EngineSettings opponent = {
        .name = "random", .options = {{"player", "random"}, {"hash", "1"}}, .nodes = 1};
    QIYUAN_ASSIGN_OR_RETURN(auto maker, OpeningMaker::Create(start_, start_.info().opening_plies));
    Referee referee(context_);
    for (const Trial& trial : kTrials) {
      engine_.time = trial.time;
      GameSetup setup = {.spec = start_.spec().Text(),
                         .engines = std::vector(start_.Seats(), &opponent),
                         .opening = trial.from_opening ? maker.Make(0) : Opening()};
      setup.engines[trial.seat] = &engine_;
      const int opening_moves =
          static_cast<int>(Words(setup.opening.moves).size()) / start_.Seats();
      setup.adjudication.max_moves = opening_moves + trial.moves;
      QIYUAN_ASSIGN_OR_RETURN(const PlayedGame game, referee.Play(setup));
      const bool skipped = absl::StrContains(game.moves, kSkippedTurn);
      Report(trial.step, game.forfeit ? game.reason : skipped ? "it lost a turn on time" : "");
    }
    return absl::OkStatus();
  }

  void Remember(const std::string& lines) {
    for (const absl::string_view line : absl::StrSplit(lines, '\n', absl::SkipEmpty())) {
      if (traffic_.size() == kTrafficLines) traffic_.erase(traffic_.begin());
      traffic_.emplace_back(line.substr(0, kTrafficLineBytes));
    }
  }

  void Report(const char* step, const std::string& fault) {
    if (fault.empty()) traffic_.clear();
    if (Interrupted()) return;
    report_({step, fault, std::exchange(traffic_, {}), std::exchange(warnings_, {})});
  }

  EngineSettings engine_;
  const Game& start_;
  const std::function<void(const CheckResult&)>& report_;
  RunContext context_;
  std::vector<std::string> traffic_;
  std::vector<std::string> warnings_;
  std::set<std::string> warned_;
};

}  // namespace

absl::Status CheckEngine(const EngineSettings& engine, const Game& start,
                         const Deadlines& deadlines,
                         const std::function<void(const CheckResult&)>& report) {
  CatchSignals();
  const absl::Status status = Checker(engine, start, deadlines, report).Run();
  return Interrupted() ? absl::CancelledError("interrupted") : status;
}

absl::StatusOr<const ProtocolEntry*> DetectProtocol(EngineSettings engine) {
  CatchSignals();
  QIYUAN_RETURN_IF_ERROR(
      ChildProcess::Spawn({engine.command, engine.arguments, engine.directory}).status());
  const RunContext context = {.deadlines = {.startup = kDetectionTime}};
  for (const ProtocolEntry& protocol : Protocols()) {
    const auto game = NewGame(protocol.default_game);
    if (!protocol.new_client || !game.ok()) continue;
    engine.protocol = protocol.name;
    if (StartExternal(engine, **game, context).ok()) return &protocol;
    if (Interrupted()) return absl::CancelledError("interrupted");
  }
  return absl::FailedPreconditionError(
      "it answers no protocol's handshake; name one with --proto to see where it fails");
}

}  // namespace qiyuan
