#include <iostream>
#include <limits>
#include <random>

#include "absl/strings/str_split.h"
#include "engine/io/files.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "tools/cli/command.h"
#include "tools/cli/position_flags.h"
#include "tools/play/terminal_game.h"

namespace qiyuan::commands::play {
namespace {

absl::StatusOr<std::unique_ptr<Game>> GameToPlay(const ParsedFlags& flags,
                                                 TerminalSettings& settings) {
  if (!NamesFile(flags.operands[0])) return GameFromFlags(flags, settings.seed);
  if (flags.Has("position")) return BadInput("a record has its own position");
  QIYUAN_ASSIGN_OR_RETURN(settings.resumed, records::LoadRecord(flags.operands[0]));
  QIYUAN_ASSIGN_OR_RETURN(std::unique_ptr<Game> game, records::Replay(settings.resumed));
  QIYUAN_RETURN_IF_ERROR(game->PlayAll(flags.ValueOr("moves", "")));
  return game;
}

absl::Status Run(const Arguments& arguments) {
  const Usage usage = WithPositionFlags(
      {"play GAME|FILE",
       "Play against the engine in the terminal, or go on with the game in a record.",
       {{"seat",
         "your seat, from 0; several, such as 0,1, for several people (default: 0, or the one to "
         "move in a record)",
         "N"},
        {"level", "from 1 (a beginner can win) to 10 (the default)", "N"},
        {"time", "the engine's time for a move (default: 1)", "SECONDS"},
        {"seed", "repeat a deal and the engine's choices", "N"},
        {"save", "keep the game there after every move, in the format of its extension", "FILE"},
        {"ascii", "draw the board without Chinese or Japanese characters"}},
       1,
       1});
  QIYUAN_ASSIGN_OR_RETURN(const auto flags, ParseFlags(usage, arguments));
  if (!flags) return absl::OkStatus();

  TerminalSettings settings{.people = {},
                            .glyphs = flags->Has("ascii") ? Glyphs::kAscii : Glyphs::kUnicode};
  QIYUAN_ASSIGN_OR_RETURN(settings.seed,
                          ParseInt64(flags->ValueOr("seed", absl::StrCat(std::random_device()())),
                                     "the seed", 0, std::numeric_limits<std::int64_t>::max()));
  QIYUAN_ASSIGN_OR_RETURN(settings.level,
                          ParseInt(flags->ValueOr("level", "10"), "the level", 1, kFullStrength));
  QIYUAN_ASSIGN_OR_RETURN(const double seconds,
                          ParseNumber(flags->ValueOr("time", "1"), "the time", 0, 1e6));
  settings.time = Milliseconds(static_cast<std::int64_t>(seconds * 1000));
  settings.save_file = flags->ValueOr("save", "");
  QIYUAN_ASSIGN_OR_RETURN(std::unique_ptr<Game> game, GameToPlay(*flags, settings));
  const std::string seats =
      flags->ValueOr("seat", absl::StrCat(settings.resumed.spec.empty() ? 0 : game->ToMove()));
  for (const absl::string_view text : absl::StrSplit(seats, ',')) {
    QIYUAN_ASSIGN_OR_RETURN(const Seat seat, ParseInt(text, "the seat", 0, game->Seats() - 1));
    settings.people.push_back(seat);
  }
  return TerminalGame(std::move(game), settings, std::cin, std::cout).Run();
}

}  // namespace

void Register(CommandTable& table) { table.push_back({"play", "play in the terminal", Run}); }

}  // namespace qiyuan::commands::play
