#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <span>

#include "rules/common/hashing.h"
#include "rules/go/chain.h"
#include "rules/go/point.h"

namespace qiyuan::inline QIYUAN_ISA::go {

// Stones on a grid, with chains, exact liberties, 3x3 surroundings and the list of empty points
// kept up to date. It knows nothing of turns or ko, and is copied as plain bytes.
class Board {
 public:
  explicit Board(int size);

  int size() const { return size_; }
  int area() const { return size_ * size_; }
  // Of the colouring alone.
  HashKey key() const { return key_; }
  Colour operator[](Point point) const { return colours_[point]; }
  Surroundings Around(Point point) const { return surroundings_[point]; }
  int EmptySides(Point point) const { return CountSides(Around(point), kEmpty); }
  // In no particular order.
  std::span<const std::uint16_t> empties() const { return {empties_.data(), empty_count_}; }
  // Whether a stone was ever captured there.
  bool WasVacated(Point point) const { return (vacated_[point / 64] >> point % 64 & 1) != 0; }
  // False if no stone was ever placed on a colouring with that key.
  bool MayHaveBeen(HashKey key) const { return earlier_[key % earlier_.size()]; }

  // The stone that stands for the whole chain; kNoPoint where there is no stone.
  Point Head(Point point) const { return heads_[point]; }
  const Chain& ChainAt(Point stone) const { return chains_[heads_[stone]]; }
  int Liberties(Point stone) const { return ChainAt(stone).liberties(); }
  bool IsInAtari(Point point, Colour colour) const {
    return colours_[point] == colour && Liberties(point) == 1;
  }

  template <typename Visit>
  void ForEachPoint(Visit visit) const {
    for (int row = 0; row < size_; ++row) {
      for (int column = 0; column < size_; ++column) visit(PointAt(column, row));
    }
  }
  template <typename Visit>
  void ForEachStone(Point of_chain, Visit visit) const {
    Point stone = of_chain;
    do {
      const Point next = links_[stone];
      visit(stone);
      stone = next;
    } while (stone != of_chain);
  }
  // Visits the head of each chain beside the point, once.
  template <typename Visit>
  void ForEachChainBeside(Point point, Visit visit) const {
    const auto [a, b, c, d] = HeadsBeside(point);
    if (a != kNoPoint) visit(a);
    if (b != kNoPoint && b != a) visit(b);
    if (c != kNoPoint && c != a && c != b) visit(c);
    if (d != kNoPoint && d != a && d != b && d != c) visit(d);
  }

  // Whether a stone there would take exactly one, and could be taken back at once.
  bool TakesKo(Point point, Colour colour) const;

  // These three take an empty point.
  bool IsSuicide(Point point, Colour colour) const {
    if (EmptySides(point) > 0) return false;
    for (const int side : kSides) {
      const Colour beside = colours_[point + side];
      if (beside != kEdge && (beside == colour) == (Liberties(point + side) > 1)) return false;
    }
    return true;
  }
  HashKey KeyAfter(Point point, Colour colour) const;
  // Returns the number of stones captured. After a suicide the chain has to be lifted.
  int Place(Point point, Colour colour);
  // Takes the stone's chain off, and returns its size.
  int Lift(Point stone) { return Capture(heads_[stone]); }

 private:
  std::array<Point, 4> HeadsBeside(Point point) const {
    return {heads_[point - kStride], heads_[point - 1], heads_[point + 1], heads_[point + kStride]};
  }
  void Toggle(Point point, Colour change);
  void AddEmpty(Point point);
  void RemoveEmpty(Point point);
  void CountLibertyForNeighbours(Point point, int times);
  void Absorb(Point head, Point other_head);
  int Capture(Point head);

  PointMap<Chain> chains_ = {};  // By head. The entry of kNoPoint soaks up idle updates.
  PointMap<std::uint16_t> heads_ = {};
  // For a stone, the next in its chain's ring; for an empty point, its place in `empties_`.
  PointMap<std::uint16_t> links_ = {};
  PointMap<Surroundings> surroundings_;
  PointMap<Colour> colours_;
  std::array<std::uint16_t, kMaxArea> empties_ = {};
  std::array<std::uint64_t, kPoints / 64 + 1> vacated_ = {};
  std::bitset<4096> earlier_;  // A Bloom filter.
  HashKey key_ = 0;
  unsigned empty_count_ = 0;
  int size_;
};

}  // namespace qiyuan::inline QIYUAN_ISA::go
