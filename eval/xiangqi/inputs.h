// What the network is told and asked, as one side sees the board: each piece on its point and
// the signs of signs.h; where a piece moves from and to.

#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "eval/learn/differences.h"
#include "eval/learn/network.h"
#include "eval/xiangqi/attack_info.h"
#include "eval/xiangqi/signs.h"
#include "rules/xiangqi/position.h"

namespace qiyuan::inline QIYUAN_ISA::xiangqi {

inline constexpr int kPieceInputs = 2 * (kKinds - 1) * kFiles * kRanks;
inline constexpr int kInputs = kPieceInputs + 2 * kSigns;
inline constexpr int kBuckets = 4;
inline constexpr int kKingBuckets = 4;

// The second symmetry is the mirror.
constexpr Point ImageOf(Point point, int symmetry) {
  return symmetry == 0 ? point : PointAt(kFiles - 1 - FileOf(point), RankOf(point));
}

constexpr Input InputOf(Seat viewer, Piece piece, Point point) {
  const int role = (SideOf(piece) != viewer) * (kKinds - 1) + KindOf(piece) - kSoldier;
  return role * kFiles * kRanks + SeenBy(viewer, point) - kFirstPoint;
}

inline void ForEachSignInput(Seat viewer, const Signs& signs, auto visit) {
  for (const Seat side : {kRed, kBlack}) {
    for (std::uint64_t rest = signs[side]; rest != 0; rest &= rest - 1) {
      visit(kPieceInputs + (side != viewer) * kSigns + std::countr_zero(rest));
    }
  }
}

// Black's number for each of Red's inputs.
inline constexpr auto kTurnedInputs = [] {
  std::array<std::uint16_t, kInputs> inputs = {};
  for (const Seat side : {kRed, kBlack}) {
    for (int kind = kSoldier; kind <= kGeneral; ++kind) {
      const Piece piece = PieceOf(side, static_cast<Kind>(kind));
      for (Point point = kFirstPoint; point < kEndPoint; ++point) {
        inputs[InputOf(kRed, piece, point)] = InputOf(kBlack, piece, point);
      }
    }
  }
  for (int sign = 0; sign < 2 * kSigns; ++sign) {
    inputs[kPieceInputs + sign] = kPieceInputs + (sign + kSigns) % (2 * kSigns);
  }
  return inputs;
}();

// Numbered as the inputs are: the first half for where a piece lands, the second for where it left.
inline MoveOutputs OutputsOf(const Position& position, Move move, int symmetry) {
  const Seat mover = position.ToMove();
  const Piece piece = position.At(move.from);
  return {InputOf(mover, piece, ImageOf(move.to, symmetry)),
          InputOf(mover, piece, ImageOf(move.from, symmetry)) + kPieceInputs / 2};
}

// By the officers left.
inline int BucketOf(const Position& position) {
  const int force = Force(position, kRed) + Force(position, kBlack);
  return std::min(force * kBuckets / (2 * kFullForce + 1), kBuckets - 1);
}

// The general's file, and on the middle file whether it has left home.
inline int KingBucketOf(const Position& position, Seat viewer, int symmetry) {
  const Point general = SeenBy(viewer, ImageOf(position.General(viewer), symmetry));
  return FileOf(general) == 4 && RankOf(general) > 0 ? 3 : FileOf(general) - 3;
}

// What a view was last shown.
class Viewpoint {
 public:
  // Returns the changes in Red's inputs.
  InputChanges Show(const Position& position, const Signs& signs) {
    InputChanges changes;
    ForEachDifference(layout_, position.layout(), [&](Point point) {
      if (layout_[point] != kNoPiece) changes.off.Add(InputOf(kRed, layout_[point], point));
      if (position.At(point) != kNoPiece) changes.on.Add(InputOf(kRed, position.At(point), point));
    });
    const auto list = [](const Signs& in, const Signs& not_in, auto& inputs) {
      ForEachSignInput(kRed, {in[kRed] & ~not_in[kRed], in[kBlack] & ~not_in[kBlack]},
                       [&](Input input) { inputs.Add(input); });
    };
    list(signs, signs_, changes.on);
    list(signs_, signs, changes.off);
    layout_ = position.layout();
    signs_ = signs;
    return changes;
  }

 private:
  Position::Layout layout_ = {};
  Signs signs_ = {};
};

}  // namespace qiyuan::inline QIYUAN_ISA::xiangqi
