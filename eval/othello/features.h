// What the evaluation looks at. Unless it says otherwise, a feature is the mover's count less the
// opponent's.

#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "eval/othello/regions.h"
#include "eval/othello/stability.h"
#include "rules/othello/board.h"

namespace qiyuan::inline QIYUAN_ISA::othello {

enum Feature {
  kTempo,             // Always 1.
  kLastMove,          // 1 if the mover gets the last square unless someone passes, else -1.
  kOwnMobility,       // The mover's alone, with diminishing returns.
  kFoeMobility,       // The opponent's alone.
  kSafeMobility,      // Of moves that do not touch an empty corner.
  kPrivateMoves,      // Moves that the other side cannot take away by playing there.
  kOwnCornerMoves,    // The mover's alone.
  kFoeCornerMoves,    // The opponent's alone.
  kOddQuadrantMoves,  // Private moves into quadrants with an odd number of empty squares.
  kPotentialMoves,    // Empty squares beside enemy discs.
  kFrontierDiscs,     // Discs beside empty squares.
  kCornerDiscs,
  kRiskyDiagonals,  // Discs diagonally beside an empty corner.
  kRiskyEdges,      // Discs on the edge beside an empty corner.
  kLoneRiskyEdges,  // Those of them with no friend next along the edge.
  kEdgeDiscs,
  kEdgeGaps,   // Empty edge squares between two friendly discs, open to a wedge.
  kRingDiscs,  // One square in from the edge.
  kStableDiscs,
  kStableEdgeDiscs,
  kDiscs,
  kFeatureCount,
};

using Features = std::array<int, kFeatureCount>;

// The first few moves matter most.
inline int MobilityWorth(Bitboard moves) {
  static constexpr std::array<std::int8_t, 20> kWorth = {0,  4,  6,  8,  10, 11, 12, 13, 14, 15,
                                                         16, 17, 17, 18, 18, 19, 19, 20, 20, 21};
  return kWorth[std::min<int>(Count(moves), kWorth.size() - 1)];
}

// Edge squares with one of `discs` on the left or above, and on the right or below.
struct EdgeNeighbours {
  explicit EdgeNeighbours(Bitboard discs)
      : before((discs << 1 & kEndRows & ~kCorners) | (discs << kSide & kSideColumns & ~kCorners)),
        after((discs >> 1 & kEndRows & ~kCorners) | (discs >> kSide & kSideColumns & ~kCorners)) {}

  Bitboard Either() const { return before | after; }
  Bitboard Both() const { return before & after; }

  Bitboard before;
  Bitboard after;
};

inline Features FindFeatures(const Board& board, Bitboard own_moves, Bitboard foe_moves) {
  constexpr Bitboard kRing = 0x007E424242427E00;
  const Bitboard empties = board.Empties();
  const Bitboard risky = RiskySquares(empties);
  const Bitboard odd = OddQuadrants(empties);
  const Stability stability(empties);
  const Bitboard stable = stability.StableAmong(board.own) | stability.StableAmong(board.foe);
  const EdgeNeighbours own_edge(board.own);
  const EdgeNeighbours foe_edge(board.foe);
  const Bitboard backed = (board.own & own_edge.Either()) | (board.foe & foe_edge.Either());
  const auto discs_on = [&](Bitboard squares) {
    return Count(board.own & squares) - Count(board.foe & squares);
  };
  const auto private_moves_to = [&](Bitboard squares) {
    return Count(own_moves & ~foe_moves & squares) - Count(foe_moves & ~own_moves & squares);
  };

  Features features;
  features[kTempo] = 1;
  features[kLastMove] = Count(empties) % 2 * 2 - 1;
  features[kOwnMobility] = MobilityWorth(own_moves);
  features[kFoeMobility] = MobilityWorth(foe_moves);
  features[kSafeMobility] = MobilityWorth(own_moves & ~risky) - MobilityWorth(foe_moves & ~risky);
  features[kPrivateMoves] = private_moves_to(~risky);
  features[kOwnCornerMoves] = Count(own_moves & kCorners);
  features[kFoeCornerMoves] = Count(foe_moves & kCorners);
  features[kOddQuadrantMoves] = private_moves_to(odd);
  features[kPotentialMoves] =
      Count(Surround(board.foe) & empties) - Count(Surround(board.own) & empties);
  features[kFrontierDiscs] = discs_on(Surround(empties) & ~kBorder);
  features[kCornerDiscs] = discs_on(kCorners);
  features[kRiskyDiagonals] = discs_on(risky & ~kBorder);
  features[kRiskyEdges] = discs_on(risky & kBorder);
  features[kLoneRiskyEdges] = discs_on(risky & kBorder & ~backed);
  features[kEdgeDiscs] = discs_on(kBorder);
  features[kEdgeGaps] = Count(own_edge.Both() & empties) - Count(foe_edge.Both() & empties);
  features[kRingDiscs] = discs_on(kRing);
  features[kStableDiscs] = discs_on(stable);
  features[kStableEdgeDiscs] = discs_on(stable & kBorder);
  features[kDiscs] = discs_on(~empties);
  return features;
}

}  // namespace qiyuan::inline QIYUAN_ISA::othello
