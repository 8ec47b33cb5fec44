#include <utility>

#include "absl/strings/str_split.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "rules/junqi/board_text.h"
#include "rules/junqi/flip_notation.h"

namespace qiyuan::inline QIYUAN_ISA::junqi {
namespace {

absl::Status CheckAttack(const FlipView& view, Colour colour, Kind attacker, Kind defender) {
  if (Has(view.Targets(colour, attacker), defender)) return absl::OkStatus();
  if (defender == kMine) return BadInput("only engineers and bombs may attack a mine");
  if (defender != kFlag) return BadInput("a stronger officer may not be attacked");
  if (view.Left(1 - colour)[kMine] != 0) return BadInput("a flag is safe until its mines are gone");
  if (view.rules().reveal && view.FaceDown() != 0) {
    return BadInput("a flag is safe while any piece is face down");
  }
  return BadInput("only an officer of the lowest rank left may take the flag");
}

absl::Status CheckPieceMove(const FlipView& view, Move move) {
  const Colour colour = view.ColourOf(view.ToMove());
  const std::string from = PointText(view.board(), move.from);
  const std::string to = PointText(view.board(), move.to);
  if (colour == kNoColour) return BadInput("only flips are legal until the colours are decided");
  if (!Has(view.FaceUp(colour), move.from)) {
    return BadInput("colour ", colour, " has no face-up piece on ", from);
  }
  if (Has(view.FaceUp(colour), move.to)) return BadInput(to, " holds the mover's own piece");
  if (Has(view.FaceDown(), move.to)) return BadInput("a face-down piece cannot be attacked");
  const auto is_empty = [&](Point point) { return !Has(view.Occupied(), point); };
  const Kind kind = view.KindAt(move.from);
  QIYUAN_RETURN_IF_ERROR(CheckRoute(view.board(), move, Only(kind), is_empty));
  return is_empty(move.to) ? absl::OkStatus()
                           : CheckAttack(view, colour, kind, view.KindAt(move.to));
}

absl::StatusOr<Move> ParseLegalMove(const FlipView& view, absl::string_view text) {
  if (view.Decision().finished) return BadInput("the game is over");
  QIYUAN_ASSIGN_OR_RETURN(const Move move, ParseBareMove(view.board(), text));
  if (IsFlip(move) && !Has(view.FaceDown(), move.to)) {
    return BadInput("there is no face-down piece on ", text);
  }
  if (!IsFlip(move) && move != kTimeout) QIYUAN_RETURN_IF_ERROR(CheckPieceMove(view, move));
  return move;
}

// What follows a move other than a flip in its report.
std::string Aftermath(const FlipView& view, Move move) {
  return move == kTimeout ? "" : FightText(view.FightAfter(move));
}

}  // namespace

absl::StatusOr<FlipPiece> FlipNotation::ParsePiece(absl::string_view text) {
  if (text.size() != 2 || (text[0] != '0' && text[0] != '1') || KindOfLetter(text[1]) == kUnknown) {
    return BadInput("a piece is 0 or 1 and a letter from a to l, not ", Quoted(text));
  }
  return FlipPiece{static_cast<std::uint8_t>(text[0] - '0'), KindOfLetter(text[1])};
}

std::string FlipNotation::PieceText(FlipPiece piece) {
  const Token token = TokenOf(piece.colour, piece.kind);
  return {token.owner, token.letter};
}

absl::StatusOr<Move> FlipNotation::ParseMove(const FlipPosition& position, absl::string_view text) {
  return ParseLegalMove(position.view(), Tidy(text));
}

std::string FlipNotation::MoveText(const FlipPosition& position, Move move) {
  return BareMoveText(position.view().board(), move);
}

std::string FlipNotation::ReportText(const FlipPosition& before, Move move,
                                     const FlipPosition& /*after*/, Seat /*seat*/) {
  return MoveText(before, move) + (IsFlip(move)
                                       ? absl::StrCat(":", PieceText(before.HiddenAt(move.to)))
                                       : Aftermath(before.view(), move));
}

absl::Status FlipNotation::Observe(FlipView& view, absl::string_view text) {
  const std::string tidy = Tidy(text);
  const std::pair<std::string, std::string> parts = absl::StrSplit(tidy, absl::MaxSplits(':', 1));
  QIYUAN_ASSIGN_OR_RETURN(const Move move, ParseLegalMove(view, parts.first));
  if (IsFlip(move)) {
    QIYUAN_ASSIGN_OR_RETURN(const FlipPiece piece, ParsePiece(parts.second));
    if (view.Hidden(piece.colour)[piece.kind] == 0) {
      return BadInput("no ", kKindNames[piece.kind], " of colour ", piece.colour, " is face down");
    }
    view.Flip(move.to, piece);
    return absl::OkStatus();
  }
  const std::string expected = parts.first + Aftermath(view, move);
  if (tidy != expected) return BadInput("the report of that move can only be ", expected);
  view.Play(move);
  return absl::OkStatus();
}

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
