#include "engine/protocol/gtp/board_text.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/ascii.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::gtp {
namespace {

bool IsPoint(const Game& game, absl::string_view text) {
  return (game.spec().Has("size") || IsOthello(game)) && text.size() >= 2 &&
         absl::ascii_isalpha(text[0]) &&
         std::all_of(text.begin() + 1, text.end(), absl::ascii_isdigit) && BoardSize(game) > 0;
}

bool HasColumnI(const Game& game) { return !IsGo(game) && !IsOthello(game); }

}  // namespace

int BoardSize(const Game& game) {
  const absl::StatusOr<std::string> rows = game.Ask("board");
  return rows.ok() ? static_cast<int>(Words(*rows).size()) : 0;
}

Seat BlackSeat(const Game& game) {
  const absl::StatusOr<std::string> colour = game.Ask("colour");
  if (!colour.ok()) return 0;
  return *colour == "black" ? game.ToMove() : 1 - game.ToMove();
}

const char* ColourText(const Game& game, Seat seat) {
  return seat == BlackSeat(game) ? "black" : "white";
}

absl::StatusOr<Seat> ParseColour(const Game& game, absl::string_view text) {
  const std::string word = absl::AsciiStrToLower(text);
  if (word == "b" || word == "black") return BlackSeat(game);
  if (word == "w" || word == "white") return 1 - BlackSeat(game);
  if (const auto seat = ParseInt(word, "", 0, game.Seats() - 1); seat.ok()) return *seat;
  return BadInput("syntax error: ", Quoted(text), " is not black, white or a seat from 0 to ",
                  game.Seats() - 1);
}

std::string VertexOfMove(const Game& game, absl::string_view move) {
  if (!IsPoint(game, move)) return std::string(move);
  std::string vertex = absl::AsciiStrToUpper(move);
  if (HasColumnI(game) && vertex[0] >= 'I') ++vertex[0];
  return vertex;
}

absl::StatusOr<std::string> MoveOfVertex(const Game& game, absl::string_view vertex) {
  if (!HasColumnI(game) || !IsPoint(game, vertex)) return std::string(vertex);
  std::string move = absl::AsciiStrToLower(vertex);
  if (move[0] == 'i') return BadInput("a GTP board has no column I");
  if (move[0] > 'i') --move[0];
  return move;
}

std::string ScoreText(double black_lead) {
  if (black_lead == 0) return "0";
  return absl::StrCat(black_lead > 0 ? "B+" : "W+", std::abs(black_lead));
}

}  // namespace qiyuan::gtp
