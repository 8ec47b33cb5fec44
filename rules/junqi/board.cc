#include "rules/junqi/board.h"

#include <algorithm>
#include <vector>

namespace qiyuan::inline QIYUAN_ISA::junqi {
namespace {

constexpr int kRows = 6;
constexpr int kColumns = 5;

// Front row first.
constexpr const char* kTerritory[kRows] = {"+++++", "+O+O+", "++O++", "+O+O+", "+++++", "+H+H+"};

Terrain TerrainOf(char symbol) {
  if (symbol == 'O') return Terrain::kCamp;
  return symbol == 'H' ? Terrain::kHeadquarters : Terrain::kPost;
}

int Sign(int value) { return (value > 0) - (value < 0); }

}  // namespace

const Board& Board::ForSeats(int seats) {
  if (seats == 2) {
    static const Board two_seats(2);
    return two_seats;
  }
  static const Board four_seats(4);
  return four_seats;
}

Board::Board(int seats)
    : seats_(seats),
      files_(seats == 2 ? kColumns : kMaxSide),
      ranks_(seats == 2 ? 2 * kRows : kMaxSide) {
  NumberPoints();
  for (Seat seat = 0; seat < seats; ++seat) LayTerritory(seat);
  LayRails();
  for (Point point = 1; point <= points_; ++point) MeasureFrom(point);
}

Point Board::PointAt(int file, int rank) const {
  const bool inside = file >= 0 && file < files_ && rank >= 0 && rank < ranks_;
  return inside ? grid_[rank][file] : kNowhere;
}

// Rows count back from the front, so negative ones lie ahead of it. Columns count from the seat's
// own left.
Board::Place Board::PlaceOf(Seat seat, int row, int column) const {
  if (seats_ == 2) {
    return seat == 0 ? Place(column, kRows - 1 - row) : Place(kColumns - 1 - column, kRows + row);
  }
  Place place(kRows + column, kRows - 1 - row);
  for (int turns = 0; turns < seat; ++turns) place = {kMaxSide - 1 - place.second, place.first};
  return place;
}

void Board::NumberPoints() {
  const auto in_middle = [](int line) { return line >= kRows && line < kRows + kColumns; };
  for (int rank = 0; rank < ranks_; ++rank) {
    for (int file = 0; file < files_; ++file) {
      const bool in_arm = in_middle(file) != in_middle(rank);
      const bool centre_post = in_middle(file) && in_middle(rank) && file % 2 == 0 && rank % 2 == 0;
      if (seats_ == 4 && !in_arm && !centre_post) continue;
      grid_[rank][file] = ++points_;
      sites_[points_].file = file;
      sites_[points_].rank = rank;
    }
  }
}

void Board::LayTerritory(Seat seat) {
  const auto point_at = [&](int row, int column) {
    const auto [file, rank] = PlaceOf(seat, row, column);
    return PointAt(file, rank);
  };
  int filled = 0;
  for (int row = 0; row < kRows; ++row) {
    for (int column = 0; column < kColumns; ++column) {
      const Point point = point_at(row, column);
      sites_[point].terrain = TerrainOf(kTerritory[row][column]);
      sites_[point].territory = seat;
      sites_[point].row = row;
      if (row > 0) Link(point, point_at(row - 1, column));
      if (column > 0) Link(point, point_at(row, column - 1));
      if (!IsCamp(point)) {
        homes_[seat][filled++] = point;
        continue;
      }
      for (const int down : {-1, 1}) {
        for (const int across : {-1, 1}) Link(point, point_at(row + down, column + across));
      }
    }
  }
}

// Lines that two seats share are laid twice, which adds nothing.
void Board::LayRails() {
  constexpr int kLeft = 0;
  constexpr int kMiddle = 2;
  constexpr int kRight = 4;
  for (Seat seat = 0; seat < seats_; ++seat) {
    const Seat facing = (seat + seats_ / 2) % seats_;
    for (const int row : {kFrontRow, kRearRail}) {
      LayLine({PlaceOf(seat, row, kLeft), PlaceOf(seat, row, kRight)});
    }
    LayLine({PlaceOf(seat, kRearRail, kLeft), PlaceOf(facing, kRearRail, kRight)});
    LayLine({PlaceOf(seat, kFrontRow, kMiddle), PlaceOf(facing, kFrontRow, kMiddle)});
    if (seats_ == 2) continue;
    const Seat next = (seat + 1) % seats_;
    LayLine({PlaceOf(seat, kRearRail, kRight), PlaceOf(seat, kFrontRow, kRight),
             PlaceOf(next, kFrontRow, kLeft), PlaceOf(next, kRearRail, kLeft)});
  }
}

void Board::LayLine(std::initializer_list<Place> corners) {
  auto [file, rank] = *corners.begin();
  std::vector<Point> line = {PointAt(file, rank)};
  for (const Place& corner : corners) {
    while (Place(file, rank) != corner) {
      file += Sign(corner.first - file);
      rank += Sign(corner.second - rank);
      if (const Point point = PointAt(file, rank); point != kNowhere) line.push_back(point);
    }
  }
  for (int direction = 0; direction < 2; ++direction) {
    for (std::size_t index = 0; index + 1 < line.size(); ++index) {
      Link(line[index], line[index + 1]);
      auto& rails = sites_[line[index]].rails;
      if (!rails.Contains(line[index + 1])) rails.Add(line[index + 1]);
      AddRoute(line[index], std::span(line).subspan(index + 1));
    }
    std::reverse(line.begin(), line.end());
  }
}

void Board::Link(Point one, Point other) {
  if (sites_[one].links.Contains(other)) return;
  sites_[one].links.Add(other);
  sites_[other].links.Add(one);
  AddRoute(one, {&other, 1});
  AddRoute(other, {&one, 1});
}

// Follows the tree as far as it has the route, and grows each missing step as a last child.
void Board::AddRoute(Point from, std::span<const Point> route) {
  Routes& tree = routes_[from];
  int first = 0;
  int last = tree.size();
  std::vector<int> ancestors;
  for (const Point point : route) {
    int index = first;
    while (index < last && tree[index].point != point) index = tree[index].next_if_blocked;
    if (index == last) {
      tree.Add({point, static_cast<std::uint8_t>(index)});
      std::rotate(tree.begin() + index, tree.end() - 1, tree.end());
      for (int later = index; later < tree.size(); ++later) ++tree[later].next_if_blocked;
      for (const int ancestor : ancestors) ++tree[ancestor].next_if_blocked;
    }
    ancestors.push_back(index);
    first = index + 1;
    last = tree[index].next_if_blocked;
  }
}

void Board::MeasureFrom(Point from) {
  PerPoint<std::uint8_t>& distance = distances_[from];
  MoveList<Point, kMaxPoints> reached;
  reached.Add(from);
  for (int index = 0; index < reached.size(); ++index) {
    for (const Point next : sites_[reached[index]].links) {
      if (next == from || distance[next] != 0) continue;
      distance[next] = distance[reached[index]] + 1;
      reached.Add(next);
    }
  }
}

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
