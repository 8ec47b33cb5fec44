#include "rules/shogi/validate.h"

#include <algorithm>

#include "rules/common/status.h"
#include "rules/shogi/names.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {
namespace {

absl::Status CheckCounts(const Setup& setup) {
  for (const Kind kind : kHandKinds) {
    const auto is_of_kind = [&](Piece piece) { return Unpromoted(KindOf(piece)) == kind; };
    const auto count = std::ranges::count_if(setup.board, is_of_kind) +
                       setup.hands[kBlack].Count(kind) + setup.hands[kWhite].Count(kind);
    if (count > CountInSet(kind)) {
      return BadInput("too many ", kKindNames[kind], "s: ", count, ", but the set has ",
                      CountInSet(kind));
    }
  }
  for (const Color color : {kBlack, kWhite}) {
    if (std::ranges::count(setup.board, MakePiece(color, kKing)) > 1) {
      return BadInput(ColorName(color), " has more than one king");
    }
  }
  return absl::OkStatus();
}

absl::Status CheckPlacement(const Position& position, Color color) {
  for (const Square square : Squares(position.Pieces(color))) {
    const Kind kind = position.KindAt(square);
    if (Holds(DeadSquares(color, kind), square)) {
      return BadInput("the ", kKindNames[kind], " on ", SquareText(square), " could never move");
    }
  }
  for (int file = 0; file < kFiles; ++file) {
    if (HasSeveral(position.MovingAs(color, kPawn) & FileSquares(file))) {
      return BadInput(ColorName(color), " has two pawns on file ", file + 1);
    }
  }
  return absl::OkStatus();
}

absl::Status CheckKings(const Position& position) {
  if (position.King(kBlack) == kNowhere && position.King(kWhite) == kNowhere) {
    return BadInput("neither side has a king");
  }
  const Color waiting = Other(position.mover());
  if (position.Attackers(position.mover(), position.King(waiting), position.Occupied()) != 0) {
    return BadInput(ColorName(waiting), "'s king can be taken");
  }
  if (position.impasse_rule() == ImpasseRule::kTry &&
      position.King(position.mover()) == KingsStart(waiting)) {
    return BadInput(ColorName(position.mover()), " is to move but has already won by a try");
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Position> CheckedPosition(const Setup& setup, ImpasseRule impasse_rule) {
  QIYUAN_RETURN_IF_ERROR(CheckCounts(setup));
  const Position position(setup, impasse_rule);
  QIYUAN_RETURN_IF_ERROR(CheckPlacement(position, kBlack));
  QIYUAN_RETURN_IF_ERROR(CheckPlacement(position, kWhite));
  QIYUAN_RETURN_IF_ERROR(CheckKings(position));
  return position;
}

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
