// The numbers of the evaluation, in hundredths of a pawn, and of the policy. placement.h,
// features.h and policy.h say when each one counts.

#pragma once

#include <cstdint>

#include "eval/shogi/roles.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {

using Weight = std::int16_t;

// Places around an origin: nine ranks, the foremost first, by five files, the origin's first. Left
// and right are folded onto each other, and squares farther off count as on the rim.
inline constexpr int kPlaces = 45;

// The squares one, two and three steps from a king, and the rest.
inline constexpr int kRings = 4;

// A king's troubles multiply: open squares matter when there are pieces to drop on them. So the
// signs of danger are summed, and the king pays the square of the sum, divided by this.
inline constexpr int kDangerScale = 2048;

// A move whose weights sum to this much more is e times as likely.
inline constexpr float kPolicyScale = 32;

// By a square's place from the centre of the board, from the own king and from the enemy king.
using Places = Weight[3][kPlaces];

struct Weights {
  Weight on_board[kKinds];
  Weight in_hand[kGold][5];  // By kind: the first piece held, the second, and so on.
  Weight king_square[kPlaces];
  Places places[kRoles];

  Weight tempo;
  Weight own_ring[kRings][2];  // For each square attacked once, and more than once.
  Weight enemy_ring[kRings][2];
  Weight bishop_mobility[2][9];  // Unpromoted or promoted; by safe squares.
  Weight rook_mobility[2][9];
  Weight loose[kRoles];
  Weight hanging[2][kRoles];  // Waiting or to move.
  Weight chased[2][kRoles];
  Weight pawn_drop_target[2][kRoles];
  Weight forked[2];
  Weight behind_pawn[kRoles];
  Weight pawn_drop_files;
  Weight camp_holes[kGold];  // By the kind that the enemy holds.
  Weight outposts[2];        // In the enemy camp and just before it.

  struct KingDanger {
    Weight to_move[2];
    Weight rank[4];  // From its own back rank.
    Weight flights[5];
    Weight attacked[2];  // In the first ring and the second.
    Weight weak[2];
    Weight outnumbered[2];
    Weight open[2];
    Weight guarded[2];
    Weight contact_checks;
    Weight pinned;
    Weight defenders;
    Weight attackers;
    Weight promoted_sliders;
    Weight pawn_files;
    Weight own_generals_in_hand;
    Weight enemy_hand[kGold];
    Weight safe_drop_check[kGold];
  } danger;

  struct Policy {
    Places places[kActors];
    Weight landing[kActors][8];  // By peril.
    Weight leaving[kRoles + 1][8];
    Weight promoting[kRoles + 1];
    Weight attacking[kActors][5];
  } policy;
};

// What training starts from. It learns a correction to each number, in the order above.
extern const Weights kPlainWeights;
inline constexpr int kTerms = sizeof(Weights) / sizeof(Weight);

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
