#include "rules/go/board.h"

#include <cassert>
#include <utility>

namespace qiyuan::inline QIYUAN_ISA::go {
namespace {

constexpr auto kStoneKeys = MakeKeys<2 * kPoints>(0x60);

HashKey StoneKey(Point point, Colour colour) { return kStoneKeys[2 * point + SeatOf(colour)]; }

}  // namespace

Board::Board(int size) : size_(size) {
  assert(size >= kMinSize && size <= kMaxSize);
  colours_.fill(kEdge);
  surroundings_.fill(0xFFFF);
  ForEachPoint([&](Point point) {
    Toggle(point, kEdge);
    AddEmpty(point);
  });
}

bool Board::TakesKo(Point point, Colour colour) const {
  const Colour enemy = Opposite(colour);
  if (colours_[point] != kEmpty || !IsEnclosedBy(Around(point), enemy)) return false;
  int captured = 0;
  ForEachChainBeside(point, [&](Point head) {
    if (IsInAtari(head, enemy)) captured += ChainAt(head).stones();
  });
  return captured == 1;
}

HashKey Board::KeyAfter(Point point, Colour colour) const {
  const Colour enemy = Opposite(colour);
  HashKey key = key_ ^ StoneKey(point, colour);
  ForEachChainBeside(point, [&](Point head) {
    if (IsInAtari(head, enemy)) ForEachStone(head, [&](Point at) { key ^= StoneKey(at, enemy); });
  });
  return key;
}

int Board::Place(Point point, Colour colour) {
  assert(colours_[point] == kEmpty);
  earlier_[key_ % earlier_.size()] = true;
  RemoveEmpty(point);
  Toggle(point, colour);
  key_ ^= StoneKey(point, colour);
  CountLibertyForNeighbours(point, -1);

  Chain lone;
  lone.AddStones(1);
  for (const int side : kSides) lone.CountLiberty(point + side, colours_[point + side] == kEmpty);
  chains_[point] = lone;
  heads_[point] = links_[point] = point;

  int captured = 0;
  for (const int side : kSides) {
    const Point beside = point + side;
    if (colours_[beside] == colour) {
      if (heads_[beside] != heads_[point]) Absorb(heads_[beside], heads_[point]);
    } else if (Liberties(beside) == 0 && colours_[beside] == Opposite(colour)) {
      captured += Capture(heads_[beside]);
    }
  }
  return captured;
}

// Turns an empty point into `change`, or back.
void Board::Toggle(Point point, Colour change) {
  colours_[point] = static_cast<Colour>(colours_[point] ^ change);
  for (int index = 0; index < 8; ++index) {
    surroundings_[point - kAround[index]] ^= change << 2 * index;
  }
}

void Board::AddEmpty(Point point) {
  links_[point] = empty_count_;
  empties_[empty_count_++] = point;
}

void Board::RemoveEmpty(Point point) {
  const Point last = empties_[--empty_count_];
  empties_[links_[point]] = last;
  links_[last] = links_[point];
}

void Board::CountLibertyForNeighbours(Point point, int times) {
  const auto [a, b, c, d] = HeadsBeside(point);
  chains_[a].CountLiberty(point, times);
  chains_[b].CountLiberty(point, times * (b != a));
  chains_[c].CountLiberty(point, times * ((c != a) & (c != b)));
  chains_[d].CountLiberty(point, times * ((d != a) & (d != b) & (d != c)));
}

// Joins two chains by walking the smaller.
void Board::Absorb(Point head, Point other_head) {
  if (chains_[head].stones() < chains_[other_head].stones()) std::swap(head, other_head);
  Chain joined = chains_[head];
  joined.AddStones(chains_[other_head].stones());
  ForEachStone(other_head, [&](Point stone) {
    for (const int side : kSides) {
      const Point beside = stone + side;
      if (colours_[beside] != kEmpty) continue;
      const auto [a, b, c, d] = HeadsBeside(beside);
      joined.CountLiberty(beside, (a != head) & (b != head) & (c != head) & (d != head));
    }
    heads_[stone] = head;
  });
  chains_[head] = joined;
  std::swap(links_[head], links_[other_head]);
}

int Board::Capture(Point head) {
  const int stones = chains_[head].stones();
  const Colour colour = colours_[head];
  ForEachStone(head, [&](Point stone) {
    Toggle(stone, colour);
    key_ ^= StoneKey(stone, colour);
    heads_[stone] = kNoPoint;
    vacated_[stone / 64] |= std::uint64_t{1} << stone % 64;
    AddEmpty(stone);
    CountLibertyForNeighbours(stone, 1);
  });
  return stones;
}

}  // namespace qiyuan::inline QIYUAN_ISA::go
