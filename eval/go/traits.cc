#include "eval/go/traits.h"

#include <algorithm>

#include "eval/go/patterns.h"
#include "eval/go/tactics.h"

namespace qiyuan::inline QIYUAN_ISA::go {
namespace {

constexpr int kStakes = 4;
constexpr int kStages = 6;
constexpr int kLines = 6;
constexpr int kDistances = 16;
constexpr int kLargestSmallBoard = 11;

// Where each kind of trait starts. A change here is a new layout of the weights.
constexpr int kCapture = 0;
constexpr int kAtari = kCapture + 8 * kStakes;
constexpr int kPressure = kAtari + 8 * kStakes;
constexpr int kEscape = kPressure + 2 * kStakes;
constexpr int kRelief = kEscape + 4 * kStakes;
constexpr int kSelfAtari = kRelief + 4 * kStakes;
constexpr int kNakade = kSelfAtari + 4;
constexpr int kPlace = kNakade + 2;
constexpr int kPlaceOnSmallBoard = kPlace + kStages * kLines * kLines;
constexpr int kFromLast = kPlaceOnSmallBoard + kStages * kLines * kLines;
constexpr int kFromLastOnSmallBoard = kFromLast + kStages * kDistances;
constexpr int kFromLastTwo = kFromLastOnSmallBoard + kDistances;
static_assert(kFromLastTwo + kDistances * kDistances <= kTraits);

// A number whose binary digits are the flags.
constexpr int Digits(auto... flags) {
  int number = 0;
  ((number = 2 * number + (flags ? 1 : 0)), ...);
  return number;
}

// One stone, two, a few, or many.
int StakeOf(const Board& board, Point head) {
  const int stones = board.ChainAt(head).stones();
  return stones <= 2 ? stones - 1 : stones <= 5 ? 2 : 3;
}

bool MeetsLastMove(const Position& position, Point head) {
  const Board& board = position.board();
  if (position.last() == kNoPoint) return false;
  return board.Head(position.last()) == head ||
         std::any_of(kSides.begin(), kSides.end(),
                     [&](int side) { return board.Head(position.last() + side) == head; });
}

// Of a move beside an enemy chain of up to three liberties.
int AttackTrait(const Position& position, Point point, Point head) {
  const Board& board = position.board();
  const int stake = StakeOf(board, head);
  const bool fresh = MeetsLastMove(position, head);
  if (board.Liberties(head) == 1) {
    bool rescues = false;
    ForEachCounterCapture(board, head, [&](Point /*capture*/) { rescues = true; });
    return kCapture + kStakes * Digits(fresh, rescues, EscapesByExtending(board, head)) + stake;
  }
  if (board.Liberties(head) == 3) return kPressure + kStakes * Digits(fresh) + stake;
  const bool in_ko = position.turn().ko != kNoPoint;
  return kAtari + kStakes * Digits(fresh, in_ko, LadderCatches(board, head, point)) + stake;
}

// Of a move beside an own chain of one or two liberties.
int DefenceTrait(const Position& position, Point head) {
  const Board& board = position.board();
  const int stake = StakeOf(board, head);
  const bool fresh = MeetsLastMove(position, head);
  if (board.Liberties(head) == 1) {
    return kEscape + kStakes * Digits(fresh, EscapesByExtending(board, head)) + stake;
  }
  const auto [first, second] = board.ChainAt(head).BothLiberties();
  const bool doomed = LadderCatches(board, head, first) || LadderCatches(board, head, second);
  return kRelief + kStakes * Digits(fresh, doomed) + stake;
}

void AddTactics(const Position& position, Point point, Traits& traits) {
  const Board& board = position.board();
  const Colour mover = position.mover();
  board.ForEachChainBeside(point, [&](Point head) {
    if (board[head] != mover) {
      if (board.Liberties(head) <= 3) traits.Add(AttackTrait(position, point, head));
    } else if (board.Liberties(head) <= 2) {
      traits.Add(DefenceTrait(position, head));
    }
  });
  if (IsSelfAtari(board, point, mover)) {
    const bool alone = CountSides(board.Around(point), mover) == 0;
    traits.Add(kSelfAtari + Digits(alone, MakesDeadShape(board, point, mover)));
  } else if (board.EmptySides(point) >= 2) {
    for (const Colour owner : {kBlack, kWhite}) {
      if (CountDiagonals(board.Around(point), owner) > 0 &&
          NakadePoint(board, point, owner) == point) {
        traits.Add(kNakade + Digits(owner == mover));
      }
    }
  }
}

// By the share of the board that stones cover.
int StageOf(const Board& board) {
  const int percent = 100 - 100 * static_cast<int>(board.empties().size()) / board.area();
  return (percent >= 3) + (percent >= 10) + (percent >= 22) + (percent >= 38) + (percent >= 55);
}

// 1 stands for no stone.
int DistanceFrom(Point earlier, Point point) {
  if (earlier == kNoPoint) return 1;
  return std::min(Distance(ColumnOf(point) - ColumnOf(earlier), RowOf(point) - RowOf(earlier)),
                  kDistances - 1);
}

void AddPlace(const Position& position, Point point, Traits& traits) {
  const Board& board = position.board();
  const auto line_of = [&](int index) {
    return std::min({index, board.size() - 1 - index, kLines - 1});
  };
  const auto [low, high] = std::minmax({line_of(ColumnOf(point)), line_of(RowOf(point))});
  const int stage = StageOf(board);
  const int place = (stage * kLines + low) * kLines + high;
  const int from_last = DistanceFrom(position.last(), point);
  traits.Add(kPlace + place);
  traits.Add(kFromLast + stage * kDistances + from_last);
  traits.Add(kFromLastTwo + from_last * kDistances + DistanceFrom(position.before_last(), point));
  if (board.size() > kLargestSmallBoard) return;
  traits.Add(kPlaceOnSmallBoard + place);
  traits.Add(kFromLastOnSmallBoard + from_last);
}

}  // namespace

Traits TraitsOf(const Position& position, Point point) {
  Traits traits;
  AddTactics(position, point, traits);
  AddPlace(position, point, traits);
  return traits;
}

}  // namespace qiyuan::inline QIYUAN_ISA::go
