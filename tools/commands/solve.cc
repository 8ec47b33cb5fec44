#include <climits>
#include <iostream>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "engine/player/session.h"
#include "engine/records/formats/go_sgf.h"
#include "engine/records/players_notation.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "tools/cli/command.h"
#include "tools/cli/json_output.h"
#include "tools/cli/position_flags.h"
#include "tools/cli/record_flags.h"

namespace qiyuan::commands::solve {
namespace {

std::vector<std::string> InPlayersNotation(const Game& start,
                                           const std::vector<std::string>& line) {
  const std::unique_ptr<Game> game = start.Clone();
  std::vector<std::string> written;
  for (const std::string& move : line) {
    written.push_back(records::PlayersNotation(*game, move));
    if (!game->Play(move).ok()) break;
  }
  return written;
}

void PrintAsJson(const Solution& solution, const std::vector<std::string>& written, bool shortest) {
  nlohmann::ordered_json answer = {{"value", solution.Value()},
                                   {"line", solution.line},
                                   {"notation", written},
                                   {"nodes", solution.nodes},
                                   {"ms", solution.time.count()}};
  if (!solution.target.empty())
    answer.update({{"target", solution.target}, {"status", solution.status}});
  if (shortest) {
    answer["shortest"] = solution.shortest;
    answer["alternatives"] = solution.alternatives;
    answer["undecided"] = solution.undecided;
  }
  PrintJson(answer);
}

void Print(const Solution& solution, const std::vector<std::string>& written, bool shortest) {
  const auto words = [](const std::vector<std::string>& moves) {
    return absl::StrJoin(moves, " ");
  };
  std::cout << solution.Value() << (solution.line.empty() ? "" : " ") << words(solution.line)
            << '\n';
  if (written != solution.line) std::cout << words(written) << '\n';
  if (!solution.status.empty())
    std::cout << "the group at " << solution.target << ": " << solution.status << '\n';
  if (shortest && !solution.line.empty()) {
    std::cout << solution.line.size() << " plies, "
              << (solution.shortest ? "the shortest" : "not proved the shortest") << '\n';
    if (!solution.alternatives.empty())
      std::cout << "also wins: " << words(solution.alternatives) << '\n';
    if (!solution.undecided.empty())
      std::cout << "undecided: " << words(solution.undecided) << '\n';
  }
  std::cerr << absl::StrFormat("%d nodes in %d ms\n", solution.nodes, solution.time.count());
}

struct Options {
  PositionFlags start;
  RecordFlags record;
  std::optional<int> ply;
  EngineOptions engine;
  std::optional<Milliseconds> time = std::chrono::seconds(60);
  SolveLimits limits;
  bool json = false;
};

// A record that is set up is a problem, and its moves are the answer. A cross marks its group.
absl::StatusOr<std::unique_ptr<Game>> PositionToSolve(const std::string& operand,
                                                      Options& options) {
  if (!NamesFile(operand)) {
    if (options.ply || options.record.number) return BadInput("--ply and --number go with a file");
    return options.start.SetUp(operand);
  }
  if (!options.start.position.empty() || !options.start.moves.empty()) {
    return BadInput("--position and --moves go with a game's name, not a file");
  }
  QIYUAN_ASSIGN_OR_RETURN(const records::Record record, options.record.ChosenRecord(operand));
  const int moves = records::CountMoves(record.moves);
  if (options.ply > moves) return BadInput("--ply: the game has only ", moves, " moves");
  QIYUAN_ASSIGN_OR_RETURN(
      std::unique_ptr<Game> game,
      records::Replay(record, options.ply.value_or(record.start.empty() ? moves : 0)));
  if (options.limits.life_and_death && options.limits.target.empty() && game->Plies() == 0)
    options.limits.target = records::CrossedStone(record, *game);
  return game;
}

absl::Status Solve(const std::string& operand, Options& options) {
  if (!options.limits.target.empty() && !options.limits.life_and_death)
    return BadInput("--target goes with --life-and-death");
  QIYUAN_ASSIGN_OR_RETURN(std::unique_ptr<Game> game, PositionToSolve(operand, options));
  Session session(std::move(game));
  QIYUAN_RETURN_IF_ERROR(session.Configure(options.engine));
  absl::StatusOr<Solution> solution;
  session.StartSolving(session.game(), options.time, options.limits,
                       [&](const absl::StatusOr<Solution>& found) { solution = found; });
  session.Finish();
  QIYUAN_RETURN_IF_ERROR(solution.status());
  (options.json ? PrintAsJson : Print)(*solution, InPlayersNotation(session.game(), solution->line),
                                       options.limits.shortest);
  return absl::OkStatus();
}

absl::Status Run(const Arguments& arguments) {
  Options options;
  Usage usage = {"solve FILE|GAME",
                 "Prove the value of a position for the seat to move, and print the line.",
                 {Flag::Seconds("time", "give up after this long", options.time),
                  Flag::Switch("threats", "a mate problem: look only for a win by unbroken threats",
                               options.limits.threats_only),
                  Flag::Switch("shortest",
                               "go on to the shortest win, and name the other first moves that win",
                               options.limits.shortest),
                  Flag::Switch("life-and-death", "in Go: whether an enclosed group lives",
                               options.limits.life_and_death),
                  Flag::Text("target", "POINT", "a stone of that group, which has to survive",
                             options.limits.target),
                  Flag::Number("ply", "solve the position after this many of the record's moves",
                               options.ply, 0, INT_MAX),
                  Flag::Json(options.json)},
                 1,
                 1};
  usage.Add(options.start.Flags());
  usage.Add(options.record.ReadingFlags());
  usage.Add(SearchResourceFlags(options.engine));
  return RunWithFlags(usage, arguments,
                      [&](const Arguments& operands) { return Solve(operands[0], options); });
}

}  // namespace

void Register(CommandTable& table) {
  table.push_back({"solve", "prove the value of a position", Run});
}

}  // namespace qiyuan::commands::solve
