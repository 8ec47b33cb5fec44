#include "eval/go/enclosure.h"

#include <algorithm>
#include <utility>

#include "eval/go/pass_alive.h"
#include "rules/common/status.h"
#include "rules/go/counting.h"
#include "rules/go/vertex.h"

namespace qiyuan::inline QIYUAN_ISA::go {
namespace {

using Area = std::vector<Point>;

Area Flood(const Board& board, Point start, const auto& admits) {
  Area area = {start};
  PointSet seen = {};
  seen[start] = true;
  for (std::size_t index = 0; index < area.size(); ++index) {
    for (const int side : kSides) {
      const Point beside = area[index] + side;
      if (board[beside] != kEdge && admits(beside) && !std::exchange(seen[beside], true))
        area.push_back(beside);
    }
  }
  return area;
}

int CountOf(const Board& board, const Area& area, Colour colour) {
  return std::ranges::count(area, colour, [&](Point point) { return board[point]; });
}

// The connected parts of what `admits`, those with the most empty points first.
std::vector<Area> PartsOf(const Board& board, const auto& admits) {
  std::vector<Area> parts;
  PointSet seen = {};
  board.ForEachPoint([&](Point start) {
    if (seen[start] || !admits(start)) return;
    for (const Point point : parts.emplace_back(Flood(board, start, admits))) seen[point] = true;
  });
  std::ranges::stable_sort(parts, std::greater(),
                           [&](const Area& part) { return CountOf(board, part, kEmpty); });
  return parts;
}

// The side with more stones along the widest open space has the wall. The group is the other's part
// with the most stones, away from that space, and this is its largest chain.
std::optional<Point> LikeliestTarget(const Board& board) {
  const Area outside = PartsOf(board, [&](Point point) { return board[point] == kEmpty; }).front();
  int black_lead = 0;
  for (const Point point : outside)
    black_lead += CountSides(board.Around(point), kBlack) - CountSides(board.Around(point), kWhite);
  const Colour defender = black_lead > 0 ? kWhite : kBlack;
  std::optional<Point> target;
  int most = 0;
  for (const Area& part :
       PartsOf(board, [&](Point point) { return board[point] != Opposite(defender); })) {
    const int stones = CountOf(board, part, defender);
    if (stones <= most || std::ranges::count(part, outside.front()) > 0) continue;
    most = stones;
    target = std::ranges::max(part, {}, [&](Point point) {
      return board[point] == defender ? board.ChainAt(point).stones() : 0;
    });
  }
  return target;
}

// By head: the attacker's chains that are pass-alive, or that reach room outside.
PointSet WallAround(const Board& board, Point target) {
  constexpr int kRoomToLive = 6;
  const Colour attacker = Opposite(board[target]);
  PointSet wall = {};
  bool is_widest = true;
  for (const Area& part : PartsOf(board, [&](Point point) { return board[point] != attacker; })) {
    if (std::ranges::count(part, target) > 0) continue;
    if (!std::exchange(is_widest, false) && CountOf(board, part, kEmpty) < kRoomToLive) break;
    for (const Point point : part)
      board.ForEachChainBeside(point, [&](Point head) { wall[head] = board[head] == attacker; });
  }
  const PointMap<Colour> alive = PassAliveArea(board, /*allows_suicide=*/false);
  board.ForEachPoint(
      [&](Point point) { wall[point] |= board[point] == attacker && alive[point] == attacker; });
  return wall;
}

}  // namespace

absl::StatusOr<Enclosure> FindEnclosure(const Board& board, std::optional<Point> target) {
  if (target && !IsStone(board[*target]))
    return BadInput("there is no stone on ", VertexText(*target));
  const std::optional<Point> stone = target ? target : LikeliestTarget(board);
  if (!stone)
    return BadInput("no group is enclosed; close the wall around it, or name one of its stones");
  const PointSet wall = WallAround(board, *stone);
  Enclosure enclosure = {
      board[*stone],
      Flood(board, *stone, [&](Point point) { return !wall[board.Head(point)]; }),
      {}};
  board.ForEachStone(*stone, [&](Point point) { enclosure.targets.push_back(point); });
  std::ranges::sort(enclosure.targets);
  return enclosure;
}

}  // namespace qiyuan::inline QIYUAN_ISA::go
