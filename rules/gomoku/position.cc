#include "rules/gomoku/position.h"

#include <algorithm>

namespace qiyuan::inline QIYUAN_ISA::gomoku {

namespace {

using Kind = Move::Kind;

}  // namespace

Position::Position(const Variant& variant)
    : Position(variant, Board(variant.size), {.step = FirstStep(variant.opening)}) {}

Position::Position(const Variant& variant, const Board& board, const Progress& progress)
    : board_(board), variant_(variant), progress_(progress) {
  progress_.stones = {};
  progress_.empty_points = 0;
  board_.ForEachPoint([&](Point point) {
    progress_.stones[kBlack] += board_.At(point) == Cell::kBlackStone;
    progress_.stones[kWhite] += board_.At(point) == Cell::kWhiteStone;
    progress_.empty_points += board_.IsEmpty(point);
  });
  FindEnding();
}

Position Position::InPlay(Colour to_move) const {
  return {variant_,
          board_,
          {.step = LastStep(variant_.opening),
           .next_stone = to_move,
           .black_seat = progress_.black_seat}};
}

bool Position::HasFive(Colour colour) const {
  bool found = false;
  board_.ForEachPoint([&](Point point) {
    found |= board_.At(point) == StoneOf(colour) &&
             board_.MakesFive(point, colour, variant_.GoalOf(colour));
  });
  return found;
}

bool Position::IsFreshOffer(Point point) const {
  return std::none_of(offers().begin(), offers().end(),
                      [&](Point offer) { return AreTwins(board_, offer, point); });
}

void Position::GenerateMoves(MoveList& moves) const {
  if (IsOver()) return;
  if (InOpening()) {
    GenerateOpeningMoves(moves);
  } else if (progress_.must_replace) {
    board_.ForEachPoint([&](Point point) {
      if (board_.At(point) == StoneOf(Other(next_stone()))) moves.Add(Move(Kind::kReplace, point));
    });
  } else {
    GeneratePlacements(moves);
  }
}

bool Position::IsLegal(Move move) const {
  if (move.kind() == Kind::kPlace && !IsOver() && !InOpening() && !progress_.must_replace) {
    return MayTakeStone(move.point());
  }
  MoveList moves;
  GenerateMoves(moves);
  return moves.Contains(move);
}

bool Position::MayTakeStone(Point point) const {
  return board_.IsEmpty(point) &&
         (!variant_.HasFouls(next_stone()) || FoulAt(board_, point) == Foul::kNone);
}

void Position::GeneratePlacements(MoveList& moves) const {
  const int size_before = moves.size();
  board_.ForEachPoint([&](Point point) {
    if (MayTakeStone(point)) moves.Add(Move::Place(point));
  });
  if (variant_.passing || moves.size() == size_before) moves.Add(Move(Kind::kPass));
}

void Position::GenerateOpeningMoves(MoveList& moves) const {
  switch (step().task) {
    case Task::kPlace:
      board_.ForEachPoint([&](Point point) {
        if (board_.IsEmpty(point) && Separation(point, board_.Centre()) <= step().radius) {
          moves.Add(Move::Place(point));
        }
      });
      break;
    case Task::kChoose:
      moves.Add(Move(Kind::kSwap));
      moves.Add(Move(Kind::kKeep));
      if (step().detour != Move{}) moves.Add(step().detour);
      break;
    case Task::kDeclare:
      for (int count = 1; count <= step().offers; ++count) moves.Add(Move(Kind::kDeclare, count));
      break;
    case Task::kOffer:
      board_.ForEachPoint([&](Point point) {
        if (board_.IsEmpty(point) && IsFreshOffer(point)) moves.Add(Move(Kind::kOffer, point));
      });
      break;
    case Task::kPick:
      for (const Point offer : offers()) moves.Add(Move::Place(offer));
      break;
    case Task::kPlay:
      break;
  }
}

void Position::Play(Move move) {
  if (InOpening()) {
    PlayInOpening(move);
  } else if (move.kind() == Kind::kPlace) {
    PlaceStone(move.point());
  } else if (move.kind() == Kind::kReplace) {
    ReplaceStone(move.point());
  } else {
    if (++progress_.passes == 2) End(Ending::kTwoPasses);
    EndTurn();
  }
}

void Position::PlaceStone(Point point) {
  const Colour colour = next_stone();
  const bool five = board_.MakesFive(point, colour, variant_.GoalOf(colour));
  board_.Toggle(point, colour);
  ++progress_.stones[colour];
  --progress_.empty_points;
  progress_.passes = 0;
  if (variant_.rule != Rule::kReplace) {
    if (five) End(Ending::kFive, colour);
  } else if (StonesLeft(colour) == 0) {
    End(Ending::kLastStone, colour);
  } else if (five && progress_.stones[Other(colour)] > 0) {
    progress_.must_replace = true;
    return;
  }
  EndTurn();
}

void Position::ReplaceStone(Point point) {
  const Colour colour = next_stone();
  board_.Toggle(point, Other(colour));
  board_.Toggle(point, colour);
  --progress_.stones[Other(colour)];
  ++progress_.stones[colour];
  progress_.must_replace = false;
  if (StonesLeft(colour) == 0) End(Ending::kLastStone, colour);
  EndTurn();
}

void Position::PlayInOpening(Move move) {
  switch (move.kind()) {
    case Kind::kPlace:
      if (step().task == Task::kPick) progress_.offers_wanted = progress_.offers_made = 0;
      PlaceStone(move.point());
      break;
    case Kind::kSwap:
    case Kind::kPlaceTwo:
      progress_.black_seat ^= 1;
      break;
    case Kind::kDeclare:
      progress_.offers_wanted = move.count();
      break;
    case Kind::kOffer:
      progress_.offers[progress_.offers_made++] = move.point();
      if (!OffersAreComplete()) return;
      break;
    default:
      break;
  }
  EnterStep(step().After(move));
}

void Position::EnterStep(const Step* step) {
  progress_.step = step;
  if (step->task == Task::kOffer && step->offers > 0) progress_.offers_wanted = step->offers;
}

// The smallest boards may have fewer distinct points than were declared.
bool Position::OffersAreComplete() const {
  if (progress_.offers_made == progress_.offers_wanted) return true;
  MoveList left;
  GenerateOpeningMoves(left);
  return left.empty();
}

void Position::EndTurn() {
  progress_.next_stone = Other(next_stone());
  if (progress_.empty_points == 0 && !IsOver()) End(Ending::kFullBoard);
}

void Position::FindEnding() {
  End(Ending::kNone);
  if (progress_.empty_points == 0 && !progress_.must_replace) End(Ending::kFullBoard);
  if (progress_.passes == 2) End(Ending::kTwoPasses);
  for (const Colour colour : {kBlack, kWhite}) {
    if (variant_.rule != Rule::kReplace) {
      if (HasFive(colour)) End(Ending::kFive, colour);
    } else if (StonesLeft(colour) == 0) {
      End(Ending::kLastStone, colour);
    }
  }
}

void Position::End(Ending ending, Colour winner) {
  progress_.ending = ending;
  progress_.winner = winner;
}

Outcome Position::FinalResult() const {
  const Seat winner = SeatOf(progress_.winner);
  if (progress_.ending == Ending::kFive) return Outcome::Win(winner, "five in a row");
  if (progress_.ending == Ending::kLastStone) return Outcome::Win(winner, "all stones placed");
  const char* reason = progress_.ending == Ending::kFullBoard ? "full board" : "two passes";
  return variant_.white_wins_draws ? Outcome::Win(SeatOf(kWhite), reason) : Outcome::Draw(reason);
}

}  // namespace qiyuan::inline QIYUAN_ISA::gomoku
