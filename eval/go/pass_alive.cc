#include "eval/go/pass_alive.h"

#include <algorithm>
#include <vector>

#include "rules/common/move_list.h"
#include "rules/go/counting.h"

namespace qiyuan::inline QIYUAN_ISA::go {
namespace {

// Connected points without a stone of the owner's.
struct Region {
  std::span<const Point> points;
  MoveList<Point, 4> vital_to = {};  // The heads of the chains that have all of it as liberties.
  int inner_points = 0;              // Those with no stone of the owner's beside them.
  bool has_enemies = false;
  bool is_sealed = true;  // Every chain around it may yet be alive.
};

Region RegionOf(const Board& board, Colour owner, std::span<const Point> points,
                bool allows_suicide) {
  Region region = {points};
  board.ForEachChainBeside(points.front(), [&](Point head) {
    if (board[head] == owner) region.vital_to.Add(head);
  });
  for (const Point point : points) {
    region.inner_points += CountSides(board.Around(point), owner) == 0;
    region.has_enemies |= board[point] != kEmpty;
    // By suicide the enemy can empty the points that it holds.
    if (board[point] != kEmpty && !allows_suicide) continue;
    region.vital_to.RemoveIf([&](Point head) {
      return std::ranges::none_of(kSides,
                                  [&](int side) { return board.Head(point + side) == head; });
    });
  }
  return region;
}

// Each starts with an empty point. `points` holds them all.
std::vector<Region> RegionsOf(const Board& board, Colour owner, bool allows_suicide,
                              MoveList<Point, kMaxArea>& points) {
  std::vector<Region> regions;
  PointSet seen = {};
  for (const Point start : board.empties()) {
    if (std::exchange(seen[start], true)) continue;
    const int first = points.size();
    points.Add(start);
    for (int index = first; index < points.size(); ++index) {
      for (const int side : kSides) {
        const Point beside = points[index] + side;
        if ((board[beside] & owner) == 0 && !std::exchange(seen[beside], true)) points.Add(beside);
      }
    }
    regions.push_back(RegionOf(board, owner, {&points[first], points.end()}, allows_suicide));
  }
  return regions;
}

void MarkPassAlive(const Board& board, Colour owner, bool allows_suicide, PointMap<Colour>& area) {
  MoveList<Point, kMaxArea> points;
  std::vector<Region> regions = RegionsOf(board, owner, allows_suicide, points);
  PointMap<std::uint8_t> eyes = {};  // By head.
  for (const Region& region : regions) {
    for (const Point head : region.vital_to) ++eyes[head];
  }
  if (std::ranges::max(eyes) < 2) return;
  const auto touches_weak_chain = [&](Point point) {
    return std::ranges::any_of(kSides, [&](int side) {
      return board[point + side] == owner && eyes[board.Head(point + side)] < 2;
    });
  };
  for (bool changed = true; std::exchange(changed, false);) {
    for (Region& region : regions) {
      if (!region.is_sealed || std::ranges::none_of(region.points, touches_weak_chain)) continue;
      region.is_sealed = false;
      for (const Point head : region.vital_to) --eyes[head];
      changed = true;
    }
  }
  board.ForEachPoint([&](Point point) {
    if (board[point] == owner && eyes[board.Head(point)] >= 2) area[point] = owner;
  });
  for (const Region& region : regions) {
    if (!region.is_sealed || (region.has_enemies && region.inner_points > 1)) continue;
    for (const Point point : region.points) area[point] = owner;
  }
}

}  // namespace

PointMap<Colour> PassAliveArea(const Board& board, bool allows_suicide) {
  PointMap<Colour> area = {};
  for (const Colour owner : {kBlack, kWhite}) MarkPassAlive(board, owner, allows_suicide, area);
  return area;
}

}  // namespace qiyuan::inline QIYUAN_ISA::go
