#include "eval/go/tactics.h"

#include <algorithm>
#include <cstdlib>

#include "eval/go/shapes.h"
#include "rules/common/move_list.h"

namespace qiyuan::inline QIYUAN_ISA::go {
namespace {

using SmallSpace = MoveList<Point, kLargestNakade>;

// A ladder has one line of play except near its ends. Each fork costs a copy of the board.
constexpr int kMostForks = 5;

// Whether an atari is legal and leaves the chain no plain way to three liberties.
bool KeepsUpChase(const Board& board, Point prey, Point atari) {
  const Point way_out = board.ChainAt(prey).OtherLiberty(atari);
  const int gap = std::abs(way_out - atari);
  const int blocked = gap == 1 || gap == kStride ? 1 : 0;
  return board.EmptySides(way_out) - blocked <= 2 && !board.IsSuicide(atari, Opposite(board[prey]));
}

// Plays the atari and the extension. Returns the liberties that the prey then has, taking a
// capture of one of its hunters for freedom.
int ChaseOneStep(Board& board, Point prey, Point atari) {
  constexpr int kFree = 3;
  const Colour colour = board[prey];
  board.Place(atari, Opposite(colour));
  bool captures = false;
  ForEachCounterCapture(board, prey, [&](Point /*capture*/) { captures = true; });
  if (captures || board.Liberties(prey) > 1) return kFree;
  const Point way_out = board.ChainAt(prey).OnlyLiberty();
  if (board.IsSuicide(way_out, colour)) return 0;
  board.Place(way_out, colour);
  return board.Liberties(prey);
}

bool CatchesFrom(Board board, Point prey, Point atari, int forks);

// The hunter is to move against a prey with this many liberties. Spoils the board.
bool Catches(Board& board, Point prey, int liberties, int forks) {
  for (int steps = board.area(); liberties == 2 && steps > 0; --steps) {
    const auto [first, second] = board.ChainAt(prey).BothLiberties();
    const bool try_first = KeepsUpChase(board, prey, first);
    const bool try_second = KeepsUpChase(board, prey, second);
    if (!try_first && !try_second) return false;
    if (try_first && try_second && forks > 0 && CatchesFrom(board, prey, first, --forks)) {
      return true;
    }
    liberties = ChaseOneStep(board, prey, try_second ? second : first);
  }
  return liberties < 2;
}

bool CatchesFrom(Board board, Point prey, Point atari, int forks) {
  return Catches(board, prey, ChaseOneStep(board, prey, atari), forks);
}

}  // namespace

bool FillsEye(const Board& board, Point point, Colour colour) {
  return IsEye(board.Around(point), colour) &&
         std::none_of(kSides.begin(), kSides.end(),
                      [&](int side) { return board.IsInAtari(point + side, colour); });
}

bool MakesDeadShape(const Board& board, Point point, Colour colour) {
  SmallSpace stones;
  stones.Add(point);
  int size = 1;
  board.ForEachChainBeside(point, [&](Point head) {
    if (board[head] != colour) return;
    size += board.ChainAt(head).stones();
    if (size <= kLargestNakade) board.ForEachStone(head, [&](Point stone) { stones.Add(stone); });
  });
  return size <= 3 || (size <= kLargestNakade && VitalPoint(stones) != kNoPoint);
}

Point NakadePoint(const Board& board, Point inside, Colour owner) {
  SmallSpace space;
  space.Add(inside);
  for (int index = 0; index < space.size(); ++index) {
    const Point point = space[index];
    if (CountSides(board.Around(point), Opposite(owner)) > 0) return kNoPoint;
    for (const int side : kSides) {
      if (board[point + side] != kEmpty || space.Contains(point + side)) continue;
      if (space.size() == kLargestNakade) return kNoPoint;
      space.Add(point + side);
    }
  }
  return space.size() >= 3 ? VitalPoint(space) : kNoPoint;
}

bool EscapesByExtending(const Board& board, Point of_chain) {
  const Colour colour = board[of_chain];
  const Point way_out = board.ChainAt(of_chain).OnlyLiberty();
  if (board.EmptySides(way_out) >= 3) return true;
  if (board.IsSuicide(way_out, colour) || IsSelfAtari(board, way_out, colour)) return false;
  for (const int side : kSides) {
    if (board[way_out + side] == colour && board.Liberties(way_out + side) > 3) return true;
  }
  Board after = board;
  after.Place(way_out, colour);
  return !Catches(after, of_chain, after.Liberties(of_chain), kMostForks);
}

bool LadderCatches(const Board& board, Point of_chain, Point atari) {
  return KeepsUpChase(board, of_chain, atari) && CatchesFrom(board, of_chain, atari, kMostForks);
}

}  // namespace qiyuan::inline QIYUAN_ISA::go
