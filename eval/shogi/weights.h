// The numbers of the evaluation, in hundredths of a pawn. features.h says when each one counts.

#pragma once

#include <cstdint>

#include "rules/shogi/piece.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {

using Weight = std::int16_t;

// Kinds that move alike share a role: pawn, lance, knight, silver, bishop, rook, gold, horse,
// dragon.
inline constexpr int kRoles = 9;
constexpr int RoleOf(Kind kind) {
  constexpr std::uint8_t kRoleOfKind[kKinds] = {0, 0, 1, 2, 3, 4, 5, 6, 0, 6, 6, 6, 6, 7, 8};
  return kRoleOfKind[kind];
}

// Nine ranks, the farthest first, by five files: left and right are folded onto each other.
inline constexpr int kPlaces = 45;

// The squares one, two and three steps from a king, and the rest.
inline constexpr int kRings = 4;

// A king's troubles multiply: open squares matter when there are pieces to drop on them. So each
// sign of danger adds to several sums, and the king pays the square of each sum that is positive.
inline constexpr int kDangerSums = 4;
inline constexpr int kDangerScale = 2048;
using Danger = Weight[kDangerSums];

struct Weights {
  Weight on_board[kKinds];
  Weight in_hand[kGold][5];  // By kind: the first piece held, the second, and so on.
  Weight king_square[kPlaces];
  Weight square[kRoles][kPlaces];
  // The king is at the middle rank of the first file; farther pieces count as on the rim.
  Weight by_own_king[kRoles][kPlaces];
  Weight by_enemy_king[kRoles][kPlaces];

  Weight tempo;
  Weight own_ring[kRings][2];  // For each square attacked once, and more than once.
  Weight enemy_ring[kRings][2];
  Weight bishop_mobility[2][9];  // Unpromoted or promoted; by safe squares.
  Weight rook_mobility[2][9];
  Weight loose[kRoles];
  Weight hanging[2][kRoles];  // Waiting or to move.
  Weight chased[2][kRoles];
  Weight pawn_drop_target[2][kRoles];
  Weight pawn_drop_files;
  Weight camp_holes[kGold];  // By the kind that the enemy holds.
  Weight outposts[2];        // In the enemy camp and just before it.

  struct KingDanger {
    Danger to_move[2];
    Danger rank[4];  // From its own back rank.
    Danger flights[5];
    Danger attacked[2];  // In the first ring and the second.
    Danger weak[2];
    Danger outnumbered[2];
    Danger open[2];
    Danger guarded[2];
    Danger pinned;
    Danger defenders;
    Danger attackers;
    Danger promoted_sliders;
    Danger pawn_files;
    Danger own_generals_in_hand;
    Danger enemy_hand[kGold];
    Danger safe_drop_check[kGold];
  } danger;
};

extern const Weights kWeights;

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
