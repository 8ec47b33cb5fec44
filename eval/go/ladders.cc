#include "eval/go/ladders.h"

#include <algorithm>
#include <cstdlib>

#include "eval/go/tactics.h"

namespace qiyuan::inline QIYUAN_ISA::go {
namespace {

// Past this many moves the prey counts as free.
constexpr int kMostLadderMoves = 25'000;

// Each of the prey's two liberties is the mouth of a ko that it gains nothing by filling.
bool IsDeadInDoubleKo(const Board& board, Point prey) {
  const Colour colour = board[prey];
  for (const Point mouth : board.ChainAt(prey).BothLiberties()) {
    if (!board.TakesKo(mouth, Opposite(colour))) return false;
    Board filled = board;
    filled.Place(mouth, colour);
    if (filled.Liberties(mouth) > 2) return false;
  }
  bool can_capture = false;
  ForEachCounterCapture(board, prey, [&](Point /*capture*/) { can_capture = true; });
  return !can_capture;
}

}  // namespace

const Ladders& LadderReader::Read(const Position& position) {
  const Board& board = position.board();
  const HashKey key = position.Key();
  Remembered& entry = remembered_[key % remembered_.size()];
  if (entry.key == key) return entry.ladders;
  entry = {key};
  if (line_.empty()) line_.push_back({board, kNoPoint});
  line_.front().board = board;
  board.ForEachPoint([&](Point head) {
    if (board.Head(head) != head || board.Liberties(head) > 2) return;
    prey_ = head;
    ReadChain(position, entry.ladders);
  });
  return entry.ladders;
}

void LadderReader::ReadChain(const Position& position, Ladders& ladders) {
  const Board& board = position.board();
  const auto is_caught_at = [&](std::size_t ply) {
    line_[ply].ko = kNoPoint;
    moves_left_ = kMostLadderMoves;
    return PreyLoses(ply) && moves_left_ > 0;
  };
  bool is_caught = board.Liberties(prey_) == 1 && is_caught_at(0);
  if (board.Liberties(prey_) == 2) {
    line_.front().ko = position.turn().ko;
    for (const Point atari : board.ChainAt(prey_).BothLiberties()) {
      if (!Play(0, atari, Opposite(board[prey_])) || !is_caught_at(1)) continue;
      is_caught = true;
      if (board[prey_] != position.mover()) ladders.catching.set(atari);
    }
  }
  if (is_caught) board.ForEachStone(prey_, [&](Point stone) { ladders.caught.set(stone); });
}

// Makes the step after `ply`. False if the move is illegal.
bool LadderReader::Play(std::size_t ply, Point point, Colour colour) {
  const Step& before = line_[ply];
  if (point == before.ko || before.board.IsSuicide(point, colour)) return false;
  if (line_.size() == ply + 1) line_.push_back(before);
  Step& after = line_[ply + 1];
  after.board = before.board;
  after.board.Place(point, colour);
  after.ko =
      before.board.TakesKo(point, colour) ? after.board.ChainAt(point).OnlyLiberty() : kNoPoint;
  --moves_left_;
  return true;
}

bool LadderReader::HunterWins(std::size_t ply) {
  const Board& board = line_[ply].board;
  if (board.Liberties(prey_) != 2) return board.Liberties(prey_) < 2;
  if (std::cmp_greater(ply, board.area() * 3 / 2) || IsDeadInDoubleKo(board, prey_)) return true;
  auto [first, second] = board.ChainAt(prey_).BothLiberties();
  if (board.EmptySides(second) > board.EmptySides(first)) std::swap(first, second);
  const auto catches_at = [&](Point atari, Point way_out) {
    const int gap = std::abs(atari - way_out);
    const bool is_wide_open = board.EmptySides(way_out) >= 3 && gap != 1 && gap != kStride;
    return !is_wide_open && moves_left_ > 0 && Play(ply, atari, Opposite(board[prey_])) &&
           PreyLoses(ply + 1);
  };
  return catches_at(first, second) || catches_at(second, first);
}

bool LadderReader::PreyLoses(std::size_t ply) {
  const Board& board = line_[ply].board;
  if (board.Liberties(prey_) > 1 || line_[ply].ko != kNoPoint) return false;
  const Point way_out = board.ChainAt(prey_).OnlyLiberty();
  if (board.EmptySides(way_out) >= 3) return false;
  std::vector<Point> tries;
  ForEachCounterCapture(board, prey_, [&](Point capture) {
    if (capture != way_out && std::ranges::count(tries, capture) == 0) tries.push_back(capture);
  });
  tries.push_back(way_out);
  return std::ranges::all_of(
      tries, [&](Point point) { return !Play(ply, point, board[prey_]) || HunterWins(ply + 1); });
}

}  // namespace qiyuan::inline QIYUAN_ISA::go
