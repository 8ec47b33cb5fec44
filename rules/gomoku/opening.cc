#include "rules/gomoku/opening.h"

#include <utility>

namespace qiyuan::inline QIYUAN_ISA::gomoku {
namespace {

using enum Task;

constexpr Step kFree[] = {{kPlay}};

constexpr Step kCentre[] = {{kPlace, kBlack, 0, 0}, {kPlay}};

constexpr Step kSwap[] = {
    {kPlace, kBlack, 0}, {kPlace, kWhite, 1}, {kPlace, kBlack, 2}, {kChoose, kWhite, 3}, {kPlay},
};

constexpr Step kSwap2[] = {
    {kPlace, kBlack, 0},
    {kPlace, kBlack, 1},
    {kPlace, kBlack, 2},
    {.task = kChoose,
     .actor = kWhite,
     .stones = 3,
     .to_next = 4,
     .detour = Move(Move::Kind::kPlaceTwo),
     .to_detour = 1},
    {kPlace, kBlack, 3},
    {kPlace, kBlack, 4},
    {kChoose, kWhite, 5},
    {kPlay},
};

constexpr Step kRif[] = {
    {kPlace, kBlack, 0, 0},
    {kPlace, kBlack, 1, 1},
    {kPlace, kBlack, 2, 2},
    {kChoose, kWhite, 3},
    {kPlace, kWhite, 3},
    {.task = kOffer, .actor = kBlack, .stones = 4, .offers = 2},
    {kPick, kWhite, 4},
    {kPlace, kWhite, 5},
    {kPlay},
};

constexpr Step kYamaguchi[] = {
    {kPlace, kBlack, 0, 0}, {kPlace, kBlack, 1, 1},
    {kPlace, kBlack, 2, 2}, {.task = kDeclare, .actor = kBlack, .stones = 3, .offers = kMaxOffers},
    {kChoose, kWhite, 3},   {kPlace, kWhite, 3},
    {kOffer, kBlack, 4},    {kPick, kWhite, 4},
    {kPlace, kWhite, 5},    {kPlay},
};

constexpr Step kSoosorv8[] = {
    {kPlace, kBlack, 0, 0},
    {kPlace, kBlack, 1, 1},
    {kPlace, kBlack, 2, 2},
    {kChoose, kWhite, 3},
    {kPlace, kWhite, 3},
    {.task = kDeclare, .actor = kWhite, .stones = 4, .offers = 8},
    {kChoose, kBlack, 4},
    {kOffer, kBlack, 4},
    {kPick, kWhite, 4},
    {kPlace, kWhite, 5},
    {kPlay},
};

constexpr Step kTaraguchi10[] = {
    {kPlace, kBlack, 0, 0},
    {kChoose, kWhite, 1},
    {kPlace, kWhite, 1, 1},
    {kChoose, kBlack, 2},
    {kPlace, kBlack, 2, 2},
    {kChoose, kWhite, 3},
    {kPlace, kWhite, 3, 3},
    {.task = kChoose,
     .actor = kBlack,
     .stones = 4,
     .detour = Move(Move::Kind::kDeclare, 10),
     .to_detour = 3},
    {kPlace, kBlack, 4, 4},
    {.task = kChoose, .actor = kWhite, .stones = 5, .to_next = 3},
    {.task = kOffer, .actor = kBlack, .stones = 4, .offers = 10},
    {kPick, kWhite, 4},
    {kPlace, kWhite, 5},
    {kPlay},
};

constexpr int kSymmetries = 8;

Point Transformed(Point point, int symmetry, int size) {
  int column = ColumnOf(point);
  int row = RowOf(point);
  if ((symmetry & 1) != 0) column = size - 1 - column;
  if ((symmetry & 2) != 0) row = size - 1 - row;
  if ((symmetry & 4) != 0) std::swap(column, row);
  return PointAt(column, row);
}

bool IsUnchangedBy(const Board& board, int symmetry) {
  bool unchanged = true;
  board.ForEachPoint([&](Point point) {
    unchanged &= board.At(point) == board.At(Transformed(point, symmetry, board.size()));
  });
  return unchanged;
}

}  // namespace

const Step* FirstStep(Opening opening) {
  static constexpr const Step* kScripts[] = {kFree, kCentre,    kSwap,     kSwap2,
                                             kRif,  kYamaguchi, kSoosorv8, kTaraguchi10};
  return kScripts[static_cast<int>(opening)];
}

const Step* LastStep(Opening opening) {
  const Step* step = FirstStep(opening);
  while (step->task != kPlay) ++step;
  return step;
}

bool AreTwins(const Board& board, Point one, Point other) {
  for (int symmetry = 0; symmetry < kSymmetries; ++symmetry) {
    if (Transformed(one, symmetry, board.size()) == other && IsUnchangedBy(board, symmetry)) {
      return true;
    }
  }
  return false;
}

}  // namespace qiyuan::inline QIYUAN_ISA::gomoku
