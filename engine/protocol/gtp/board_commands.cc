#include <memory>
#include <utility>

#include "engine/protocol/gtp/go_manners.h"
#include "engine/protocol/gtp/standard_commands.h"
#include "engine/protocol/gtp/turns.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::gtp {
namespace {

using Answer = Server::Answer;

// GTP's empty board has no handicap stones, whatever the game's spec says.
absl::StatusOr<GameSpec> PlainSpec(const Game& game) {
  if (!IsGo(game)) return game.spec();
  QIYUAN_ASSIGN_OR_RETURN(const std::unique_ptr<Game> plain,
                          NewGame(game.spec().TextWith("handicap", "0")));
  return plain->spec();
}

Answer ClearBoard(Server& server) {
  QIYUAN_ASSIGN_OR_RETURN(const GameSpec spec, PlainSpec(server.game()));
  return Done(server.StartGame(spec.Text()));
}

Answer SetBoardSize(Server& server, const Request& request) {
  absl::Status refusal = BadInput("unacceptable size");
  const std::string& size = request.arguments.front();
  if (!ParseInt(size, "", -1'000'000, 1'000'000).ok()) {
    return BadInput("syntax error: ", Quoted(size), " is not a size");
  }
  const int present = BoardSize(server.game());
  if (size != request.arguments.back() || present == 0) return refusal;
  QIYUAN_ASSIGN_OR_RETURN(const GameSpec spec, PlainSpec(server.game()));
  if (!spec.Has("size") && size != absl::StrCat(present)) return refusal;
  if (!server.StartGame(spec.Has("size") ? spec.TextWith("size", size) : spec.Text()).ok()) {
    return refusal;
  }
  server.gui().draws_board = true;
  // A large network takes long to get ready for a size, and the first search reports any fault.
  if (IsGo(server.game())) server.session().Prepare().IgnoreError();
  return "";
}

absl::Status Play(Game& game, GuiState& gui, absl::string_view colour, absl::string_view text) {
  QIYUAN_ASSIGN_OR_RETURN(const Seat seat, ParseColour(game, colour));
  QIYUAN_ASSIGN_OR_RETURN(const std::string move, gui.Read(game, text));
  absl::Status status = PlayFor(seat, move, game, gui);
  if (status.ok()) return status;
  // The controllers of these two compare the message with the standard's.
  if (IsGo(game) || IsOthello(game)) return BadInput("illegal move");
  return BadInput("illegal move: ", status.message());
}

Answer PlaySequence(Server& server, const Request& request) {
  const std::vector<std::string>& words = request.arguments;
  if (words.size() % 2 != 0) return BadInput("syntax error: each colour needs a move");
  std::unique_ptr<Game> game = server.game().Clone();
  GuiState gui = server.gui();
  for (std::size_t index = 0; index < words.size(); index += 2) {
    QIYUAN_RETURN_IF_ERROR(Play(*game, gui, words[index], words[index + 1]));
  }
  server.gui() = std::move(gui);
  return Done(server.session().AdoptGame(std::move(game)));
}

Answer Undo(Server& server, const Request& request) {
  int count = 1;
  if (!request.arguments.empty()) {
    QIYUAN_ASSIGN_OR_RETURN(count, ParseInt(request.arguments[0], "the count", 0, 1'000'000));
  }
  std::unique_ptr<Game> game = server.game().Clone();
  for (; count > 0; --count) {
    if (!TakeBack(*game, server.gui())) return BadInput("cannot undo");
  }
  return Done(server.session().AdoptGame(std::move(game)));
}

Answer FinalScore(Server& server) {
  const Game& game = server.game();
  if (IsGo(game)) {
    QIYUAN_ASSIGN_OR_RETURN(const std::unique_ptr<Game> counted,
                            WithRealHandicap(game, server.gui(), false));
    QIYUAN_ASSIGN_OR_RETURN(const std::string text, server.session().Opinion(*counted, "lead"));
    QIYUAN_ASSIGN_OR_RETURN(const double lead, ParseNumber(text, "the lead", -1e7, 1e7));
    return ScoreText(lead);
  }
  const absl::StatusOr<std::vector<double>> scores = game.Scores();
  if (!scores.ok() || game.Seats() != 2) return BadInput("cannot score");
  const Seat black = BlackSeat(game);
  return ScoreText((*scores)[black] - (*scores)[1 - black]);
}

Answer ShowBoard(const Game& game) {
  // With secrets only one seat's view may be known, and that need not be the mover's.
  Answer diagram = game.Diagram(game.ToMove(), Glyphs::kAscii);
  for (Seat seat = 0; seat < game.Seats() && !diagram.ok(); ++seat) {
    diagram = game.Diagram(seat, Glyphs::kAscii);
  }
  return diagram.ok() ? "\n" + *diagram : diagram;
}

}  // namespace

void AddBoardCommands(Server& server) {
  for (const char* name : {"boardsize", "rectangular_boardsize"}) {
    server.Add(name, "SIZE", {1, 2},
               [&](const Request& request) { return SetBoardSize(server, request); });
  }
  server.Add("clear_board", "", {}, [&](const Request&) { return ClearBoard(server); });
  server.Add("play", "COLOUR MOVE", {2, Arity::kAny}, [&](const Request& request) {
    return Done(Play(server.game(), server.gui(), request.arguments[0], request.Rest(1)));
  });
  server.Add("gogui-play_sequence", "[COLOUR MOVE]...", {0, Arity::kAny},
             [&](const Request& request) { return PlaySequence(server, request); });
  server.Add("undo", "", {}, [&](const Request& request) { return Undo(server, request); });
  server.Add("gg-undo", "[COUNT]", {0, 1},
             [&](const Request& request) { return Undo(server, request); });
  server.Add("final_score", "", {}, [&](const Request&) { return FinalScore(server); });
  server.Add("showboard", "", {}, [&](const Request&) { return ShowBoard(server.game()); });
}

}  // namespace qiyuan::gtp
