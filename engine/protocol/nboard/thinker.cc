#include "engine/protocol/nboard/thinker.h"

#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "engine/protocol/nboard/nboard.h"
#include "engine/records/ggf.h"
#include "eval/othello/scale.h"

namespace qiyuan::nboard {
namespace {

// For a search that has neither a depth nor a clock.
constexpr Milliseconds kDefaultTime(1000);
// Analysis can stop only between positions, so this is also how long a ping may wait.
constexpr Milliseconds kTimeForEachPosition(100);

std::string NodeStats(const SearchReport& report) {
  return absl::StrFormat("nodestats %d %.3f", report.nodes, report.time.count() / 1000.0);
}

std::string HintText(const SearchReport& report, const ReportedLine& line) {
  std::string moves;
  for (const std::string& move : line.moves) moves += ggf::WriteMove({move});
  return absl::StrFormat("search %s %.2f 0 %d", moves, disc_scale::Discs(line.score), report.depth);
}

// For the side that would be to move in a finished game.
double FinalMargin(const Game& game) {
  const std::vector<double> discs = game.Scores().value_or(std::vector<double>(2));
  return discs[game.ToMove()] - discs[1 - game.ToMove()];
}

}  // namespace

absl::Status Thinker::SetOption(absl::string_view name, absl::string_view value) {
  Finish();
  return session_.SetOption(name, value);
}

void Thinker::Go(const Game& game, const SeatClock& clock, int depth) {
  if (game.Result().finished) {
    // The GUI waits for some answer.
    Finish();
    return output_.Line("status the game is over\n=== PA");
  }
  Start(game, {.clock = clock, .limits = {.depth = depth}}, {}, [this](const SearchReport& report) {
    const ggf::Move move = {report.move(), disc_scale::Discs(report.lines[0].score), report.time};
    output_.Line(absl::StrCat(NodeStats(report), "\n=== ", ggf::WriteMove(move)));
  });
}

void Thinker::Hint(const Game& game, int lines, int depth) {
  Finish();
  if (game.Result().finished) return output_.Line("status the game is over");
  const auto print = [this](const SearchReport& report) {
    for (const ReportedLine& line : report.lines) {
      if (line.bound == Bound::kExact) output_.Line(HintText(report, line));
    }
    output_.Line(NodeStats(report));
  };
  output_.Line("status thinking");
  Start(game, {.limits = {.depth = depth, .lines = lines}}, print,
        [this, print](const SearchReport& report) {
          print(report);
          output_.Line("status");
        });
}

void Thinker::Analyze(const Game& game, int depth) {
  Finish();
  analyzing_ = true;
  job_ = std::async(std::launch::async,
                    [this, copy = game.Clone(), depth] { AnalyzeBackwards(*copy, depth); });
}

void Thinker::AnalyzeBackwards(Game& game, int depth) {
  const auto print = [&](double discs) {
    output_.Line(absl::StrFormat("analysis %d %.2f", game.Plies(), discs));
  };
  do {
    if (game.Result().finished) {
      print(FinalMargin(game));
      continue;
    }
    session_.Start(game, {.clock = {.per_move = kTimeForEachPosition}, .limits = {.depth = depth}},
                   {}, [&](const absl::StatusOr<SearchReport>& report) {
                     if (report.ok()) print(disc_scale::Discs(report->lines[0].score));
                   });
    session_.Finish();
  } while (!stopping_ && game.Undo());
}

void Thinker::Start(const Game& game, SearchRequest request, const Print& on_progress,
                    Print on_done) {
  Finish();
  if (!request.clock.IsLimited() && request.limits.depth == 0)
    request.clock.per_move = kDefaultTime;
  const auto done = std::make_shared<std::promise<void>>();
  job_ = done->get_future();
  session_.Start(
      game, request, on_progress,
      [this, done, print = std::move(on_done)](const absl::StatusOr<SearchReport>& report) {
        if (report.ok()) {
          print(*report);
        } else {
          output_.Line(absl::StrCat(kErrorPrefix, report.status().message()));
        }
        done->set_value();
      });
}

void Thinker::Stop() {
  stopping_ = true;
  if (!analyzing_) session_.Stop();
  Finish();
  stopping_ = false;
}

void Thinker::StopAfter(Milliseconds patience) {
  if (job_.valid()) job_.wait_for(patience);
  Stop();
}

absl::Status Thinker::Prepare() {
  Finish();
  return session_.Prepare();
}

void Thinker::Finish() {
  if (job_.valid()) job_.get();
  analyzing_ = false;
}

}  // namespace qiyuan::nboard
