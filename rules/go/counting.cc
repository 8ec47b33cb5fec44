#include "rules/go/counting.h"

#include "rules/common/move_list.h"

namespace qiyuan::inline QIYUAN_ISA::go {

PointMap<Colour> Owners(const Board& board, const PointSet& dead) {
  const auto is_open = [&](Point point) { return board[point] == kEmpty || dead[point]; };
  PointMap<Colour> owners = {};
  PointSet seen = {};
  board.ForEachPoint([&](Point start) {
    if (!is_open(start)) owners[start] = board[start];
    if (!is_open(start) || seen[start]) return;
    MoveList<Point, kMaxArea> region;
    region.Add(start);
    seen[start] = true;
    unsigned touched = 0;
    for (int index = 0; index < region.size(); ++index) {
      for (const int side : kSides) {
        const Point beside = region[index] + side;
        if (!is_open(beside)) {
          if (board[beside] != kEdge) touched |= board[beside];
        } else if (!seen[beside]) {
          seen[beside] = true;
          region.Add(beside);
        }
      }
    }
    const auto owner = static_cast<Colour>(touched);
    for (const Point point : region) owners[point] = IsStone(owner) ? owner : kEmpty;
  });
  return owners;
}

float Ledger::WhiteBonus() const {
  if (scoring == Scoring::kTerritory || compensation == Compensation::kNone || handicap == 0) {
    return komi;
  }
  return komi + handicap - (compensation == Compensation::kAllButOne ? 1 : 0);
}

std::array<float, 2> Ledger::Count(const Board& board, const PointSet& dead) const {
  const bool by_area = scoring == Scoring::kArea;
  const PointMap<Colour> owners = Owners(board, dead);
  std::array<int, 2> points = by_area ? std::array<int, 2>{} : prisoners;
  board.ForEachPoint([&](Point point) {
    if (!by_area && dead[point]) ++points[SeatOf(Opposite(board[point]))];
    if (owners[point] == kEmpty) return;
    if (by_area || board[point] == kEmpty || dead[point]) ++points[SeatOf(owners[point])];
  });
  return {static_cast<float>(points[0]), points[1] + WhiteBonus()};
}

}  // namespace qiyuan::inline QIYUAN_ISA::go
