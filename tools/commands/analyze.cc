#include <algorithm>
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
#include "tools/language/language.h"
#include "tools/recording/game_files.h"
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
  effort.limits.forecast.ownership = OwnershipDetail::kOfEachMove;
  QIYUAN_ASSIGN_OR_RETURN(const auto choices, review::ReviewPosition(game, effort));
  if (options.json) {
    review::PrintAsJson(game, choices);
  } else {
    std::cout << Translated(absl::StrCat(game.Diagram(game.ToMove(), effort.glyphs).value_or(""),
                                         "\nFor seat ", game.ToMove(), ":\n"))
              << review::TableText(review::ChoiceRows(choices));
    if (choices.front().forecast)
      std::cout << '\n' << review::OwnershipText(choices.front().forecast->ownership);
  }
  return absl::OkStatus();
}

// One line that is redrawn on a terminal; elsewhere a line for each tenth.
void ShowProgress(int done, int total) {
  const std::string line = Translated(absl::StrFormat("reviewed %d of %d moves", done, total));
  if (IsTerminal(Stream::kError)) {
    std::cerr << '\r' << line << (done == total ? "\n" : "") << std::flush;
  } else if (10 * done / total > 10 * (done - 1) / total) {
    std::cerr << line << '\n';
  }
}

using Records = std::vector<records::Record>;

// Refused if the file that is there would lose anything.
absl::StatusOr<std::string> BytesForOut(const Options& options, const Records& games) {
  const std::string& spec = games.front().spec;
  QIYUAN_ASSIGN_OR_RETURN(const records::Format format,
                          options.record.OutputFormat(options.out, spec));
  std::string bytes;
  for (const records::Record& record : games) {
    QIYUAN_ASSIGN_OR_RETURN(const std::string text, records::WriteInFormat(record, format));
    absl::StrAppend(&bytes, bytes.empty() ? "" : format.separator.value_or(""), text);
  }
  const bool share_spec =
      std::ranges::count(games, spec, &records::Record::spec) == std::ssize(games);
  QIYUAN_RETURN_IF_ERROR(CheckRecordOutput(options.out, bytes, format, share_spec ? spec : ""));
  return bytes;
}

// A review takes a while, so whatever would keep it from being saved is found first.
absl::Status CheckOutputs(const Options& options, Records games) {
  QIYUAN_RETURN_IF_ERROR(CheckDistinctFiles({options.out, options.html}));
  if (!options.html.empty()) QIYUAN_RETURN_IF_ERROR(CheckPageOutput(options.html));
  if (options.out.empty()) return absl::OkStatus();
  // The review will score the moves.
  for (records::Record& record : games) {
    for (records::RecordedMove& move : record.moves) {
      if (move.IsLegalMove()) move.score = move.score.value_or(0);
    }
  }
  return BytesForOut(options, games).status();
}

absl::Status AnalyzeGames(const Options& options, const Records& games) {
  const review::Effort effort = options.Effort(Milliseconds(200));
  QIYUAN_RETURN_IF_ERROR(CheckOutputs(options, games));
  int total = 0;
  for (const records::Record& record : games) total += records::CountMoves(record.moves);
  int done = 0;
  std::vector<review::Review> reviews;
  Records annotated;
  for (const records::Record& record : games) {
    QIYUAN_ASSIGN_OR_RETURN(reviews.emplace_back(), review::ReviewGame(record, effort, [&] {
                              ShowProgress(++done, total);
                            }));
    const review::Review& found = reviews.back();
    annotated.push_back(review::Annotated(found));
    if (options.json) continue;
    std::cout << (reviews.size() > 1 ? "\n" : "") << review::Title(found) << "\n\n"
              << review::TableText(review::MoveRows(found)) << '\n'
              << review::TableText(review::SeatRows(found)) << std::flush;
  }
  if (options.json) review::PrintAsJson(reviews);
  if (!options.html.empty())
    QIYUAN_RETURN_IF_ERROR(io::WriteAtomically(options.html, review::HtmlPage(reviews)));
  if (options.out.empty()) return absl::OkStatus();
  QIYUAN_ASSIGN_OR_RETURN(const std::string bytes, BytesForOut(options, annotated));
  return io::WriteAtomically(options.out, bytes);
}

// All that are sound, unless the flags ask for one. The others are reported.
absl::StatusOr<Records> GamesToReview(const std::string& path, const Options& options) {
  const auto format = options.record.OutputFormat(options.out, "");
  const bool holds_one = !options.out.empty() && format.ok() && !format->separator;
  if (options.ply || options.record.number || holds_one) {
    QIYUAN_ASSIGN_OR_RETURN(const records::Record record, options.record.ChosenRecord(path));
    return Records{record};
  }
  Records games;
  std::vector<absl::Status> faults;
  VisitGames(path, options.record.reading, [&](absl::StatusOr<records::Record> record) {
    if (record.ok())
      games.push_back(*std::move(record));
    else
      faults.push_back(record.status());
    return true;
  });
  for (const absl::Status& fault : faults) {
    if (games.empty() && &fault == &faults.back()) return fault;
    std::cerr << Translated(fault.message()) << '\n';
  }
  return games;
}

absl::Status Analyze(const std::string& operand, const Options& options) {
  if (!NamesFile(operand)) {
    QIYUAN_ASSIGN_OR_RETURN(const std::unique_ptr<Game> game, options.start.SetUp(operand));
    return AnalyzePosition(options, *game);
  }
  if (!options.start.position.empty() || !options.start.moves.empty()) {
    return BadInput("--position and --moves go with a game's name, not a file");
  }
  QIYUAN_ASSIGN_OR_RETURN(const Records games, GamesToReview(operand, options));
  const int moves = records::CountMoves(games.front().moves);
  if (!options.ply && (moves > 0 || games.size() > 1)) return AnalyzeGames(options, games);
  if (options.ply > moves) return BadInput("--ply: the game has only ", moves, " moves");
  QIYUAN_ASSIGN_OR_RETURN(const std::unique_ptr<Game> game,
                          records::Replay(games.front(), options.ply.value_or(0)));
  return AnalyzePosition(options, *game);
}

absl::Status Run(const Arguments& arguments) {
  Options options;
  Usage usage = {
      "analyze FILE|GAME",
      "Review the games in a record or a result file, move by move; or, given a game's name, one "
      "position.",
      {Flag::Seconds("time", "for each search (default: 0.2, or 3 for one position)", options.time),
       Flag::Number("nodes", "for each search, in place of a time", options.nodes, 1, kAnyNumber),
       Flag::Number("ply", "analyse only the position after this many of the record's moves",
                    options.ply, 0, kAnyNumber),
       Flag::Number("lines", "how many moves to show for one position", options.lines, 1, 100),
       Flag::Text("out", "FILE", "write the record again, with scores, remarks and better lines",
                  options.out),
       Flag::Text("html", "FILE", "write a page with a graph, and a diagram of each mistake",
                  options.html),
       Flag::Text("network", "FILE", "in Go: a KataGo model file", options.engine.eval.network),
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
  table.push_back({"analyze", "review a game, or one position", Run, true});
}

}  // namespace qiyuan::commands::analyze
