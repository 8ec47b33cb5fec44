#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "engine/protocol/gtp/standard_commands.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::gtp {
namespace {

using Answer = Server::Answer;

Answer GameId(const Game& game) {
  std::string name = game.info().name;
  name[0] = absl::ascii_toupper(name[0]);
  return name;
}

Answer Size(const Game& game) { return absl::StrCat(BoardSize(game)); }

Answer Rows(const Game& game) {
  QIYUAN_ASSIGN_OR_RETURN(const std::string board, game.Ask("board"));
  std::vector<absl::string_view> rows = Words(board);
  // GoGui draws row 1 at the bottom, and Othello has it at the top.
  if (IsOthello(game)) std::reverse(rows.begin(), rows.end());
  return absl::StrJoin(rows, "\n");
}

Answer LegalMoves(const Game& game) {
  return absl::StrJoin(game.LegalMoves(), " ", [&](std::string* text, const std::string& move) {
    text->append(VertexOfMove(game, move));
  });
}

Answer SideToMove(const Game& game) { return game.Ask("colour"); }

Answer FinalResult(const Game& game) {
  const Outcome outcome = game.Result();
  if (!outcome.finished) return "The game is not over.";
  if (outcome.IsDraw()) return absl::StrCat("Draw: ", outcome.reason, ".");
  return absl::StrCat(outcome.WonBy(BlackSeat(game)) ? "Black" : "White", " wins: ", outcome.reason,
                      ".");
}

Answer CapturedCount(const Game& game) { return game.Ask("prisoners").value_or("0 0"); }

// Each is TYPE/LABEL/COMMAND.
Answer AnalysisMenu(const Game& game) {
  std::string menu = "string/Show board/showboard\nstring/Final score/final_score\n";
  if (!IsGo(game)) return menu;
  return menu +
         "dboard/Ownership/qiyuan-ownership\n"
         "plist/Dead stones/final_status_list dead\n"
         "plist/Stones in seki/final_status_list seki\n";
}

}  // namespace

void AddGoGuiCommands(Server& server) {
  const auto add_rule = [&](const char* topic, Answer (*answer)(const Game&)) {
    server.Add(absl::StrCat("gogui-rules_", topic), "", {},
               [&server, answer](const Request&) -> Answer {
                 const Game& game = server.game();
                 if (BoardSize(game) == 0)
                   return BadInput(game.info().name, " has no board that GoGui draws");
                 server.gui().draws_board = true;
                 return answer(game);
               });
  };
  add_rule("game_id", GameId);
  add_rule("board_size", Size);
  add_rule("board", Rows);
  add_rule("legal_moves", LegalMoves);
  add_rule("side_to_move", SideToMove);
  add_rule("final_result", FinalResult);
  add_rule("captured_count", CapturedCount);
  server.Add("gogui-analyze_commands", "", {},
             [&](const Request&) { return AnalysisMenu(server.game()); });
  // Being listed tells GoGui that the comment `# interrupt` is understood.
  server.Add("gogui-interrupt", "", {}, [](const Request&) { return ""; });
}

}  // namespace qiyuan::gtp
