#include "engine/records/formats/xiangqi_moves.h"

#include <cstdlib>
#include <optional>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "engine/records/text.h"

namespace qiyuan::records {
namespace {

constexpr absl::string_view kFenLetters = "KABNRCP";
constexpr absl::string_view kWxfLetters = "KAEHRCP";

// As the mover sees it: files from 1 at their right, and ranks from 0 at their end.
struct OwnPoint {
  int file;
  int rank;
};

struct MoveParts {
  Seat side = 0;
  int kind = 0;  // In kFenLetters.
  int file = 0;
  int on_file = 0;        // Pieces like it there, itself included.
  int ahead = 0;          // Those of them in front of it.
  int crowded_files = 0;  // Files with several like it.
  int place = 0;          // Among the pieces on such files, from the front and from the right.
  int direction = 0;      // Back, sideways or forward.
  int number = 0;

  // The direction tells two advisors or elephants apart.
  bool IsNamedByFile() const { return on_file == 1 || kind == 1 || kind == 2; }
};

void CountNeighbours(const std::vector<std::string>& rows, OwnPoint from, MoveParts& move) {
  const auto at = [&](int file, int rank) {
    return move.side == 0 ? rows[9 - rank][9 - file] : rows[rank][file - 1];
  };
  const char piece = at(from.file, from.rank);
  move.kind = static_cast<int>(kFenLetters.find(absl::ascii_toupper(piece)));
  for (int file = 1; file <= 9; ++file) {
    int count = 0;
    for (int rank = 9; rank >= 0; --rank) {
      if (file == from.file && rank == from.rank) move.ahead = count;
      count += at(file, rank) == piece;
    }
    if (file == from.file) move.on_file = count;
    move.crowded_files += count > 1;
    if (count > 1 && file < from.file) move.place += count;
  }
  move.place += move.ahead + 1;
}

MoveParts Describe(const Game& before, const std::string& text) {
  MoveParts move{.side = before.ToMove()};
  const auto own = [&](int at) {
    const int file = text[at] - 'a';
    const int rank = text[at + 1] - '0';
    return move.side == 0 ? OwnPoint{9 - file, rank} : OwnPoint{file + 1, 9 - rank};
  };
  const OwnPoint from = own(0);
  const OwnPoint to = own(2);
  CountNeighbours(BoardRows(*before.PositionText()), from, move);
  move.file = from.file;
  move.direction = to.rank < from.rank ? 0 : to.rank == from.rank ? 1 : 2;
  move.number = to.file == from.file ? std::abs(to.rank - from.rank) : to.file;
  return move;
}

// Each of the characters takes three bytes.
absl::string_view Glyph(absl::string_view characters, int index) {
  return characters.substr(3 * static_cast<std::size_t>(index), 3);
}

bool IsPointAt(absl::string_view text, std::size_t at) {
  return at + 1 < text.size() && text[at] >= 'a' && text[at] <= 'i' &&
         absl::ascii_isdigit(text[at + 1]);
}

// A piece's letter unless it is a pawn, as much of its origin as is needed, and the target.
std::optional<std::string> AlgebraicMove(const Game& before, absl::string_view text) {
  const std::string bare = absl::StrReplaceAll(absl::StripSuffix(text, "+"), {{"x", ""}});
  if (bare.size() < 2 || bare.size() > 5 || !IsPointAt(bare, bare.size() - 2)) return std::nullopt;
  const bool is_named = absl::ascii_isupper(bare[0]);
  const std::size_t kind = is_named ? std::min(kFenLetters.find(bare[0]), kWxfLetters.find(bare[0]))
                                    : kFenLetters.find('P');
  const std::string origin = bare.substr(is_named, bare.size() - 2 - is_named);
  const std::vector<std::string> rows = BoardRows(*before.PositionText());
  std::vector<std::string> moves = before.LegalMoves();
  std::erase_if(moves, [&](const std::string& move) {
    const char piece = absl::ascii_toupper(rows['9' - move[1]][move[0] - 'a']);
    return !move.ends_with(bare.substr(bare.size() - 2)) || kFenLetters.find(piece) != kind ||
           !absl::StrContains(move.substr(0, 2), origin);
  });
  return moves.size() == 1 ? std::optional(moves.front()) : std::nullopt;
}

}  // namespace

std::string StandardXiangqiMove(const Game& before, absl::string_view text) {
  if (text.size() == 4 && IsPointAt(text, 0) && IsPointAt(text, 2)) return std::string(text);
  if (std::optional<std::string> move = AlgebraicMove(before, text)) return *std::move(move);
  const std::string points = absl::StrReplaceAll(absl::AsciiStrToLower(text), {{"-", ""}});
  return points.size() == 4 && IsPointAt(points, 0) && IsPointAt(points, 2) ? points
                                                                            : std::string(text);
}

std::string WxfMoveText(const Game& before, const std::string& move) {
  const MoveParts parts = Describe(before, move);
  const absl::string_view letter = kWxfLetters.substr(parts.kind, 1);
  const bool is_pair = parts.on_file == 2 && parts.crowded_files == 1;
  const std::string piece = parts.IsNamedByFile() ? absl::StrCat(letter, parts.file)
                            : is_pair ? absl::StrCat(letter, parts.ahead == 0 ? "+" : "-")
                                      : absl::StrCat(parts.ahead + 1, parts.file);
  return absl::StrCat(piece, absl::string_view("-=+").substr(parts.direction, 1), parts.number);
}

std::string ChineseMoveText(const Game& before, const std::string& move) {
  constexpr absl::string_view kNumerals = "〇一二三四五六七八九";
  const MoveParts parts = Describe(before, move);
  const absl::string_view numbers = parts.side == 0 ? kNumerals : "０１２３４５６７８９";
  const absl::string_view name =
      Glyph(parts.side == 0 ? "帅仕相马车炮兵" : "将士象马车炮卒", parts.kind);
  std::string piece;
  if (parts.IsNamedByFile()) {
    piece = absl::StrCat(name, Glyph(numbers, parts.file));
  } else if (parts.crowded_files == 1 && parts.on_file <= 3) {
    piece = absl::StrCat(Glyph(parts.on_file == 2 ? "前后" : "前中后", parts.ahead), name);
  } else {
    piece = absl::StrCat(Glyph(kNumerals, parts.place), name);
  }
  return absl::StrCat(piece, Glyph("退平进", parts.direction), Glyph(numbers, parts.number));
}

}  // namespace qiyuan::records
