#include <iostream>
#include <limits>
#include <utility>

#include "absl/strings/str_format.h"
#include "engine/io/files.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "tools/cli/command.h"
#include "tools/cli/console.h"
#include "tools/cli/outputs.h"
#include "tools/cli/position_flags.h"
#include "tools/cli/record_flags.h"
#include "tools/review/reports.h"

namespace qiyuan::commands::analyze {
namespace {

constexpr int kAnyNumber = std::numeric_limits<int>::max();

struct Options {
  review::Effort Effort(Milliseconds usual_time) const {
    return {.options = engine,
            .limits = {.nodes = nodes.value_or(0)},
            .time = time || nodes ? time : usual_time,
            .glyphs = ascii ? Glyphs::kAscii : Glyphs::kUnicode};
  }

  PositionFlags start;
  RecordFlags record;
  EngineOptions engine;
  std::optional<Milliseconds> time;
  std::optional<std::uint64_t> nodes;
  std::optional<int> ply;
  int lines = 3;
  std::string out;
  std::string html;
  bool ascii = false;
  bool json = false;
};

absl::Status AnalyzePosition(const Options& options, const Game& game) {
  if (!options.out.empty() || !options.html.empty())
    return BadInput("--out and --html need a game's moves");
  QIYUAN_RETURN_IF_ERROR(game.RequireOngoing());
  review::Effort effort = options.Effort(Milliseconds(3000));
  effort.limits.lines = options.lines;
  QIYUAN_ASSIGN_OR_RETURN(const auto choices, review::ReviewPosition(game, effort));
  if (options.json) {
    review::PrintAsJson(game, choices);
  } else {
    std::cout << game.Diagram(game.ToMove(), effort.glyphs).value_or("") << "\nFor seat "
              << game.ToMove() << ":\n"
              << review::TableText(review::ChoiceRows(choices));
  }
  return absl::OkStatus();
}

// One line that is redrawn on a terminal; elsewhere a line for each tenth.
void ShowProgress(int done, int total) {
  const std::string line = absl::StrFormat("reviewed %d of %d moves", done, total);
  if (IsTerminal(Stream::kError)) {
    std::cerr << '\r' << line << (done == total ? "\n" : "") << std::flush;
  } else if (10 * done / total > 10 * (done - 1) / total) {
    std::cerr << line << '\n';
  }
}

// Refused if the file that is there would lose anything.
absl::StatusOr<std::string> BytesForOut(const Options& options, const records::Record& record) {
  const std::string& path = options.out;
  QIYUAN_ASSIGN_OR_RETURN(const records::Format format,
                          options.record.OutputFormat(path, record.spec));
  QIYUAN_ASSIGN_OR_RETURN(std::string bytes, records::WriteInFormat(record, format));
  QIYUAN_RETURN_IF_ERROR(CheckRecordOutput(path, bytes, format, record.spec));
  return bytes;
}

// A review takes a while, so whatever would keep it from being saved is found first.
absl::Status CheckOutputs(const Options& options, records::Record record) {
  QIYUAN_RETURN_IF_ERROR(CheckDistinctFiles({options.out, options.html}));
  if (!options.html.empty()) QIYUAN_RETURN_IF_ERROR(CheckPageOutput(options.html));
  // The review will score the moves.
  for (records::RecordedMove& move : record.moves) move.score = move.score.value_or(0);
  return !options.out.empty() ? BytesForOut(options, record).status() : absl::OkStatus();
}

absl::Status AnalyzeGame(const Options& options, const records::Record& record) {
  const review::Effort effort = options.Effort(Milliseconds(200));
  QIYUAN_RETURN_IF_ERROR(CheckOutputs(options, record));
  const auto progress = [&](int done) {
    ShowProgress(done, static_cast<int>(record.moves.size()));
  };
  QIYUAN_ASSIGN_OR_RETURN(const review::Review found, review::ReviewGame(record, effort, progress));
  if (options.json) {
    review::PrintAsJson(found);
  } else {
    std::cout << review::Title(found) << "\n\n"
              << review::TableText(review::MoveRows(found)) << '\n'
              << review::TableText(review::SeatRows(found));
  }
  if (!options.html.empty()) {
    QIYUAN_RETURN_IF_ERROR(io::ReplaceFile(options.html, review::HtmlPage(found)));
  }
  if (options.out.empty()) return absl::OkStatus();
  QIYUAN_ASSIGN_OR_RETURN(const std::string bytes, BytesForOut(options, review::Annotated(found)));
  return io::ReplaceFile(options.out, bytes);
}

absl::Status Analyze(const std::string& operand, const Options& options) {
  if (!NamesFile(operand)) {
    QIYUAN_ASSIGN_OR_RETURN(const std::unique_ptr<Game> game, options.start.SetUp(operand));
    return AnalyzePosition(options, *game);
  }
  if (!options.start.position.empty() || !options.start.moves.empty()) {
    return BadInput("--position and --moves go with a game's name, not a file");
  }
  QIYUAN_ASSIGN_OR_RETURN(const records::Record record, options.record.ChosenRecord(operand));
  if (!options.ply && !record.moves.empty()) return AnalyzeGame(options, record);
  if (options.ply > std::ssize(record.moves)) {
    return BadInput("--ply: the game has only ", record.moves.size(), " moves");
  }
  QIYUAN_ASSIGN_OR_RETURN(const std::unique_ptr<Game> game,
                          records::Replay(record, options.ply.value_or(0)));
  return AnalyzePosition(options, *game);
}

absl::Status Run(const Arguments& arguments) {
  Options options;
  Usage usage = {
      "analyze FILE|GAME",
      "Review the game in a record, move by move; or, given a game's name, one position.",
      {Flag::Seconds("time", "for each search (default: 0.2, or 3 for one position)", options.time),
       Flag::Number("nodes", "for each search, in place of a time", options.nodes, 1, kAnyNumber),
       Flag::Number("ply", "analyse only the position after this many of the record's moves",
                    options.ply, 0, kAnyNumber),
       Flag::Number("lines", "how many moves to show for one position", options.lines, 1, 100),
       Flag::Text("out", "FILE", "write the record again, with scores and remarks", options.out),
       Flag::Text("html", "FILE", "write a page with a graph, and a diagram of each mistake",
                  options.html),
       Flag::Switch("ascii", "use no Chinese or Japanese characters", options.ascii),
       Flag::Json(options.json)},
      1,
      1};
  usage.Add(SearchResourceFlags(options.engine));
  usage.Add(options.start.Flags());
  usage.Add(options.record.Flags());
  return RunWithFlags(usage, arguments,
                      [&](const Arguments& operands) { return Analyze(operands[0], options); });
}

}  // namespace

void Register(CommandTable& table) {
  table.push_back({"analyze", "review a game, or one position", Run});
}

}  // namespace qiyuan::commands::analyze
