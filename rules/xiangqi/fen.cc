#include <algorithm>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "rules/xiangqi/names.h"
#include "rules/xiangqi/notation.h"

namespace qiyuan::inline QIYUAN_ISA::xiangqi {
namespace {

constexpr char kStartFen[] =
    "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1";
constexpr int kArmy[kKinds] = {0, 5, 2, 2, 2, 2, 2, 1};
constexpr int kLargestCounter = 1'000'000;

Piece PieceOfLetter(char letter) {
  const Seat side = absl::ascii_isupper(letter) ? kRed : kBlack;
  const char upper = absl::ascii_toupper(letter);
  if (upper == 'H') return PieceOf(side, kHorse);
  if (upper == 'E') return PieceOf(side, kElephant);
  for (int kind = kSoldier; kind <= kGeneral; ++kind) {
    if (upper == kPieceLetters[kind]) return PieceOf(side, static_cast<Kind>(kind));
  }
  return kNoPiece;
}

absl::Status ReadRank(absl::string_view text, int rank, Position::Layout& layout) {
  int file = 0;
  for (const char letter : text) {
    if (letter >= '1' && letter <= '9') {
      file += letter - '0';
      continue;
    }
    const Piece piece = PieceOfLetter(letter);
    if (piece == kNoPiece) {
      return BadInput("rank ", rank, ", ", Quoted(text),
                      ", may hold only the digits 1 to 9 and the letters KABNRCP");
    }
    if (file < kFiles) layout[PointAt(file, rank)] = piece;
    ++file;
  }
  if (file != kFiles) return BadInput("rank ", rank, " has ", file, " points instead of 9");
  return absl::OkStatus();
}

bool CanStandOn(Piece piece, Point point) {
  const Point seen = SeenBy(SideOf(piece), point);
  const int file = FileOf(seen);
  const int rank = RankOf(seen);
  switch (KindOf(piece)) {
    case kGeneral:
      return Has(kPalace[kRed], seen);
    case kAdvisor:
      return Has(kPalace[kRed], seen) && (file + rank) % 2 == 1;
    case kElephant:
      return rank <= 4 && rank % 2 == 0 && (file + rank) % 4 == 2;
    case kSoldier:
      return rank >= 5 || (rank >= 3 && file % 2 == 0);
    default:
      return true;
  }
}

absl::Status CheckArmies(const Position::Layout& layout) {
  for (const Seat side : {kRed, kBlack}) {
    for (int kind = kSoldier; kind <= kGeneral; ++kind) {
      const Piece piece = PieceOf(side, static_cast<Kind>(kind));
      const auto count = std::count(layout.begin(), layout.end(), piece);
      if (count > kArmy[kind]) {
        return BadInput(kSideNames[side], " has ", count, " ", kKindNames[kind],
                        "s, but an army has only ", kArmy[kind]);
      }
      if (kind == kGeneral && count == 0) return BadInput(kSideNames[side], " has no general");
    }
  }
  for (const Point point : PointsOf(kWholeBoard)) {
    if (!CanStandOn(layout[point], point)) {
      return BadInput(PieceName(layout[point], point), " can never reach that point");
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<Position::Layout> ReadLayout(absl::string_view text) {
  const std::vector<absl::string_view> rows = absl::StrSplit(text, '/');
  if (rows.size() != kRanks) {
    return BadInput("the board needs 10 ranks with '/' between them, not ", rows.size());
  }
  Position::Layout layout = {};
  for (int row = 0; row < kRanks; ++row) {
    QIYUAN_RETURN_IF_ERROR(ReadRank(rows[row], kRanks - 1 - row, layout));
  }
  QIYUAN_RETURN_IF_ERROR(CheckArmies(layout));
  return layout;
}

absl::Status CheckWaitingGeneral(const Position& position) {
  const Seat waiting = Opponent(position.ToMove());
  const Bitboard checkers = position.Checkers(waiting);
  if (checkers == 0) return absl::OkStatus();
  const Point checker = First(checkers);
  if (KindOf(position.At(checker)) == kGeneral) return BadInput("the generals face each other");
  return BadInput(PieceName(position.At(checker), checker), " could capture the general");
}

absl::StatusOr<Position> ReadFen(absl::string_view text) {
  std::vector<absl::string_view> fields = Words(text);
  std::erase(fields, "-");  // Chess's castling and en passant.
  if (fields.size() < 2 || fields.size() > 4) {
    return BadInput("a FEN has a board, w or b, and optionally two counters, as in ", kStartFen);
  }
  QIYUAN_ASSIGN_OR_RETURN(const Position::Layout layout, ReadLayout(fields[0]));
  QIYUAN_ASSIGN_OR_RETURN(const int side, ParseChoice(fields[1], "side to move", {"w", "b", "r"}));
  const auto counter = [&](std::size_t index, const char* what) {
    return ParseInt(index < fields.size() ? fields[index] : "0", what, 0, kLargestCounter);
  };
  QIYUAN_ASSIGN_OR_RETURN(const int quiet_plies, counter(2, "the plies since a capture"));
  QIYUAN_ASSIGN_OR_RETURN(const int move_number, counter(3, "the move number"));
  const Position position(layout, side == 1 ? kBlack : kRed, quiet_plies, std::max(move_number, 1));
  QIYUAN_RETURN_IF_ERROR(CheckWaitingGeneral(position));
  return position;
}

}  // namespace

absl::StatusOr<Position> Notation::Start(const GameSpec& /*spec*/, Rng& /*rng*/) {
  return ReadFen(kStartFen);
}

absl::StatusOr<Position> Notation::ParsePosition(const GameSpec& /*spec*/, absl::string_view text) {
  return ReadFen(text);
}

std::string Notation::PositionText(const Position& position) {
  std::string letters;
  for (int rank = kRanks - 1; rank >= 0; --rank) {
    for (int file = 0; file < kFiles; ++file) {
      letters += kPieceLetters[position.At(PointAt(file, rank))];
    }
    if (rank > 0) letters += '/';
  }
  return absl::StrCat(WithDotsCounted(letters), position.ToMove() == kRed ? " w" : " b", " - - ",
                      position.quiet_plies(), " ", position.move_number());
}

}  // namespace qiyuan::inline QIYUAN_ISA::xiangqi
