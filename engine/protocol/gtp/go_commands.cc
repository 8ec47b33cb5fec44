#include <array>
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
using Arguments = std::vector<std::string>;
using GoHandler = Answer (*)(Server&, const Arguments&);

// Keeps the board and its history.
absl::Status ChangeRule(Server& server, absl::string_view key, absl::string_view value) {
  const Game& game = server.game();
  QIYUAN_ASSIGN_OR_RETURN(std::unique_ptr<Game> changed,
                          Replay(game, game.spec().TextWith(key, value), game.StartText()));
  return server.session().AdoptGame(std::move(changed));
}

// Controllers send komi in every game.
Answer SetKomi(Server& server, const std::string& komi) {
  QIYUAN_ASSIGN_OR_RETURN(const double given, ParseNumber(komi, "komi", -1000, 1000));
  if (!IsGo(server.game())) return "";
  return Done(ChangeRule(server, "komi", absl::StrCat(records::KomiInPoints(given))));
}

Answer SetKgsRules(Server& server, const Arguments& arguments) {
  // The scoring and the compensation of each.
  constexpr std::array<std::pair<const char*, const char*>, 4> kRules = {
      {{"area", "n"}, {"territory", "0"}, {"area", "n-1"}, {"area", "0"}}};
  QIYUAN_ASSIGN_OR_RETURN(
      const int index,
      ParseChoice(arguments[0], "rules", {"chinese", "japanese", "aga", "new_zealand"}));
  QIYUAN_RETURN_IF_ERROR(ChangeRule(server, "scoring", kRules[index].first));
  QIYUAN_RETURN_IF_ERROR(ChangeRule(server, "compensation", kRules[index].second));
  server.gui().passes_politely = true;
  return "";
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

Answer SetUpStones(Server& server, const Arguments& words) {
  if (words.size() % 2 != 0) return BadInput("syntax error: each colour needs a vertex");
  records::GoSetup setup;
  for (std::size_t index = 0; index < words.size(); index += 2) {
    QIYUAN_ASSIGN_OR_RETURN(const Seat seat, ParseColour(server.game(), words[index]));
    (seat == BlackSeat(server.game()) ? setup.black : setup.white).push_back(words[index + 1]);
  }
  return Done(records::SetUp(server.game(), setup));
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

void AddGoCommands(Server& server) {
  const auto add = [&](const char* name, const char* usage, Arity arity, GoHandler handler) {
    server.Add(name, usage, arity, [&server, name, handler](const Request& request) -> Answer {
      if (!IsGo(server.game())) return BadInput(name, " is only for Go");
      return handler(server, request.arguments);
    });
  };
  add("fixed_handicap", "COUNT", {1}, FixedHandicap);
  add("place_free_handicap", "COUNT", {1}, PlaceFreeHandicap);
  add("set_free_handicap", "VERTEX...", {0, Arity::kAny}, SetFreeHandicap);
  add("final_status_list", "alive, dead or seki", {1}, ListStones);
  add("loadsgf", "FILE [MOVE_NUMBER]", {1, 2}, LoadSgf);
  add("gogui-setup", "[COLOUR VERTEX]...", {0, Arity::kAny}, SetUpStones);
  add("gogui-setup_player", "COLOUR", {1}, SetUpPlayer);
  add("kgs-rules", "RULES", {1}, SetKgsRules);
  add("qiyuan-ownership", "", {}, ShowOwnership);
  add("qiyuan-passing", "cleanup or polite", {1}, SetPassing);
  add("qiyuan-resign", "PERCENT", {1}, SetResigning);
  server.Add("komi", "KOMI", {1},
             [&](const Request& request) { return SetKomi(server, request.arguments[0]); });
  server.Add("kgs-game_over", "", {0, Arity::kAny}, [](const Request&) { return ""; });
}

}  // namespace qiyuan::gtp
