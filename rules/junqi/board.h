// The two boards as graphs, and the ways in which pieces travel over them.

#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <utility>

#include "rules/common/move_list.h"
#include "rules/junqi/piece.h"
#include "rules/outcome.h"

namespace qiyuan::inline QIYUAN_ISA::junqi {

// Points count from 1, along each rank from the bottom left.
using Point = std::uint8_t;
inline constexpr Point kNowhere = 0;
inline constexpr int kMaxPoints = 129;
inline constexpr int kMaxArmies = 4;

template <typename T>
using PerPoint = std::array<T, kMaxPoints + 1>;

// A flip has the same point twice.
struct Move {
  Point from;
  Point to;

  bool operator==(const Move&) const = default;
};

// The referee's order to skip a turn. It is never generated.
inline constexpr Move kTimeout = {kNowhere, 1};

enum class Terrain : std::uint8_t { kPost, kCamp, kHeadquarters };

class Board {
 public:
  static constexpr Seat kNoMansLand = -1;
  static constexpr int kFrontRow = 0;
  static constexpr int kRearRail = 4;
  static constexpr int kBackRow = 5;

  struct Site {
    int file = 0;  // From 0, as is the rank.
    int rank = 0;
    Terrain terrain = Terrain::kPost;
    Seat territory = kNoMansLand;
    int row = 0;                    // Within its territory.
    MoveList<Point, 8> links = {};  // Every neighbour.
    MoveList<Point, 4> rails = {};  // Those reached by rail.
  };

  static const Board& ForSeats(int seats);

  Point points() const { return points_; }
  int files() const { return files_; }
  int ranks() const { return ranks_; }
  const Site& site(Point point) const { return sites_[point]; }
  bool IsCamp(Point point) const { return sites_[point].terrain == Terrain::kCamp; }
  bool IsHeadquarters(Point point) const { return sites_[point].terrain == Terrain::kHeadquarters; }
  // kNowhere if the board has no such point.
  Point PointAt(int file, int rank) const;
  // The points that a deployment fills, in the order of its letters.
  const std::array<Point, kArmySize>& Home(Seat seat) const { return homes_[seat]; }
  std::array<Point, 2> Headquarters(Seat seat) const { return {Home(seat)[21], Home(seat)[23]}; }
  // The fewest links between two points.
  int Distance(Point from, Point to) const { return distances_[from][to]; }

  // Visits once each point that a piece could reach, the occupied ends of its routes included.
  template <typename IsEmpty, typename Visit>
  void ForEachReach(Point from, bool engineer, const IsEmpty& is_empty, Visit visit) const {
    if (engineer && !sites_[from].rails.empty()) return Roam(from, is_empty, visit);
    const Routes& routes = routes_[from];
    for (int index = 0; index < routes.size();) {
      const Step step = routes[index];
      visit(step.point);
      index = is_empty(step.point) ? index + 1 : step.next_if_blocked;
    }
  }

  template <typename IsEmpty>
  bool Reaches(Move move, bool engineer, const IsEmpty& is_empty) const {
    bool reached = false;
    ForEachReach(move.from, engineer, is_empty, [&](Point to) { reached |= to == move.to; });
    return reached;
  }

 private:
  static constexpr int kMaxSide = 17;

  // The routes from a point form a tree, since an arc branches off a straight line. It is stored
  // in preorder, so that a blocked point skips all that lies behind it.
  struct Step {
    Point point;
    std::uint8_t next_if_blocked;
  };
  using Routes = MoveList<Step, 24>;
  using Place = std::pair<int, int>;  // File and rank.

  explicit Board(int seats);

  Place PlaceOf(Seat seat, int row, int column) const;
  void NumberPoints();
  void LayTerritory(Seat seat);
  void LayRails();
  void LayLine(std::initializer_list<Place> corners);
  void Link(Point one, Point other);
  void AddRoute(Point from, std::span<const Point> route);
  void MeasureFrom(Point from);

  // An engineer's reach: its roads, and all the rails that join its own.
  template <typename IsEmpty, typename Visit>
  void Roam(Point from, const IsEmpty& is_empty, Visit visit) const {
    for (const Point to : sites_[from].links) {
      if (sites_[to].rails.empty()) visit(to);
    }
    PerPoint<bool> seen = {};
    MoveList<Point, kMaxPoints> open;
    seen[from] = true;
    open.Add(from);
    for (int index = 0; index < open.size(); ++index) {
      for (const Point to : sites_[open[index]].rails) {
        if (std::exchange(seen[to], true)) continue;
        visit(to);
        if (is_empty(to)) open.Add(to);
      }
    }
  }

  int seats_;
  int files_;
  int ranks_;
  Point points_ = 0;
  std::array<std::array<Point, kMaxSide>, kMaxSide> grid_ = {};
  std::array<std::array<Point, kArmySize>, kMaxArmies> homes_ = {};
  PerPoint<Site> sites_ = {};
  PerPoint<Routes> routes_ = {};
  PerPoint<PerPoint<std::uint8_t>> distances_ = {};
};

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
