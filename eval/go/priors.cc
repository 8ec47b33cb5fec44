#include "eval/go/priors.h"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "eval/go/shapes.h"
#include "eval/go/tactics.h"

namespace qiyuan::inline QIYUAN_ISA::go {
namespace {

constexpr float kPassWeight = 0.3F;

constexpr float kCapture = 4;  // For each stone, up to kStonesThatMatter, as are the next three.
constexpr float kCaptureToRescue = 8;
constexpr float kEscape = 6;
constexpr float kLadder = 3;
constexpr int kStonesThatMatter = 3;
constexpr float kAtari = 1.8F;
constexpr float kShortOfLiberties = 1.5F;
constexpr float kHopelessEscape = 0.1F;
constexpr float kSacrifice = 0.3F;
constexpr float kSelfAtari = 0.03F;

constexpr float kUrgentShape = 3;
constexpr float kNakade = 8;
constexpr float kEmptyTriangle = 0.5F;

// By line, from the edge inwards.
constexpr std::array<float, 5> kLineAmongStones = {0.4F, 0.9F, 1.2F, 1.1F, 1};
constexpr std::array<float, 5> kLineInTheOpen = {0.02F, 0.1F, 2, 2, 0.8F};
constexpr std::array<float, 5> kLineInTheOpenOfSmallBoard = {0.02F, 0.1F, 1.5F, 2, 2};
constexpr float kOpenCorner = 4;
constexpr int kLargestSmallBoard = 11;

// By Distance; the last entry is for anything further.
constexpr std::array<float, 9> kNearLast = {1, 1, 5, 4.5F, 3, 2.5F, 1.6F, 1.3F, 1};
constexpr std::array<float, 9> kNearOwnLast = {1, 1, 1.8F, 1.8F, 1.6F, 1.4F, 1.2F, 1.1F, 1};

// Grows in near-circles: 2 for a side, 3 for a diagonal, 4 for a jump, 5 for a knight's move.
int Distance(Point one, Point other) {
  const int across = std::abs(ColumnOf(one) - ColumnOf(other));
  const int up = std::abs(RowOf(one) - RowOf(other));
  return across + up + std::max(across, up);
}

float Nearness(const std::array<float, 9>& factors, Point point, Point earlier) {
  return earlier == kNoPoint ? 1 : factors[std::min(Distance(point, earlier), 8)];
}

// Whether no stone is within two lines.
bool IsInTheOpen(const Board& board, Point point) {
  return std::all_of(kAround.begin() + 4, kAround.end(), [&](int step) {
    const Surroundings around = board.Around(point + step);
    return !IsStone(board[point + step]) &&
           (Matching(around, kBlack) | Matching(around, kWhite)) == 0;
  });
}

float PlaceFactor(const Board& board, Point point) {
  const auto line_of = [&](int index) { return std::min({index, board.size() - 1 - index, 4}); };
  const int across = line_of(ColumnOf(point));
  const int up = line_of(RowOf(point));
  const int line = std::min(across, up);
  if (!IsInTheOpen(board, point)) return kLineAmongStones[line];
  if (board.size() <= kLargestSmallBoard) return kLineInTheOpenOfSmallBoard[line];
  return kLineInTheOpen[line] * (line >= 2 && std::max(across, up) <= 3 ? kOpenCorner : 1);
}

float ShapeFactor(const Board& board, Point point, Colour mover) {
  const Surroundings around = board.Around(point);
  if (around == 0) return 1;
  for (const Colour owner : {kBlack, kWhite}) {
    if (board.EmptySides(point) >= 2 && NakadePoint(board, point, owner) == point) return kNakade;
  }
  return (UrgentShapes()[around] ? kUrgentShape : 1) *
         (MakesEmptyTriangle(board, point, mover) ? kEmptyTriangle : 1);
}

int Stake(const Board& board, Point head) {
  return std::min(board.ChainAt(head).stones(), kStonesThatMatter);
}

float AttackFactor(const Board& board, Point point, Point head) {
  if (board.Liberties(head) == 1) {
    bool rescues = false;
    ForEachCounterCapture(board, head, [&](Point /*capture*/) { rescues = true; });
    return (rescues ? kCaptureToRescue : kCapture) * Stake(board, head);
  }
  return LadderCatches(board, head, point) ? kLadder * Stake(board, head) : kAtari;
}

float DefenceFactor(const Board& board, Point head) {
  if (board.Liberties(head) == 2) return kShortOfLiberties;
  return EscapesByExtending(board, head) ? kEscape * Stake(board, head) : kHopelessEscape;
}

float TacticsFactor(const Board& board, Point point, Colour mover) {
  if (IsSelfAtari(board, point, mover)) {
    return MakesDeadShape(board, point, mover) ? kSacrifice : kSelfAtari;
  }
  float factor = 1;
  board.ForEachChainBeside(point, [&](Point head) {
    if (board.Liberties(head) > 2) return;
    factor *= board[head] == mover ? DefenceFactor(board, head) : AttackFactor(board, point, head);
  });
  return std::min(factor, kCaptureToRescue * kStonesThatMatter);
}

}  // namespace

float MoveWeight(const Position& position, Move move) {
  if (move == kPass) return kPassWeight;
  const Board& board = position.board();
  const Point point = move.point;
  return TacticsFactor(board, point, position.mover()) *
         ShapeFactor(board, point, position.mover()) * PlaceFactor(board, point) *
         Nearness(kNearLast, point, position.last()) *
         Nearness(kNearOwnLast, point, position.before_last());
}

}  // namespace qiyuan::inline QIYUAN_ISA::go
