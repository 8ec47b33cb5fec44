// The network's inputs: each piece on its point, as one side sees the board.

#pragma once

#include <algorithm>

#include "eval/learn/network.h"
#include "eval/xiangqi/attack_info.h"
#include "rules/xiangqi/position.h"

namespace qiyuan::inline QIYUAN_ISA::xiangqi {

inline constexpr int kInputs = 2 * (kKinds - 1) * kFiles * kRanks;
inline constexpr int kBuckets = 4;

constexpr Input InputOf(Seat viewer, Piece piece, Point point) {
  const int role = (SideOf(piece) != viewer) * (kKinds - 1) + KindOf(piece) - kSoldier;
  return role * kFiles * kRanks + SeenBy(viewer, point) - kFirstPoint;
}

// By the officers left.
inline int BucketOf(const Position& position) {
  const int force = Force(position, kRed) + Force(position, kBlack);
  return std::min(force * kBuckets / (2 * kFullForce + 1), kBuckets - 1);
}

// The network, and the board that its sums are of.
class FollowingNetwork {
 public:
  FollowingNetwork(std::shared_ptr<const Weights> weights, const TrainingSettings& training)
      : network_(std::move(weights), training), views_{network_.NewView(), network_.NewView()} {}

  Score Value(const Position& position) {
    if (network_.empty()) return 0;
    std::array<InputChanges, 2> changes;
    ForEachDifference(seen_, position.layout(), [&](Point point) {
      for (const Seat viewer : {kRed, kBlack}) {
        if (seen_[point] != kNoPiece) changes[viewer].off.Add(InputOf(viewer, seen_[point], point));
        if (const Piece piece = position.At(point); piece != kNoPiece) {
          changes[viewer].on.Add(InputOf(viewer, piece, point));
        }
      }
    });
    seen_ = position.layout();
    for (const Seat viewer : {kRed, kBlack}) network_.Apply(changes[viewer], views_[viewer]);
    const Seat mover = position.ToMove();
    return network_.Value(views_[mover], views_[Opponent(mover)], BucketOf(position));
  }

 private:
  Network network_;
  std::array<Accumulator, 2> views_;
  Position::Layout seen_ = {};
};

}  // namespace qiyuan::inline QIYUAN_ISA::xiangqi
