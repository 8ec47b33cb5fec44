#include "rules/gomoku/forbidden.h"

#include <array>

namespace qiyuan::inline QIYUAN_ISA::gomoku {
namespace {

// These take a line with a black stone at offset 0. Only a stone at an end of its run can make a
// five or a straight four that includes it.

bool CompletesFive(Line line, int end) {
  return line.IsEmpty(end) && line.With(end, kBlack).RunOf(kBlack).Length() == 5;
}

bool IsStraightFour(Line line) {
  const Run run = line.RunOf(kBlack);
  return run.Length() == 4 && CompletesFive(line, run.before) && CompletesFive(line, run.after);
}

int CountFours(Line line) {
  const Run run = line.RunOf(kBlack);
  const int completions = CompletesFive(line, run.before) + CompletesFive(line, run.after);
  return completions == 2 && run.Length() == 4 ? 1 : completions;
}

bool CompletesStraightFour(Line line, int end) {
  return line.IsEmpty(end) && IsStraightFour(line.With(end, kBlack));
}

bool LooksLikeThree(Line line) {
  const Run run = line.RunOf(kBlack);
  return CompletesStraightFour(line, run.before) || CompletesStraightFour(line, run.after);
}

// `point` holds a black stone.
bool IsRealThree(const Board& board, Point point, int direction) {
  const Line line = board.LineAt(point, direction);
  const auto is_playable_straight_four = [&](int end) {
    const Point next = point + end * kSteps[direction];
    return CompletesStraightFour(line, end) && !board.MakesFive(next, kBlack, Goal::kExactFive) &&
           FoulAt(board, next) == Foul::kNone;
  };
  const Run run = line.RunOf(kBlack);
  return is_playable_straight_four(run.before) || is_playable_straight_four(run.after);
}

bool MakesTwoRealThrees(Board board, Point point) {
  board.Toggle(point, kBlack);
  int threes = 0;
  for (int direction = 0; direction < kDirections && threes < 2; ++direction) {
    threes += IsRealThree(board, point, direction);
  }
  return threes == 2;
}

}  // namespace

Foul FoulAt(const Board& board, Point point) {
  bool overline = false;
  int fours = 0;
  int apparent_threes = 0;
  for (int direction = 0; direction < kDirections; ++direction) {
    const Line line = board.LineAt(point, direction).With(0, kBlack);
    const int length = line.RunOf(kBlack).Length();
    if (length == 5) return Foul::kNone;
    overline |= length > 5;
    fours += CountFours(line);
    apparent_threes += LooksLikeThree(line);
  }
  if (overline) return Foul::kOverline;
  if (fours >= 2) return Foul::kDoubleFour;
  if (apparent_threes >= 2 && MakesTwoRealThrees(board, point)) return Foul::kDoubleThree;
  return Foul::kNone;
}

}  // namespace qiyuan::inline QIYUAN_ISA::gomoku
