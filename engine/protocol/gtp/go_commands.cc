#include <functional>
#include <limits>
#include <memory>
#include <utility>

#include "absl/strings/str_split.h"
#include "engine/protocol/gtp/go_manners.h"
#include "engine/protocol/gtp/standard_commands.h"
#include "engine/protocol/gtp/turns.h"
#include "engine/records/formats/go_setup.h"
#include "engine/records/formats/go_sgf.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::gtp {
namespace {

using Answer = Server::Answer;

// Controllers send komi in every game. It keeps the board and its history.
Answer SetKomi(Server& server, const std::string& komi) {
  QIYUAN_ASSIGN_OR_RETURN(const double given, ParseNumber(komi, "komi", -1000, 1000));
  const Game& game = server.game();
  if (!IsGo(game)) return "";
  const std::string spec = game.spec().TextWith("komi", absl::StrCat(records::KomiInPoints(given)));
  QIYUAN_ASSIGN_OR_RETURN(std::unique_ptr<Game> changed, Replay(game, spec, game.StartText()));
  return Done(server.session().AdoptGame(std::move(changed)));
}

absl::Status RequireEmptyBoard(const Game& game) {
  QIYUAN_ASSIGN_OR_RETURN(const std::string rows, game.Ask("board"));
  if (rows.find_first_of("XO") != std::string::npos) return BadInput("board not empty");
  return absl::OkStatus();
}

Answer SetFreeHandicap(Server& server, const Arguments& vertices) {
  QIYUAN_RETURN_IF_ERROR(RequireEmptyBoard(server.game()));
  if (vertices.size() < 2) return BadInput("invalid handicap");
  const absl::Status status =
      records::SetUp(server.game(), {.black = vertices, .is_handicap = true});
  if (!status.ok()) return BadInput("bad vertex list: ", status.message());
  server.gui().free_handicap = records::StonesIn(server.game().StartText(), 'X');
  return "";
}

Answer PlaceHandicap(Server& server, absl::string_view kind, const std::string& count) {
  QIYUAN_RETURN_IF_ERROR(RequireEmptyBoard(server.game()));
  const Answer vertices = server.game().Ask(absl::StrCat(kind, " ", count));
  if (!vertices.ok()) return BadInput("invalid handicap");
  QIYUAN_RETURN_IF_ERROR(SetFreeHandicap(server, absl::StrSplit(*vertices, ' ')).status());
  server.gui().free_handicap.clear();  // These are surely a handicap.
  return *vertices;
}

Answer FixedHandicap(Server& server, const Arguments& arguments) {
  return PlaceHandicap(server, "fixed-handicap", arguments[0]);
}

Answer PlaceFreeHandicap(Server& server, const Arguments& arguments) {
  return PlaceHandicap(server, "free-handicap", arguments[0]);
}

Answer SetUpPlayer(Server& server, const Arguments& arguments) {
  QIYUAN_ASSIGN_OR_RETURN(const Seat seat, ParseColour(server.game(), arguments[0]));
  QIYUAN_ASSIGN_OR_RETURN(std::unique_ptr<Game> game, server.game().WithTurn(seat));
  return Done(server.session().AdoptGame(std::move(game)));
}

absl::StatusOr<std::unique_ptr<Game>> ReadRecord(const std::string& path, const GameSpec& rules,
                                                 int moves) {
  QIYUAN_ASSIGN_OR_RETURN(const auto nodes, records::ReadSgfMainLine(path));
  return records::GoFromSgf(nodes, rules, moves);
}

Answer LoadSgf(Server& server, const Arguments& arguments) {
  int next_move = std::numeric_limits<int>::max();
  if (arguments.size() == 2) {
    QIYUAN_ASSIGN_OR_RETURN(next_move, ParseInt(arguments[1], "the move number", 1, next_move));
  }
  auto game = ReadRecord(arguments[0], server.game().spec(), next_move - 1);
  if (!game.ok()) return BadInput("cannot load file: ", game.status().message());
  return Done(server.session().AdoptGame(*std::move(game)));
}

Answer ListStones(Server& server, const Arguments& arguments) {
  const std::vector<std::string> statuses = {"alive", "dead", "seki"};
  QIYUAN_ASSIGN_OR_RETURN(const int index, ParseChoice(arguments[0], "status", statuses));
  return server.session().Opinion(statuses[index]);
}

Answer ShowOwnership(Server& server, const Arguments& /*arguments*/) {
  QIYUAN_ASSIGN_OR_RETURN(const std::string rows, server.session().Opinion("ownership"));
  return "\n" + rows;
}

Answer SetPassing(Server& server, const Arguments& arguments) {
  QIYUAN_ASSIGN_OR_RETURN(const int manner,
                          ParseChoice(arguments[0], "way to pass", {"cleanup", "polite"}));
  server.gui().passes_politely = manner == 1;
  return "";
}

Answer SetResigning(Server& server, const Arguments& arguments) {
  QIYUAN_ASSIGN_OR_RETURN(server.gui().resign_percent,
                          ParseInt(arguments[0], "the percentage", 0, 50));
  return "";
}

}  // namespace

absl::Status AddStones(Game& game, const Arguments& words) {
  if (words.size() % 2 != 0) return BadInput("syntax error: each colour needs a vertex");
  records::GoSetup setup;
  for (std::size_t index = 0; index < words.size(); index += 2) {
    QIYUAN_ASSIGN_OR_RETURN(const Seat seat, ParseColour(game, words[index]));
    (seat == BlackSeat(game) ? setup.black : setup.white).push_back(words[index + 1]);
  }
  return records::SetUp(game, setup);
}

void AddGoCommand(Server& server, const std::string& name, const std::string& usage, Arity arity,
                  std::function<Answer(Server&, const Arguments&)> handler) {
  server.Add(name, usage, arity,
             [&server, name, own = std::move(handler)](const Request& request) -> Answer {
               if (!IsGo(server.game())) return BadInput(name, " is only for Go");
               return own(server, request.arguments);
             });
}

void AddGoCommands(Server& server) {
  const auto add = [&](const char* name, const char* usage, Arity arity, auto handler) {
    AddGoCommand(server, name, usage, arity, handler);
  };
  add("fixed_handicap", "COUNT", {1}, FixedHandicap);
  add("place_free_handicap", "COUNT", {1}, PlaceFreeHandicap);
  add("set_free_handicap", "VERTEX...", {0, Arity::kAny}, SetFreeHandicap);
  add("final_status_list", "alive, dead or seki", {1}, ListStones);
  add("loadsgf", "FILE [MOVE_NUMBER]", {1, 2}, LoadSgf);
  add("gogui-setup", "[COLOUR VERTEX]...", {0, Arity::kAny},
      [](Server& own, const Arguments& words) { return Done(AddStones(own.game(), words)); });
  add("gogui-setup_player", "COLOUR", {1}, SetUpPlayer);
  add("qiyuan-ownership", "", {}, ShowOwnership);
  add("qiyuan-passing", "cleanup or polite", {1}, SetPassing);
  add("qiyuan-resign", "PERCENT", {1}, SetResigning);
  server.Add("komi", "KOMI", {1},
             [&](const Request& request) { return SetKomi(server, request.arguments[0]); });
  server.Add("kgs-game_over", "", {0, Arity::kAny}, [](const Request&) { return ""; });
}

}  // namespace qiyuan::gtp
