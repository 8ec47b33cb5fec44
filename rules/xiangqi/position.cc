#include "rules/xiangqi/position.h"

#include "rules/common/hashing.h"

namespace qiyuan::inline QIYUAN_ISA::xiangqi {
namespace {

constexpr auto kPieceKeys = MakeKeys<kPieceCodes * kEndPoint>(0x71A9);
constexpr HashKey kTurnKey = Mix(0x71AA);

}  // namespace

Position::Position(const Layout& layout, Seat to_move, int quiet_plies, int move_number)
    : quiet_plies_(quiet_plies), move_number_(move_number), layout_(layout) {
  for (const Point point : PointsOf(kWholeBoard)) {
    if (At(point) != kNoPiece) Toggle(At(point), point);
    if (KindOf(At(point)) == kGeneral) generals_[SideOf(At(point))] = point;
  }
  if (to_move == kBlack) FlipTurn();
  in_check_ = Checkers(to_move) != 0;
}

inline void Position::Toggle(Piece piece, Point point) {
  by_kind_[kNoKind] ^= Bit(point);
  by_kind_[KindOf(piece)] ^= Bit(point);
  by_side_[SideOf(piece)] ^= Bit(point);
  key_ ^= kPieceKeys[piece * kEndPoint + point];
}

inline void Position::FlipTurn() {
  to_move_ = Opponent(to_move_);
  key_ ^= kTurnKey;
}

void Position::Relocate(Move move) {
  const Piece piece = At(move.from);
  if (At(move.to) != kNoPiece) Toggle(At(move.to), move.to);
  Toggle(piece, move.from);
  Toggle(piece, move.to);
  layout_[move.from] = kNoPiece;
  layout_[move.to] = piece;
  if (KindOf(piece) == kGeneral) generals_[SideOf(piece)] = move.to;
}

void Position::Play(Move move) {
  const bool captures = At(move.to) != kNoPiece;
  Relocate(move);
  last_move_ = captures ? Move{} : move;
  quiet_plies_ = captures ? 0 : quiet_plies_ + 1;
  if (to_move_ == kBlack) ++move_number_;
  FlipTurn();
  in_check_ = Checkers(to_move_) != 0;
}

void Position::PassTurn() {
  last_move_ = {};
  FlipTurn();
}

Outcome Position::ResultWithoutMoves() const {
  return Outcome::Win(Opponent(to_move_), in_check_ ? "checkmate" : "stalemate");
}

Outcome Position::DrawUnlessMated(const char* reason) const {
  return CountMoves() > 0 ? Outcome::Draw(reason) : ResultWithoutMoves();
}

Bitboard Position::Attackers(Seat side, Point point, Bitboard occupied) const {
  const Sight sight = SightFrom(point, occupied);
  Bitboard attackers = (sight.direct & Pieces(kChariot)) | (sight.screened & Pieces(kCannon)) |
                       (HorseOrigins(point, occupied) & Pieces(kHorse)) |
                       (SoldierOrigins(side, point) & Pieces(kSoldier)) |
                       (ElephantAttacks(point, occupied) & Pieces(kElephant));
  if (Has(kPalace[side], point)) {
    attackers |=
        (AdvisorAttacks(point) & Pieces(kAdvisor)) | (GeneralAttacks(point) & Pieces(kGeneral));
  }
  return attackers & Pieces(side) & occupied;
}

bool Position::GivesCheck(Move move) const {
  const Point general = General(Opponent(to_move_));
  const Bitboard both = Bit(move.from) | Bit(move.to);
  if ((both & (Cross(general) | LeapRange(general))) == 0) return false;

  const Bitboard occupied = (Occupied() ^ Bit(move.from)) | Bit(move.to);
  const auto ours = [&](Kind kind) {
    return Pieces(to_move_, kind) ^ (KindOf(At(move.from)) == kind ? both : 0);
  };
  const Sight sight = SightFrom(general, occupied);
  return ((sight.direct & ours(kChariot)) | (sight.screened & ours(kCannon)) |
          (HorseOrigins(general, occupied) & ours(kHorse)) |
          (SoldierOrigins(to_move_, general) & ours(kSoldier))) != 0;
}

}  // namespace qiyuan::inline QIYUAN_ISA::xiangqi
