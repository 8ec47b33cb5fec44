#pragma once

#include "search/score.h"

namespace qiyuan {

enum class Searcher { kAlphaBeta, kMcts, kNetworkMcts, kRollouts };

// The numbers that fit the searchers to a game. Margins are in the game's evaluation units, and
// a depth of 0 turns its technique off. The defaults suit an evaluation in centipawns. Those that
// users may set are named in tunables.cc.
struct Tuning {
  // The lead that makes winning e times as likely as losing.
  float win_scale = 400;

  struct AlphaBeta {
    // The first window's half width, or 0 for a full window; the factor by which it grows on a
    // miss; and the most plies by which the root is reduced while it keeps failing high.
    Score aspiration_window = 20;
    float aspiration_growth = 2;
    int aspiration_reduction = 0;

    // Up to this depth, the table cuts off only where the node was expected to end that way.
    int tt_doubt_depth = 0;
    // 1 blends the score of a fail-high towards beta, the more so the shallower the search.
    int fail_high_blend = 0;
    // A reduced node gets a ply back if the move before it gained; and loses another if that move
    // lost this much. 0 turns both off.
    Score hindsight_margin = 0;

    // Reverse futility pruning: cut off if the evaluation beats beta by the margin for each ply,
    // counting so many plies fewer when improving.
    int rfp_depth = 8;
    Score rfp_margin = 90;
    float rfp_improving = 0.5F;
    // 1 spares nodes that have been on a PV, or that have a quiet TT move.
    int rfp_spares_tt_move = 0;
    // Razoring: drop into quiescence if the evaluation trails alpha by the margin for each ply.
    int razor_depth = 3;
    Score razor_margin = 300;
    // Null move pruning: the least reduction, or 0 for none; and the lead over beta that adds a
    // ply.
    int nmp_reduction = 3;
    Score nmp_eval_divisor = 200;
    // If not 0, try a null move only at cut nodes where the evaluation beats beta by this much,
    // less a twentieth for each ply.
    Score nmp_margin = 0;
    // ProbCut: cut off if a forcing move beats beta by this much in a search four plies shallower,
    // or if the table has such a search that beats it by twice as much.
    Score probcut_margin = 0;
    // Multi-ProbCut: believe a shallow search that misses the window by so many sigmas.
    float mpc_confidence = 0;
    // Internal iterative reduction (IIR): from this depth on, a ply less without a TT move.
    int iir_depth = 4;

    // Futility pruning: skip quiet moves if the evaluation trails alpha by base + margin for each
    // ply. A ply more is counted for so much history, if that is not 0.
    int futility_depth = 7;
    Score futility_base = 120;
    Score futility_margin = 120;
    int futility_history = 0;
    // Up to this depth, a node that trails by a further ply's margin ranks no quiet move but
    // checks.
    int node_futility_depth = 0;
    // Futility pruning of captures, after their gain. 0 turns it off.
    Score capture_futility_margin = 0;
    // Late move pruning: try only base + growth * depth² moves, or half as many if not improving.
    int lmp_depth = 10;
    int lmp_base = 4;
    float lmp_growth = 1;
    // History pruning, up to the same depth: skip quiet moves whose history is this bad for each
    // ply.
    int history_pruning_margin = 4000;
    // SEE pruning: skip captures and checks that lose the first margin for each ply, and quiet
    // moves that lose the second for each ply squared. A first margin of 0 turns both off.
    Score see_margin = 200;
    Score quiet_see_margin = 25;

    // Late move reductions (LMR), in plies: base + factor * ln(depth) * ln(move count). A factor
    // of 0 turns them off.
    float lmr_factor = 0.45F;
    float lmr_base = 0.5F;
    // These add to that.
    float lmr_cut_node = 1.5F;
    float lmr_not_improving = 0.5F;
    float lmr_policy = 0;     // For each 1024 that a quiet move ranks below the best quiet one.
    float lmr_node_type = 0;  // For each of: a forcing TT move, many cut-offs below, no TT move.
    // These take from it.
    float lmr_pv = 1;
    float lmr_tt_pv = 0;  // At a node that has been on a PV.
    float lmr_forcing = 1;
    float lmr_check = 0.75F;
    float lmr_history = 1.2F;  // For each 10,000.
    float lmr_move_count = 0;  // For each move.
    // The most plies by which a reduction below zero deepens the first search of a move.
    int lmr_extension = 0;
    // If not 0, even the first move loses a ply where its reduction would exceed this.
    float lmr_first_move = 0;
    // A reduced move that beats the best by this much is searched again a ply deeper than usual.
    Score lmr_deeper_margin = 0;
    // Once a move has raised alpha, the rest get so many plies less.
    int alpha_raise_reduction = 0;

    // Singular extension: from this depth on, extend a TT move that beats all others by the margin
    // for each ply.
    int singular_depth = 6;
    float singular_margin = 2;
    // Extend it by two or three plies if it beats them by this much more. 0 turns either off.
    Score double_extension_margin = 0;
    Score triple_extension_margin = 0;
    // Reduce it by so many plies if it is not singular and would cut off anyway.
    int negative_extension = 1;
    bool check_extension = false;
    bool one_reply_extension = false;

    int qsearch_plies = 16;
    // Quiescence skips captures that leave the evaluation this far below alpha.
    Score qsearch_margin = 120;

    // From this depth on, quiet moves are also ordered by the evaluation after each.
    int eval_order_depth = 0;
    // For a game without quiescence whose evaluation costs less than a table probe: at frontier
    // nodes, order moves by history alone and store nothing.
    bool bare_frontier = false;
    // Continuation histories reach back two plies, or with this six.
    bool long_continuations = false;
    // How much history counts beside the game's own move order, in 16ths; and what a killer adds.
    int history_weight = 16;
    int killer_bonus = 12000;
    // If not 0, the moves tried before a cut-off lose so many times its bonus, the later the less.
    float history_malus = 0;
    // How much the parent's move earns or loses by a node's result and evaluation, in 16ths.
    int parent_history_weight = 0;
    // The most that each correction history shifts the evaluation.
    Score correction_history = 0;

    // With secrets: the number of determinizations that share the time and vote.
    int samples = 16;
  } alpha_beta = {};

  struct Mcts {
    float cpuct = 1.5F;
    // First-play urgency: an untried move is taken to be this much worse than its parent.
    float fpu_reduction = 0.1F;
    // The visits at which a move's own value and its all-moves-as-first value weigh the same.
    float rave_equivalence = 1000;
    // With RAVE, a move starts with this many imagined visits, whose value its prior raises by up
    // to the lean, or lowers by half that.
    float prior_visits = 1;
    float prior_lean = 0;
    int expand_after = 1;  // Visits to a leaf before it gets children.
    // Progressive widening: if not 0, a node of an open game tries only its likeliest moves, so
    // many times the cube root of its visits.
    float widening = 0;
  } mcts = {};

  // MCTS with a network. Utilities run from -1 for a loss to 1 for a win.
  struct Network {
    // Exploration: cpuct + cpuct_log * ln(1 + visits / 500).
    float cpuct = 1;
    float cpuct_log = 0.45F;
    // First-play urgency: how much worse than its parent an untried move is taken to be, once all
    // of the policy has been tried.
    float fpu_reduction = 0.2F;
    float root_fpu_reduction = 0.1F;
    // The most that the margin adds to the utility, and that bettering the expected one does.
    float static_score_utility = 0.1F;
    float dynamic_score_utility = 0.3F;
    // The move is chosen by its utility less so many standard errors.
    float lcb_stdevs = 5;
    int root_symmetries = 2;
    float root_temperature = 1;  // Above 1 the root tries more moves.
  } network = {};

  // Monte Carlo search by a learned agent's rollouts. Values run from -1 for a loss to 1 for a win.
  struct Rollouts {
    int moves = 8;             // So many of the actor's favourites are compared.
    int plies = 12;            // After which the critic values the rest.
    float temperature = 0.5F;  // Of the actor in a rollout.
    // What a unit of a move's logit adds to the sum of its values, and to their mean.
    float head_start = 1;
    float lean = 0.002F;
    // A move drops out when it trails by so many standard errors. Those are taken to include one
    // round that differs by the noise.
    float confidence = 2;
    float noise = 1;
  } rollouts = {};

  struct Proof {
    // The most that a child adds to a sum of proof numbers, unless it is the largest.
    int most_from_lesser_child = 16;
    // Added to a new leaf's proof number for each ply of its depth, against aimless threats.
    float ply_cost = 0;
  } proof = {};
};

}  // namespace qiyuan
