#include "rules/shogi/sfen.h"

#include <vector>

#include "absl/strings/str_split.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "rules/shogi/names.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {
namespace {

constexpr int kMaxMoveNumber = 1'000'000'000;

absl::StatusOr<Piece> ParsePiece(absl::string_view letter, bool promoted) {
  const std::optional<Kind> kind = letter.empty() ? std::nullopt : KindOfLetter(letter[0]);
  if (!kind) return BadInput("expected a piece (one of PLNSGBRK), not ", Quoted(letter));
  if (promoted && !CanPromote(*kind)) return BadInput("a ", kKindNames[*kind], " never promotes");
  return MakePiece(absl::ascii_isupper(letter[0]) ? kBlack : kWhite,
                   promoted ? Promoted(*kind) : *kind);
}

absl::Status ParseRank(absl::string_view text, int rank, Setup& setup) {
  int width = 0;
  for (std::size_t at = 0; at < text.size() && width <= kFiles; ++at) {
    if (text[at] >= '1' && text[at] <= '9') {
      width += text[at] - '0';
      continue;
    }
    const bool promoted = text[at] == '+';
    if (promoted) ++at;
    QIYUAN_ASSIGN_OR_RETURN(const Piece piece, ParsePiece(text.substr(at, 1), promoted));
    if (++width <= kFiles) setup.board[SquareAt(kFiles - width, rank)] = piece;
  }
  if (width == kFiles) return absl::OkStatus();
  return BadInput("rank ", std::string(1, 'a' + rank), " does not have 9 squares: ", Quoted(text));
}

absl::Status ParseBoard(absl::string_view text, Setup& setup) {
  const std::vector<absl::string_view> ranks = absl::StrSplit(text, '/');
  if (ranks.size() != kRanks) return BadInput("the board needs 9 ranks, not ", ranks.size());
  for (int rank = 0; rank < kRanks; ++rank) {
    QIYUAN_RETURN_IF_ERROR(ParseRank(ranks[rank], rank, setup));
  }
  return absl::OkStatus();
}

absl::Status AddToHand(Piece piece, int count, Setup& setup) {
  const Kind kind = KindOf(piece);
  Hand& hand = setup.hands[ColorOf(piece)];
  if (kind == kKing) return BadInput("a king cannot be in hand");
  if (hand.Count(kind) + count > CountInSet(kind)) {
    return BadInput("too many ", kKindNames[kind], "s in hand: the set has ", CountInSet(kind));
  }
  hand.Add(kind, count);
  return absl::OkStatus();
}

absl::Status ParseHands(absl::string_view text, Setup& setup) {
  if (text == "-") return absl::OkStatus();
  while (!text.empty()) {
    int count = 1;
    if (const absl::string_view digits = ConsumeDigits(text); !digits.empty()) {
      QIYUAN_ASSIGN_OR_RETURN(count, ParseInt(digits, "a count in hand", 1, 18));
    }
    QIYUAN_ASSIGN_OR_RETURN(const Piece piece, ParsePiece(text.substr(0, 1), false));
    QIYUAN_RETURN_IF_ERROR(AddToHand(piece, count, setup));
    text.remove_prefix(1);
  }
  return absl::OkStatus();
}

std::string BoardText(const Setup& setup) {
  std::string letters;
  for (int rank = 0; rank < kRanks; ++rank) {
    if (rank > 0) letters += '/';
    for (int file = kFiles - 1; file >= 0; --file) {
      letters += PieceText(setup.board[SquareAt(file, rank)]);
    }
  }
  return WithDotsCounted(letters);
}

std::string HandsText(const Setup& setup) {
  std::string text;
  for (const Color color : {kBlack, kWhite}) {
    for (const Kind kind : kHandKinds) {
      const int count = setup.hands[color].Count(kind);
      if (count > 1) absl::StrAppend(&text, count);
      if (count > 0) text += PieceText(MakePiece(color, kind));
    }
  }
  return text.empty() ? "-" : text;
}

}  // namespace

absl::StatusOr<Setup> ParseSfen(absl::string_view text) {
  const std::vector<absl::string_view> fields = Words(text);
  if (fields.size() != 3 && fields.size() != 4) {
    return BadInput("an SFEN has a board, a side to move, the hands and a move number; got ",
                    Quoted(text));
  }
  Setup setup;
  QIYUAN_RETURN_IF_ERROR(ParseBoard(fields[0], setup));
  QIYUAN_ASSIGN_OR_RETURN(const int mover, ParseChoice(fields[1], "the side to move", {"b", "w"}));
  setup.mover = static_cast<Color>(mover);
  QIYUAN_RETURN_IF_ERROR(ParseHands(fields[2], setup));
  if (fields.size() == 4) {
    QIYUAN_ASSIGN_OR_RETURN(setup.move_number,
                            ParseInt(fields[3], "the move number", 0, kMaxMoveNumber));
  }
  return setup;
}

std::string SfenText(const Setup& setup) {
  return absl::StrCat(BoardText(setup), setup.mover == kBlack ? " b " : " w ", HandsText(setup),
                      " ", setup.move_number);
}

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
