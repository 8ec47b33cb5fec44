#include <iostream>
#include <limits>
#include <utility>

#include "absl/strings/str_format.h"
#include "engine/io/files.h"
#include "engine/records/notes.h"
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

absl::StatusOr<review::Effort> EffortOf(const ParsedFlags& flags, const char* usual_seconds) {
  review::Effort effort{.glyphs = flags.Has("ascii") ? Glyphs::kAscii : Glyphs::kUnicode};
  for (const char* option : {"hash", "threads"}) {
    if (flags.Has(option))
      QIYUAN_RETURN_IF_ERROR(effort.options.Set(option, flags.values.at(option)));
  }
  if (flags.Has("nodes")) {
    QIYUAN_ASSIGN_OR_RETURN(effort.limits.nodes,
                            ParseInt(flags.values.at("nodes"), "the nodes", 1, kAnyNumber));
  }
  if (flags.Has("time") || !flags.Has("nodes")) {
    QIYUAN_ASSIGN_OR_RETURN(effort.time,
                            records::ParseSeconds(flags.ValueOr("time", usual_seconds)));
  }
  return effort;
}

absl::Status AnalyzePosition(const ParsedFlags& flags, const Game& game) {
  if (flags.Has("out") || flags.Has("html"))
    return BadInput("--out and --html need a game's moves");
  QIYUAN_RETURN_IF_ERROR(game.RequireOngoing());
  QIYUAN_ASSIGN_OR_RETURN(review::Effort effort, EffortOf(flags, "3"));
  QIYUAN_ASSIGN_OR_RETURN(effort.limits.lines,
                          ParseInt(flags.ValueOr("lines", "3"), "the lines", 1, 100));
  QIYUAN_ASSIGN_OR_RETURN(const auto choices, review::ReviewPosition(game, effort));
  if (flags.Has("json")) {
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
absl::StatusOr<std::string> BytesForOut(const ParsedFlags& flags, const records::Record& record) {
  const std::string& path = flags.values.at("out");
  QIYUAN_ASSIGN_OR_RETURN(const records::Format format,
                          review::OutputFormat(flags, path, record.spec));
  QIYUAN_ASSIGN_OR_RETURN(std::string bytes, records::WriteInFormat(record, format));
  QIYUAN_RETURN_IF_ERROR(CheckRecordOutput(path, bytes, format, record.spec));
  return bytes;
}

// A review takes a while, so whatever would keep it from being saved is found first.
absl::Status CheckOutputs(const ParsedFlags& flags, records::Record record) {
  QIYUAN_RETURN_IF_ERROR(CheckDistinctFiles({flags.ValueOr("out", ""), flags.ValueOr("html", "")}));
  if (flags.Has("html")) QIYUAN_RETURN_IF_ERROR(CheckPageOutput(flags.values.at("html")));
  // The review will score the moves.
  for (records::RecordedMove& move : record.moves) move.score = move.score.value_or(0);
  return flags.Has("out") ? BytesForOut(flags, record).status() : absl::OkStatus();
}

absl::Status AnalyzeGame(const ParsedFlags& flags, const records::Record& record) {
  QIYUAN_ASSIGN_OR_RETURN(const review::Effort effort, EffortOf(flags, "0.2"));
  QIYUAN_RETURN_IF_ERROR(CheckOutputs(flags, record));
  const auto progress = [&](int done) {
    ShowProgress(done, static_cast<int>(record.moves.size()));
  };
  QIYUAN_ASSIGN_OR_RETURN(const review::Review found, review::ReviewGame(record, effort, progress));
  if (flags.Has("json")) {
    review::PrintAsJson(found);
  } else {
    std::cout << review::Title(found) << "\n\n"
              << review::TableText(review::MoveRows(found)) << '\n'
              << review::TableText(review::SeatRows(found));
  }
  if (flags.Has("html")) {
    QIYUAN_RETURN_IF_ERROR(io::ReplaceFile(flags.values.at("html"), review::HtmlPage(found)));
  }
  if (!flags.Has("out")) return absl::OkStatus();
  QIYUAN_ASSIGN_OR_RETURN(const std::string bytes, BytesForOut(flags, review::Annotated(found)));
  return io::ReplaceFile(flags.values.at("out"), bytes);
}

// The game that is asked for, or else the first sound one.
absl::StatusOr<records::Record> ChosenRecord(const ParsedFlags& flags) {
  const std::string& path = flags.operands[0];
  QIYUAN_ASSIGN_OR_RETURN(const auto number, review::WantedGame(flags));
  if (number) return records::LoadRecord(path, review::ReadOptionsOf(flags), *number);
  std::optional<absl::StatusOr<records::Record>> chosen;
  records::VisitRecordFile(path, review::ReadOptionsOf(flags),
                           [&](absl::StatusOr<records::Record> next) {
                             if (chosen && chosen->ok()) {
                               std::cerr << path << " holds more games; choose one with --number\n";
                               return false;
                             }
                             if (chosen) std::cerr << chosen->status().message() << '\n';
                             chosen = std::move(next);
                             return true;
                           });
  return *std::move(chosen);
}

absl::Status Run(const Arguments& arguments) {
  const Usage usage = review::WithRecordFlags(WithPositionFlags(
      {"analyze FILE|GAME",
       "Review the game in a record, move by move; or, given a game's name, one position.",
       {{"time", "for each search (default: 0.2, or 3 for one position)", "SECONDS"},
        {"nodes", "for each search, in place of a time", "N"},
        {"hash", "memory to use (default: 64)", "MB"},
        {"threads", "threads to use (default: 1)", "N"},
        {"ply", "analyse only the position after this many of the record's moves", "N"},
        {"lines", "how many moves to show for one position (default: 3)", "N"},
        {"out", "write the record again, with scores and remarks", "FILE"},
        {"html", "write a page with a graph, and a diagram of each mistake", "FILE"},
        {"ascii", "use no Chinese or Japanese characters"},
        {"json", "print one JSON object"}},
       1,
       1}));
  QIYUAN_ASSIGN_OR_RETURN(const auto flags, ParseFlags(usage, arguments));
  if (!flags) return absl::OkStatus();
  if (!NamesFile(flags->operands[0])) {
    QIYUAN_ASSIGN_OR_RETURN(const std::unique_ptr<Game> game, GameFromFlags(*flags));
    return AnalyzePosition(*flags, *game);
  }
  if (flags->Has("position") || flags->Has("moves"))
    return BadInput("--position and --moves go with a game's name, not a file");
  QIYUAN_ASSIGN_OR_RETURN(const records::Record record, ChosenRecord(*flags));
  if (!flags->Has("ply") && !record.moves.empty()) return AnalyzeGame(*flags, record);
  QIYUAN_ASSIGN_OR_RETURN(const int plies, ParseInt(flags->ValueOr("ply", "0"), "the ply", 0,
                                                    static_cast<int>(record.moves.size())));
  QIYUAN_ASSIGN_OR_RETURN(const std::unique_ptr<Game> game, records::Replay(record, plies));
  return AnalyzePosition(*flags, *game);
}

}  // namespace

void Register(CommandTable& table) {
  table.push_back({"analyze", "review a game, or one position", Run});
}

}  // namespace qiyuan::commands::analyze
