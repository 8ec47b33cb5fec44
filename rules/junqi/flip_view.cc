#include "rules/junqi/flip_view.h"

#include <algorithm>

#include "rules/junqi/flip_position.h"

namespace qiyuan::inline QIYUAN_ISA::junqi {

FlipView::FlipView(const FlipRules& rules, const Turn& turn)
    : board_(&Board::ForSeats(2)), rules_(rules), turn_(turn) {}

void FlipView::Toggle(Point point, FlipPiece piece) {
  face_up_[piece.colour] ^= Bit(point);
  kinds_[point] = piece.kind;
  key_ ^= Mix((point << 8 | piece.colour << 4 | piece.kind) * kGoldenRatio64);
}

void FlipView::PutFaceUp(Point point, FlipPiece piece) {
  Toggle(point, piece);
  ++left_[piece.colour][piece.kind];
}

void FlipView::PutFaceDown(Point point, FlipPiece piece) {
  face_down_ |= Bit(point);
  ++hidden_[piece.colour][piece.kind];
  ++left_[piece.colour][piece.kind];
}

HashKey FlipView::Key() const {
  std::uint64_t turn = turn_.plies << 2 | turn_.seat << 1 | int{turn_.decided};
  for (const Seat seat : {0, 1}) {
    turn = turn << 8 | turn_.timeouts[seat] << 2 | (turn_.colours[seat] - kNoColour);
  }
  return key_ ^ Mix(~turn);
}

bool FlipView::MayTakeFlag(Colour colour, Kind kind) const {
  if (rules_.reveal && face_down_ != 0) return false;
  if (!rules_.smallest_takes_flag) return true;
  const Counts& left = left_[colour];
  return kind != kBomb && std::all_of(&left[kind + 1], &left[kMine], [](int n) { return n == 0; });
}

void FlipView::GenerateMoves(MoveList& moves) const {
  if (decision_.finished) return;
  ForEachPieceMove([&](Move move) { moves.Add(move); });
  for (const Point point : Members<Point>(face_down_)) moves.Add({point, point});
}

bool FlipView::HasMove() const {
  if (face_down_ != 0) return true;
  const Colour colour = ColourOf(ToMove());
  bool found = false;
  for (const Point from : Members<Point>(face_up_[colour])) {
    ForEachMoveFrom(from, colour, [&](Move /*move*/) { found = true; });
    if (found) break;
  }
  return found;
}

// Whether the flip just made gives its colour to the seat that made it.
bool FlipView::Claims(FlipPiece flipped) const {
  if (face_down_ == 0) return true;
  switch (rules_.colour) {
    case ColourRule::kPair:
      return flipped.colour == turn_.colours[turn_.seat];
    case ColourRule::kPrevious:
      return flipped.colour == turn_.colours[1 - turn_.seat];
    case ColourRule::kEngineer:
      return flipped.kind == kEngineer;
    case ColourRule::kFirst:
      break;
  }
  return true;
}

void FlipView::Flip(Point point, FlipPiece piece) {
  face_down_ ^= Bit(point);
  --hidden_[piece.colour][piece.kind];
  Toggle(point, piece);
  if (!turn_.decided) {
    turn_.decided = Claims(piece);
    turn_.colours[turn_.seat] = piece.colour;
    if (turn_.decided) turn_.colours[1 - turn_.seat] = 1 - piece.colour;
  }
  EndTurn();
}

void FlipView::Play(Move move) {
  if (move == kTimeout) {
    ++turn_.timeouts[turn_.seat];
    decision_ = JudgeLosses();
    return EndTurn();
  }
  const auto colour = static_cast<std::uint8_t>(ColourOf(ToMove()));
  const FlipPiece mover = {colour, kinds_[move.from]};
  const FlipPiece defender = {static_cast<std::uint8_t>(1 - colour), kinds_[move.to]};
  const Fight fight = FightAfter(move);
  Toggle(move.from, mover);
  if (DefenderFalls(fight)) {
    Toggle(move.to, defender);
    --left_[defender.colour][defender.kind];
  }
  if (AttackerFalls(fight)) {
    --left_[mover.colour][mover.kind];
  } else {
    Toggle(move.to, mover);
  }
  if (fight != Fight::kNone) decision_ = JudgeLosses();
  EndTurn();
}

void FlipView::EndTurn() {
  turn_.seat = 1 - turn_.seat;
  ++turn_.plies;
  JudgeStalemate();
}

void FlipView::Judge() {
  decision_ = JudgeLosses();
  JudgeStalemate();
}

void FlipView::JudgeStalemate() {
  if (!decision_.finished && !HasMove()) decision_ = Outcome::Win(1 - turn_.seat, "no legal move");
}

Outcome FlipView::JudgeLosses() const {
  unsigned mobile = 0;
  for (const Seat seat : {0, 1}) {
    if (turn_.timeouts[seat] >= rules_.timeouts) return Outcome::Win(1 - seat, "too many timeouts");
    // Both armies are whole until the colours are decided.
    const Counts& left = left_[turn_.decided ? turn_.colours[seat] : seat];
    if (left[kFlag] == 0) return Outcome::Win(1 - seat, "flag taken");
    for (const Kind kind : Members<Kind>(kMovable)) mobile |= unsigned{left[kind] != 0} << seat;
  }
  return mobile == 0b11 ? Outcome::Ongoing() : Outcome::SharedWin(mobile, "no mobile piece");
}

FlipPosition FlipView::Sample(Rng& rng) const {
  qiyuan::MoveList<FlipPiece, 2 * kArmySize> pieces;
  for (const std::uint8_t colour : {0, 1}) {
    for (const Kind kind : Members<Kind>(kAnyKind)) {
      for (int copy = 0; copy < hidden_[colour][kind]; ++copy) pieces.Add({colour, kind});
    }
  }
  rng.Shuffle(pieces);
  FlipPosition::Layout layout = {};
  int laid = 0;
  for (const Point point : Members<Point>(face_down_)) layout[point] = pieces[laid++];
  return {*this, layout};
}

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
