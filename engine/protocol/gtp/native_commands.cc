#include "engine/protocol/gtp/native_commands.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "engine/protocol/gtp/search_text.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::gtp {
namespace {

using Answer = Server::Answer;

absl::StatusOr<Seat> ParseSeat(const Game& game, absl::string_view text) {
  return ParseInt(text, "the seat", 0, game.Seats() - 1);
}

std::string GameList() {
  std::string list;
  for (const GameInfo* info : ListGames()) {
    std::string name = info->name;
    // Quarry looks for these two in exactly this spelling.
    if (name == "go" || name == "othello") name[0] = absl::ascii_toupper(name[0]);
    absl::StrAppend(&list, name, "\n");
  }
  return list;
}

absl::Status ObserveAll(Game& game, const std::vector<std::string>& reports) {
  const int start = game.Plies();
  for (const std::string& report : reports) {
    const absl::Status status = game.Observe(report);
    if (status.ok()) continue;
    while (game.Plies() > start) game.Undo();
    return BadInput("impossible report ", Quoted(report), ": ", status.message());
  }
  return absl::OkStatus();
}

void AddSetUp(Server& server) {
  server.Add("list_games", "", {}, [](const Request&) { return GameList(); });
  server.Add("set_game", "SPEC", {1}, [&](const Request& request) {
    const absl::Status status = server.StartGame(request.arguments[0]);
    // Off the clock. If memory is short, the first search says so.
    if (status.ok()) server.session().Prepare().IgnoreError();
    return Done(status);
  });
  server.Add("set_option", "NAME VALUE", {1, Arity::kAny}, [&](const Request& request) {
    return Done(server.session().SetOption(request.arguments[0], request.Rest(1)));
  });
  server.Add(
      "set_position", "startpos or a position", {1, Arity::kAny},
      [&](const Request& request) { return Done(server.game().SetPosition(request.Rest())); });
  server.Add("set_view", "SEAT VIEW", {2, Arity::kAny}, [&](const Request& request) -> Answer {
    QIYUAN_ASSIGN_OR_RETURN(const Seat seat, ParseSeat(server.game(), request.arguments[0]));
    return Done(server.game().SetView(seat, request.Rest(1)));
  });
  server.Add("move", "MOVE...", {1, Arity::kAny},
             [&](const Request& request) { return Done(server.game().PlayAll(request.Rest())); });
  server.Add("observe", "REPORT...", {1, Arity::kAny}, [&](const Request& request) {
    return Done(ObserveAll(server.game(), request.arguments));
  });
}

void AddQuestions(Server& server) {
  server.Add("position", "", {}, [&](const Request&) { return server.game().PositionText(); });
  server.Add("view", "SEAT", {1}, [&](const Request& request) -> Answer {
    QIYUAN_ASSIGN_OR_RETURN(const Seat seat, ParseSeat(server.game(), request.arguments[0]));
    return server.game().ViewText(seat);
  });
  server.Add("to_move", "", {},
             [&](const Request&) { return absl::StrCat(server.game().ToMove()); });
  server.Add("legal_moves", "", {},
             [&](const Request&) { return absl::StrJoin(server.game().LegalMoves(), " "); });
  server.Add("forbidden", "", {}, [&](const Request&) { return server.game().Ask("forbidden"); });
  server.Add("result", "", {}, [&](const Request&) {
    const Outcome outcome = server.game().Result();
    return absl::StrCat(OutcomeText(outcome), outcome.finished ? " # " : "", outcome.reason);
  });
  server.Add("scores", "", {}, [&](const Request&) -> Answer {
    QIYUAN_ASSIGN_OR_RETURN(const std::vector<double> scores, server.game().Scores());
    return absl::StrJoin(scores, " ", [](std::string* text, double score) {
      absl::StrAppendFormat(text, "%.15g", score + 0.0);
    });
  });
}

absl::Status Perft(Server& server, const Request& request) {
  QIYUAN_ASSIGN_OR_RETURN(const int depth, ParseInt(request.arguments[0], "the depth", 0, kMaxPly));
  server.session().StartWork(
      server.game(), [&server, depth, id = request.id](const Game& game, const auto& stopped) {
        const absl::StatusOr<std::uint64_t> count = game.PerftUntil(depth, stopped);
        server.Reply(id, count.ok() ? Answer(absl::StrCat(*count)) : Answer(count.status()));
      });
  return absl::OkStatus();
}

absl::Status Search(Server& server, const Request& request) {
  QIYUAN_ASSIGN_OR_RETURN(const SearchRequest search, ParseSearchArguments(request.arguments));
  QIYUAN_RETURN_IF_ERROR(server.game().RequireOngoing());
  server.session().Start(
      server.game(), search, {},
      [&server, id = request.id](const absl::StatusOr<SearchReport>& report) {
        server.Reply(id, report.ok() ? Answer(SearchReply(*report)) : Answer(report.status()));
      });
  return absl::OkStatus();
}

absl::Status Solve(Server& server, const Request& request) {
  constexpr Milliseconds kUsualTime(10'000);
  QIYUAN_ASSIGN_OR_RETURN(const SearchRequest search, ParseSearchArguments(request.arguments));
  if (search.limits.depth > 0 || search.clock.remaining || search.clock.byoyomi.count() > 0) {
    return BadInput("solve is limited only by time and nodes");
  }
  server.session().StartSolving(
      server.game(), request.arguments.empty() ? kUsualTime : search.clock.per_move,
      {search.limits.nodes}, [&server, id = request.id](const absl::StatusOr<Solution>& solution) {
        if (!solution.ok()) return server.Reply(id, solution.status());
        std::string reply = solution->Value();
        for (const std::string& move : solution->line) absl::StrAppend(&reply, " ", move);
        server.Reply(id, reply);
      });
  return absl::OkStatus();
}

}  // namespace

void AddNativeCommands(Server& server) {
  AddSetUp(server);
  AddQuestions(server);
  server.AddSearch("perft", "DEPTH", {1},
                   [&](const Request& request) { return Perft(server, request); });
  server.AddSearch("search", "[time=MS] [nodes=N] [depth=D]", {0, Arity::kAny},
                   [&](const Request& request) { return Search(server, request); });
  server.AddSearch("solve", "[time=MS] [nodes=N]", {0, 2},
                   [&](const Request& request) { return Solve(server, request); });
}

}  // namespace qiyuan::gtp
