#include "eval/go/patterns.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace qiyuan::inline QIYUAN_ISA::go {
namespace {

constexpr int kRadius = kRingDistances.back() / 2;
constexpr int kNearCells = 8;

struct Offset {
  constexpr bool operator==(const Offset&) const = default;

  int across;
  int up;
};

constexpr int CellsWithin(int distance) {
  int cells = -1;
  for (int up = -kRadius; up <= kRadius; ++up) {
    for (int across = -kRadius; across <= kRadius; ++across) {
      cells += Distance(across, up) <= distance;
    }
  }
  return cells;
}

constexpr int kCells = CellsWithin(kRingDistances.back());

// By the number of rings, the cells that they hold.
constexpr auto kCellsInRings = [] {
  std::array<int, kRingDistances.size() + 1> cells = {};
  std::ranges::transform(kRingDistances, cells.begin() + 1, CellsWithin);
  return cells;
}();

// The nearest first.
constexpr auto kOffsets = [] {
  std::array<Offset, kCells> offsets = {};
  int count = 0;
  for (int distance = 1; distance <= kRingDistances.back(); ++distance) {
    for (int up = -kRadius; up <= kRadius; ++up) {
      for (int across = -kRadius; across <= kRadius; ++across) {
        if (Distance(across, up) == distance) offsets[count++] = {across, up};
      }
    }
  }
  return offsets;
}();

constexpr int CellAt(Offset offset) {
  return static_cast<int>(std::find(kOffsets.begin(), kOffsets.end(), offset) - kOffsets.begin());
}

// Each point's cells. Those off the largest board are kNoPoint, which lies on the edge.
constexpr auto kCellPoints = [] {
  PointMap<std::array<std::uint16_t, kCells>> points = {};
  for (int index = 0; index < kMaxArea; ++index) {
    const int column = index % kMaxSize;
    const int row = index / kMaxSize;
    std::uint16_t* next = points[PointAt(column, row)].data();
    for (const auto [across, up] : kOffsets) {
      const int x = column + across;
      const int y = row + up;
      *next++ = x >= 0 && x < kMaxSize && y >= 0 && y < kMaxSize ? PointAt(x, y) : kNoPoint;
    }
  }
  return points;
}();

// A cell's state is its colour as if Black were to move, plus four for each liberty that a near
// stone is short of three. No empty cell is short of any, so that number marks the last move.
constexpr int kStates = 12;
constexpr int kLastMoveState = 4;

constexpr auto kCellKeys = [] {
  const auto keys = MakeKeys<kCells * kStates>(0x6060);
  std::array<std::array<Rings::Images, kStates>, kCells> images = {};
  for (int cell = 0; cell < kCells; ++cell) {
    for (int symmetry = 0; symmetry < 8; ++symmetry) {
      auto [across, up] = kOffsets[cell];
      if ((symmetry & 1) != 0) across = -across;
      if ((symmetry & 2) != 0) up = -up;
      if ((symmetry & 4) != 0) std::swap(across, up);
      const int image = CellAt({across, up});
      for (int state = 0; state < kStates; ++state) {
        images[cell][state][symmetry] = static_cast<std::uint32_t>(keys[image * kStates + state]);
      }
    }
  }
  return images;
}();

// GCC would unroll a plain loop over the symmetries before it thought of vectors.
using Lanes = std::uint32_t __attribute__((vector_size(sizeof(Rings::Images))));

void Add(const Rings::Images& keys, Lanes& sums) {
  Lanes lanes;
  std::memcpy(&lanes, keys.data(), sizeof(lanes));
  sums += lanes;
}

// The sum forgets which symmetry is which, once mixing has kept their cells apart.
PatternKey Fold(const Lanes& images) {
  Lanes mixed = (images ^ images >> 16) * 0x7FEB352DU;
  mixed ^= mixed >> 15;
  PatternKey key = 0;
  for (int symmetry = 0; symmetry < 8; ++symmetry) key += mixed[symmetry];
  return key;
}

}  // namespace

Rings::Rings(const Position& position, Point point)
    : board_(position.board()), mover_(position.mover()), point_(point) {
  if (position.last() == kNoPoint) return;
  const Offset offset = {ColumnOf(position.last()) - ColumnOf(point),
                         RowOf(position.last()) - RowOf(point)};
  const int distance = Distance(offset.across, offset.up);
  if (distance == 0 || distance > kReplyDistance) return;
  reply_distance_ = distance;
  reply_cell_ = CellAt(offset);
}

bool Rings::Grow() {
  if (rings_ == std::ssize(kRingDistances)) return false;
  // Two bits for each colour, with the two of stones exchanged if White is to move.
  const unsigned seen_as = mover_ == kBlack ? 0b11'10'01'00 : 0b11'01'10'00;
  Lanes sums = {};
  Add(sums_, sums);
  const int first = kCellsInRings[rings_];
  const int end = kCellsInRings[++rings_];
  for (int cell = first; cell < end; ++cell) {
    const Point point = kCellPoints[point_][cell];
    unsigned state = seen_as >> 2 * board_[point] & 3;
    if (cell < kNearCells) {
      // Across a corner, only an atari counts.
      const int enough = cell < std::ssize(kSides) ? 3 : 2;
      state += 4 * IsStone(board_[point]) * std::max(enough - board_.Liberties(point), 0);
    }
    Add(kCellKeys[cell][state], sums);
  }
  std::memcpy(sums_.data(), &sums, sizeof(sums));
  key_ = Fold(sums);
  return true;
}

PatternKey Rings::ReplyKey() const {
  Lanes sums = {};
  Add(sums_, sums);
  Add(kCellKeys[reply_cell_][kLastMoveState], sums);
  return Fold(sums);
}

}  // namespace qiyuan::inline QIYUAN_ISA::go
