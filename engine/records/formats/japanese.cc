#include "engine/records/formats/japanese.h"

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "engine/records/text.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::records {
namespace {

using Squares = std::vector<ShogiSquare>;

constexpr std::array<const char*, 10> kKanjiDigits = {"",   "一", "二", "三", "四",
                                                      "五", "六", "七", "八", "九"};
constexpr std::array<const char*, 10> kWideDigits = {"",   "１", "２", "３", "４",
                                                     "５", "６", "７", "８", "９"};
// By Forwardness, plus one.
constexpr std::array<const char*, 3> kDirections = {"引", "寄", "上"};

// With the spellings that are written, and digits for Japanese numerals.
std::string InPlainJapanese(absl::string_view text) {
  return absl::StrReplaceAll(
      text, {{"王", "玉"}, {"竜", "龍"}, {"全", "成銀"}, {"圭", "成桂"}, {"杏", "成香"},
             {"仝", "同"}, {"行", "上"}, {"入", "上"},   {"生", "不成"}, {"一", "1"},
             {"二", "2"},  {"三", "3"},  {"四", "4"},    {"五", "5"},    {"六", "6"},
             {"七", "7"},  {"八", "8"},  {"九", "9"},    {" ", ""},      {"\t", ""}});
}

std::optional<ShogiSquare> LastTarget(const Game& game) {
  if (game.Plies() == 0 || game.MoveAt(game.Plies() - 1) == "win") return std::nullopt;
  const std::string& last = game.MoveAt(game.Plies() - 1);
  return ShogiSquare{last[2] - '0', last[3] - 'a' + 1};
}

// 1 for a move ahead, 0 for one sideways, -1 for one back.
int Forwardness(Seat side, ShogiSquare from, ShogiSquare to) {
  return std::clamp(side == 0 ? from.rank - to.rank : to.rank - from.rank, -1, 1);
}

int Leftness(Seat side, ShogiSquare square) { return side == 0 ? square.file : -square.file; }

// The mover's pieces of that kind that could go there.
Squares Origins(const ShogiBoard& board, int kind, ShogiSquare to) {
  Squares origins;
  for (int rank = 1; rank <= 9; ++rank) {
    for (int file = 1; file <= 9; ++file) {
      const ShogiSquare from = {file, rank};
      if (board.At(from) == ShogiPiece{board.to_move, kind} && board.Reaches(from, to))
        origins.push_back(from);
    }
  }
  return origins;
}

// Those that fit the words, of which any may be there: 上, 寄 or 引, and 左, 右 or 直.
Squares Fitting(Squares origins, Seat side, ShogiSquare to, absl::string_view words) {
  std::erase_if(origins, [&](ShogiSquare from) {
    const int forwardness = Forwardness(side, from, to);
    if (absl::StrContains(words, "直")) return from.file != to.file || forwardness != 1;
    return ContainsAny(words, {"上", "寄", "引"}) &&
           !absl::StrContains(words, kDirections[forwardness + 1]);
  });
  const int sign = absl::StrContains(words, "左") ? 1 : absl::StrContains(words, "右") ? -1 : 0;
  int most = -9;
  for (const ShogiSquare from : origins) most = std::max(most, sign * Leftness(side, from));
  std::erase_if(origins, [&](ShogiSquare from) { return sign * Leftness(side, from) < most; });
  return origins;
}

// The first description, in the customary order, that fits only this piece.
std::string Distinction(const ShogiBoard& board, const ShogiMove& move) {
  const Squares origins = Origins(board, move.kind, move.to);
  if (!move.from) return origins.empty() ? "" : "打";
  const std::string direction = kDirections[Forwardness(board.to_move, *move.from, move.to) + 1];
  // Only a piece that steps is said to go straight.
  const char* reach = kShogiKinds[move.kind].reach;
  const std::string straight = reach != nullptr && !absl::StrContains(reach, 'l') ? "直" : "";
  for (const std::string& words : std::array<std::string, 7>{"", direction, straight, "左", "右",
                                                             "左" + direction, "右" + direction}) {
    if (Fitting(origins, board.to_move, move.to, words) == Squares{*move.from}) return words;
  }
  return "";
}

// The target and the piece. `gap` follows 同.
std::string TargetAndPiece(const Game& before, const ShogiMove& move, absl::string_view gap) {
  const char* name = kShogiKinds[move.kind].name;
  if (LastTarget(before) == move.to) return absl::StrCat("同", gap, name);
  return absl::StrCat(kWideDigits[move.to.file], kKanjiDigits[move.to.rank], name);
}

// Sets the origin, unless the move is a drop.
absl::Status FindOrigin(const Game& before, const ShogiBoard& board, absl::string_view words,
                        ShogiMove& move) {
  Squares origins = Fitting(Origins(board, move.kind, move.to), board.to_move, move.to, words);
  const bool may_drop = words.empty() && !move.promotes && move.kind < kHandKinds &&
                        board.hands[board.to_move][move.kind] > 0 && !board.At(move.to);
  // Some writers do not count a pinned piece as a rival.
  if (origins.size() + may_drop > 1) {
    std::erase_if(origins, [&](ShogiSquare from) {
      const ShogiMove tried = {from, move.to, move.kind, move.promotes};
      return !PlayRecorded(*before.Clone(), board.to_move, tried.Usi()).ok();
    });
  }
  if (origins.size() > 1) return BadInput("several pieces could play it");
  if (origins.empty()) return may_drop ? absl::OkStatus() : BadInput("no such piece can go there");
  move.from = origins.front();
  return absl::OkStatus();
}

std::string HandText(const ShogiBoard& board, Seat side) {
  std::string text;
  for (int kind = 0; kind < kHandKinds; ++kind) {
    const int count = board.hands[side][kind];
    if (count == 0) continue;
    absl::StrAppend(&text, text.empty() ? "" : "\u3000", kShogiKinds[kind].name,
                    count >= 10 ? "十" : "", count > 1 ? kKanjiDigits[count % 10] : "");
  }
  return text.empty() ? "なし" : text;
}

}  // namespace

std::string KifMoveText(const Game& before, const std::string& move) {
  const ShogiMove parts = ShogiMove::OfUsi(ShogiBoard::Of(before), move);
  return absl::StrCat(
      TargetAndPiece(before, parts, "\u3000"), parts.promotes ? "成" : "",
      parts.from ? absl::StrCat("(", parts.from->file, parts.from->rank, ")") : "打");
}

std::string Ki2MoveText(const Game& before, const std::string& move) {
  const ShogiBoard board = ShogiBoard::Of(before);
  const ShogiMove parts = ShogiMove::OfUsi(board, move);
  const auto in_camp = [&](ShogiSquare square) {
    return board.to_move == 0 ? square.rank <= 3 : square.rank >= 7;
  };
  const bool could_promote = parts.from && kShogiKinds[parts.kind].promoted != 0 &&
                             (in_camp(*parts.from) || in_camp(parts.to));
  const std::string rest = Distinction(board, parts) + (parts.promotes  ? "成"
                                                        : could_promote ? "不成"
                                                                        : "");
  const bool is_short = rest.empty() && !absl::StartsWith(kShogiKinds[parts.kind].name, "成");
  return absl::StrCat(board.to_move == 0 ? "▲" : "△",
                      TargetAndPiece(before, parts, is_short ? "\u3000" : ""), rest);
}

absl::StatusOr<std::string> ParseJapaneseMove(const Game& before, absl::string_view text) {
  const std::string plain = InPlainJapanese(text);
  absl::string_view rest = plain;
  std::optional<ShogiSquare> to = ConsumeShogiSquare(rest);
  if (absl::ConsumePrefix(&rest, "同") && !to) to = LastTarget(before);
  const std::optional<int> kind = ConsumeShogiKind(rest, &ShogiKind::name);
  if (!to || !kind) return BadInput("expected a square and a piece, as in ７六歩");
  ShogiMove move{.to = *to, .kind = *kind};

  std::string words;
  for (; StartsWithAny(rest, {"左", "右", "直", "上", "寄", "引"}); rest.remove_prefix(3)) {
    absl::StrAppend(&words, rest.substr(0, 3));
  }
  if (rest == "打" || rest == "打(00)" || rest == "(00)") return move.Usi();
  move.promotes = absl::ConsumePrefix(&rest, "成");
  absl::ConsumePrefix(&rest, "不成");
  const ShogiBoard board = ShogiBoard::Of(before);
  if (rest.empty()) {
    QIYUAN_RETURN_IF_ERROR(FindOrigin(before, board, words, move));
    return move.Usi();
  }
  if (absl::ConsumePrefix(&rest, "(")) move.from = ConsumeShogiSquare(rest);
  if (!move.from || rest != ")") return BadInput("expected the origin, as in ７六歩(77)");
  if (const auto& piece = board.At(*move.from); piece && piece->kind != move.kind) {
    return BadInput("the piece there is ", kShogiKinds[piece->kind].name);
  }
  return move.Usi();
}

std::string JapaneseDiagram(const ShogiBoard& board) {
  constexpr char kEdge[] = "+---------------------------+\n";
  std::string text =
      absl::StrCat("後手の持駒：", HandText(board, 1), "\n  ９ ８ ７ ６ ５ ４ ３ ２ １\n", kEdge);
  for (int rank = 1; rank <= 9; ++rank) {
    text += '|';
    for (int file = 9; file >= 1; --file) {
      const std::optional<ShogiPiece>& piece = board.At({file, rank});
      absl::StrAppend(&text, piece && piece->side == 1 ? "v" : " ",
                      piece ? kShogiKinds[piece->kind].glyph : "・");
    }
    absl::StrAppend(&text, "|", kKanjiDigits[rank], "\n");
  }
  return absl::StrCat(text, kEdge, "先手の持駒：", HandText(board, 0),
                      board.to_move == 0 ? "\n先手番\n" : "\n後手番\n");
}

absl::Status ParseDiagramRank(absl::string_view line, int rank, ShogiBoard& board) {
  if (rank > 9) return BadInput("the diagram has more than nine ranks");
  const std::string plain = InPlainJapanese(line.substr(1));
  absl::string_view rest = plain;
  for (int file = 9; file >= 1; --file) {
    if (absl::ConsumePrefix(&rest, "・")) continue;
    const Seat side = absl::ConsumePrefix(&rest, "v") ? 1 : 0;
    absl::ConsumePrefix(&rest, "^");
    const std::optional<int> kind = ConsumeShogiKind(rest, &ShogiKind::name);
    if (!kind) return BadInput("expected a piece or ・ at ", Quoted(rest));
    board.At({file, rank}) = {side, *kind};
  }
  return absl::StartsWith(rest, "|") ? absl::OkStatus() : BadInput("a rank has nine squares");
}

absl::Status ParseDiagramHand(absl::string_view text, Seat side, ShogiBoard& board) {
  const std::string plain = InPlainJapanese(text);
  for (absl::string_view rest = absl::StripPrefix(plain, "なし"); !rest.empty();) {
    const std::optional<int> kind = ConsumeShogiKind(rest, &ShogiKind::name);
    if (!kind || *kind >= kHandKinds) return BadInput("a hand cannot hold ", Quoted(text));
    const int tens = absl::ConsumePrefix(&rest, "十") ? 10 : 0;
    const absl::string_view digits = ConsumeDigits(rest);
    QIYUAN_ASSIGN_OR_RETURN(const int units,
                            ParseInt(digits.empty() ? "0" : digits, "a count", 0, 18));
    board.hands[side][*kind] = std::max(tens + units, 1);
  }
  return absl::OkStatus();
}

}  // namespace qiyuan::records
