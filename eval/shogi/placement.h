// The features that belong to one piece, given the kings. A move changes few of them, so their sum
// is kept up to date.
//
// Features are reported to a tally, as `tally.Add(weight, count)` with a member of Weights. Search
// sums them; training notes which they were.

#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "eval/shogi/weights.h"
#include "rules/shogi/position.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {

constexpr int PlaceAt(int files_aside, int ranks_behind) {
  return (std::clamp(ranks_behind, -4, 4) + 4) * 5 +
         std::min(std::max(files_aside, -files_aside), 4);
}

// By origin and square, as Black sees them.
inline constexpr auto kPlaceFrom = [] {
  std::array<std::array<std::uint8_t, kSquares>, kSquares> places{};
  for (Square origin = 0; origin < kSquares; ++origin) {
    for (Square square = 0; square < kSquares; ++square) {
      places[origin][square] =
          PlaceAt(FileOf(square) - FileOf(origin), RankOf(square) - RankOf(origin));
    }
  }
  return places;
}();

// A missing king is valued as if it were at home.
inline Square KingOrHome(const Position& position, Color color) {
  return position.King(color) == kNowhere ? KingsStart(color) : position.King(color);
}

struct Sum {
  void Add(Weight weight, int count) { total += weight * count; }

  int total = 0;
};

// The board as one side sees it, until a king moves.
class Placement {
 public:
  Placement(const Position& position, Color color)
      : color_(color),
        own_king_(SeenBy(color, KingOrHome(position, color))),
        enemy_king_(SeenBy(color, KingOrHome(position, Other(color)))) {}

  void DescribeSquare(const Places& places, Square square, int count, auto& tally) const {
    const Square seen = SeenBy(color_, square);
    tally.Add(places[0][kPlaceFrom[kCentre][seen]], count);
    tally.Add(places[1][kPlaceFrom[own_king_][seen]], count);
    tally.Add(places[2][kPlaceFrom[enemy_king_][seen]], count);
  }

  // Any piece of this side but the king.
  void DescribePiece(const Weights& weights, Kind kind, Square square, int count,
                     auto& tally) const {
    tally.Add(weights.on_board[kind], count);
    DescribeSquare(weights.places[RoleOf(kind)], square, count, tally);
  }

  // The piece that is held on top of `others` of its kind. Large stacks are too rare to tell apart.
  static void DescribeHeld(const Weights& weights, Kind kind, int others, int count, auto& tally) {
    tally.Add(weights.in_hand[kind - kPawn][std::min(others, kind == kPawn ? 4 : 2)], count);
  }

  void DescribeAll(const Weights& weights, const Position& position, auto& tally) const {
    tally.Add(weights.king_square[kPlaceFrom[kCentre][own_king_]], 1);
    for (const Square square : Squares(position.Pieces(color_) ^ Bit(position.King(color_)))) {
      DescribePiece(weights, position.KindAt(square), square, 1, tally);
    }
    for (const Kind kind : kHandKinds) {
      const int held = position.hand(color_).Count(kind);
      for (int others = 0; others < held; ++others) DescribeHeld(weights, kind, others, 1, tally);
    }
  }

 private:
  static constexpr Square kCentre = SquareAt(4, 4);

  Color color_;
  std::uint8_t own_king_;
  std::uint8_t enemy_king_;
};

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
