#pragma once

#include <array>
#include <cstdint>

#include "rules/common/move_list.h"
#include "rules/doudizhu/cards.h"

namespace qiyuan::inline QIYUAN_ISA::doudizhu {

// Chains and planes are the longer forms of these kinds: a chain is kSingles of length 5 or more.
enum class Kind : std::uint8_t {
  kNone,
  kPass,
  kBid,
  kSingles,
  kPairs,
  kTriples,
  kTriplesWithSingles,
  kTriplesWithPairs,
  kFourWithSingles,
  kFourWithPairs,
  kBomb,
  kRocket,
};

// A combination is a body of ranks in a row, the links, and some kickers for each link.
struct Shape {
  int width = 0;  // Cards in a link.
  int kickers = 0;
  int kicker_width = 0;
  int shortest_run = 2;  // Of those longer than one link.
  int longest_run = 1;

  constexpr int CardsPerLink() const { return width + kickers * kicker_width; }
  constexpr bool Allows(int length) const {
    return length == 1 || (length >= shortest_run && length <= longest_run);
  }
};

inline constexpr std::array<Shape, 12> kShapes = {{
    {},
    {},
    {},
    {.width = 1, .shortest_run = 5, .longest_run = 12},
    {.width = 2, .shortest_run = 3, .longest_run = 10},
    {.width = 3, .longest_run = 6},
    {.width = 3, .kickers = 1, .kicker_width = 1, .longest_run = 5},
    {.width = 3, .kickers = 1, .kicker_width = 2, .longest_run = 4},
    {.width = 4, .kickers = 2, .kicker_width = 1},
    {.width = 4, .kickers = 2, .kicker_width = 2},
    {.width = 4},
    {.width = 1},
}};

constexpr const Shape& ShapeOf(Kind kind) { return kShapes[static_cast<int>(kind)]; }

// Four bits each for the kind, the body's lowest rank and its length, then for up to five
// kickers, the highest first.
class Move {
 public:
  Move() = default;
  static constexpr Move Pass() { return Body(Kind::kPass, 0, 0); }
  static constexpr Move Bid(int stake) { return Body(Kind::kBid, stake, 0); }
  static constexpr Move Rocket() { return Body(Kind::kRocket, kBlackJoker, 2); }
  // A whole move only if the kind takes no kickers.
  static constexpr Move Body(Kind kind, Rank lowest, int length) {
    return Move(static_cast<std::uint32_t>(kind) | lowest << 4 | length << 8);
  }

  // Of a body, which must allow them.
  constexpr Move WithKickers(Cards kickers) const {
    std::uint32_t list = 0;
    for (; !kickers.empty(); kickers -= Cards::Of(kickers.Lowest()) * shape().kicker_width) {
      list = list << 4 | (kickers.Lowest() + 1);
    }
    return Move(bits_ | list << kKickerShift);
  }
  constexpr Move WithoutKickers() const { return Move(bits_ & ((1U << kKickerShift) - 1)); }

  constexpr std::uint32_t bits() const { return bits_; }
  constexpr Kind kind() const { return static_cast<Kind>(bits_ & 15); }
  constexpr const Shape& shape() const { return ShapeOf(kind()); }
  constexpr Rank rank() const { return static_cast<Rank>(bits_ >> 4 & 15); }
  constexpr int length() const { return static_cast<int>(bits_ >> 8 & 15); }
  constexpr int stake() const { return rank(); }  // Of a call: 0 for a pass.
  constexpr int size() const { return length() * shape().CardsPerLink(); }
  constexpr bool IsPlay() const { return kind() >= Kind::kSingles; }
  constexpr bool IsExplosive() const { return kind() >= Kind::kBomb; }

  constexpr Cards BodyRanks() const { return Cards::Run(rank(), length()); }
  constexpr Cards cards() const {
    Cards kickers;
    for (std::uint32_t list = bits_ >> kKickerShift; list != 0; list >>= 4) {
      kickers += Cards::Of(static_cast<Rank>(list & 15) - 1);
    }
    return BodyRanks() * shape().width + kickers * shape().kicker_width;
  }

  constexpr bool Matches(Move other) const {
    return kind() == other.kind() && length() == other.length();
  }
  constexpr bool Beats(Move other) const {
    return Matches(other) ? rank() > other.rank() : IsExplosive() && kind() > other.kind();
  }

  constexpr bool operator==(const Move&) const = default;

 private:
  static constexpr int kKickerShift = 12;

  explicit constexpr Move(std::uint32_t bits) : bits_(bits) {}

  std::uint32_t bits_;
};

// Four triples in a row beside eight single cards give 519 leads, the most that we have found.
using MoveList = qiyuan::MoveList<Move, 640>;

}  // namespace qiyuan::inline QIYUAN_ISA::doudizhu
