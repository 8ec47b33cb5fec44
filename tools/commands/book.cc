#include <iostream>
#include <limits>

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "engine/io/files.h"
#include "engine/records/notes.h"
#include "engine/records/players_notation.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "tools/books/book_builder.h"
#include "tools/books/text_export.h"
#include "tools/cli/command.h"
#include "tools/cli/json_output.h"
#include "tools/cli/outputs.h"
#include "tools/cli/position_flags.h"
#include "tools/recording/game_files.h"
#include "tools/review/reports.h"

namespace qiyuan::commands::book {
namespace {

constexpr int kAnyNumber = std::numeric_limits<int>::max();

struct BuildOptions {
  std::string out;
  int plies = 30;
  int fewest_games = 1;
  std::optional<std::uint64_t> nodes;
  EngineOptions engine;
  bool json = false;
};

struct Counts {
  std::int64_t games = 0;
  std::int64_t refused = 0;
};

absl::Status AddPath(const std::string& path, const Game& start, BookBuilder& builder,
                     Counts& counts) {
  constexpr int kMostTold = 20;
  QIYUAN_ASSIGN_OR_RETURN(const std::vector<std::string> files, FilesIn(path));
  for (const std::string& file : files) {
    VisitGames(file, {.spec = start.spec().Text()},
               [&](const absl::StatusOr<records::Record>& record) {
                 const absl::Status status = record.ok() ? builder.Add(*record) : record.status();
                 counts.games += status.ok();
                 if (!status.ok() && ++counts.refused <= kMostTold)
                   std::cerr << (record.ok() ? file + ": " : "") << status.message() << '\n';
                 return true;
               });
  }
  return absl::OkStatus();
}

absl::Status Build(const Arguments& operands, const BuildOptions& options) {
  QIYUAN_ASSIGN_OR_RETURN(std::unique_ptr<Game> start, NewGame(operands[0]));
  const GameInfo& info = start->info();
  if (info.books.fields == 0) return BadInput(info.name, " has secrets, and so no opening books");
  if (options.out.empty()) return BadInput("name the book with --out");
  const bool is_text = info.books.has_text_books && absl::EndsWithIgnoreCase(options.out, ".db");
  QIYUAN_RETURN_IF_ERROR(CheckBookOutput(options.out, is_text));

  BookBuilder builder(*start, options.plies);
  Counts counts;
  for (const std::string& path : std::span(operands).subspan(1))
    QIYUAN_RETURN_IF_ERROR(AddPath(path, *start, builder, counts));
  std::vector<BookEntry> entries = builder.TakeEntries(options.fewest_games);
  if (entries.empty())
    return BadInput("the ", counts.games, " games that could be used leave no move for a book");
  PositionBook book(std::move(start), entries);
  if (options.nodes)
    QIYUAN_RETURN_IF_ERROR(AddValues(book, entries, options.engine, *options.nodes));
  QIYUAN_RETURN_IF_ERROR(is_text ? io::WriteAtomically(options.out, TextBookOf(book))
                                 : book.Save(options.out));
  if (options.json) {
    PrintJson({{"games", counts.games}, {"refused", counts.refused}, {"moves", entries.size()}});
  } else {
    std::cout << entries.size() << " moves from " << counts.games << " games; " << counts.refused
              << " left out\n";
  }
  return absl::OkStatus();
}

absl::Status RunBuild(const Arguments& arguments) {
  BuildOptions options;
  Usage usage = {
      "book build GAME PATH... --out FILE",
      "Make an opening book from records and result files, or folders of them.",
      {Flag::Text("out", "FILE", "the book; in shogi, a name in .db gives YaneuraOu's format",
                  options.out),
       Flag::Number("plies", "how many of each game's moves count", options.plies, 1, 1000),
       Flag::Number("min-games", "leave out moves that fewer games have", options.fewest_games, 1,
                    kAnyNumber),
       Flag::Number("nodes", "value each move by a search of this size", options.nodes, 1,
                    kAnyNumber),
       Flag::Json(options.json)},
      2,
      kAnyNumber};
  usage.Add(SearchResourceFlags(options.engine));
  return RunWithFlags(usage, arguments,
                      [&](const Arguments& operands) { return Build(operands, options); });
}

void PrintAsJson(const Game& game, const std::vector<BookMove>& moves) {
  using Json = nlohmann::ordered_json;
  Json listed = Json::array();
  for (const auto& [entry, spellings] : moves) {
    listed.push_back({{"move", spellings.front()},
                      {"games", entry->games},
                      {"score", entry->MeanScore() ? Json(*entry->MeanScore()) : Json()},
                      {"value", entry->IsValued() ? Json(entry->value) : Json()},
                      {"mirrors", std::vector(spellings.begin() + 1, spellings.end())}});
  }
  PrintJson({{"game", game.spec().Text()}, {"seat", game.ToMove()}, {"moves", listed}});
}

void PrintAsTable(const Game& game, const std::vector<BookMove>& moves) {
  std::vector<review::Row> rows = {{"Move", "", "Games", "Score", "Value"}};
  for (const auto& [entry, spellings] : moves) {
    const std::string& move = spellings.front();
    const std::string customary = records::PlayersNotation(game, move);
    rows.push_back({move, customary == move ? "" : customary, absl::StrCat(entry->games),
                    entry->MeanScore() ? absl::StrFormat("%.1f%%", 100 * *entry->MeanScore()) : "",
                    entry->IsValued() ? records::ScoreText(entry->value) : ""});
  }
  std::cout << (moves.empty() ? "The book has no move here.\n" : review::TableText(rows));
}

absl::Status RunShow(const Arguments& arguments) {
  PositionFlags start;
  bool json = false;
  Usage usage = {"book show FILE",
                 "List a book's moves in one position, with the mover's score.",
                 {Flag::Json(json)},
                 1,
                 1};
  usage.Add(start.Flags());
  return RunWithFlags(usage, arguments, [&](const Arguments& files) -> absl::Status {
    QIYUAN_ASSIGN_OR_RETURN(PositionBook book, PositionBook::Open(files[0]));
    QIYUAN_ASSIGN_OR_RETURN(const std::unique_ptr<Game> game,
                            start.SetUp(book.start().spec().Text()));
    (json ? PrintAsJson : PrintAsTable)(*game, book.Moves(*game));
    return absl::OkStatus();
  });
}

absl::Status Run(const Arguments& arguments) {
  const std::string action = arguments.empty() ? "" : arguments[0];
  if (action == "--help" || action == "-help" || action == "-h") {
    QIYUAN_RETURN_IF_ERROR(RunBuild({"--help"}));
    std::cout << '\n';
    return RunShow({"--help"});
  }
  QIYUAN_ASSIGN_OR_RETURN(const int index, ParseChoice(action, "action", {"build", "show"}));
  return (index == 0 ? RunBuild : RunShow)({arguments.begin() + 1, arguments.end()});
}

}  // namespace

void Register(CommandTable& table) {
  table.push_back({"book", "make and browse opening books", Run});
}

}  // namespace qiyuan::commands::book
