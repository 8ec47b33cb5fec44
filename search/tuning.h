#pragma once

#include "search/score.h"

namespace qiyuan {

enum class Searcher { kAlphaBeta, kMcts };

// The numbers that fit the searchers to a game. Margins are in the game's evaluation units, and
// a depth of 0 turns its technique off. The defaults suit an evaluation in centipawns. Those that
// users may set are named in tunables.cc.
struct Tuning {
  // The lead that makes winning e times as likely as losing.
  float win_scale = 400;

  struct AlphaBeta {
    Score aspiration_window = 20;  // 0 searches every depth with a full window.
    // Reverse futility pruning: cut off if the evaluation beats beta by the margin for each ply.
    int rfp_depth = 8;
    Score rfp_margin = 90;
    // Razoring: drop into quiescence if the evaluation trails alpha by the margin for each ply.
    int razor_depth = 3;
    Score razor_margin = 300;
    // Futility pruning: skip quiet moves if it trails alpha by base + margin for each ply.
    int futility_depth = 7;
    Score futility_base = 120;
    Score futility_margin = 120;
    // Late move pruning: try only base + growth * depth² moves, or half as many if not improving.
    int lmp_depth = 10;
    int lmp_base = 4;
    float lmp_growth = 1;
    // History pruning, up to the same depth: skip quiet moves whose history is this bad for each
    // ply.
    int history_pruning_margin = 4000;
    // SEE pruning: skip moves that lose this much for each ply. 0 turns it off.
    Score see_margin = 100;
    // Null move pruning: the least reduction, or 0 for none; and the lead over beta that adds a
    // ply.
    int nmp_reduction = 3;
    Score nmp_eval_divisor = 200;
    // If not 0, try a null move only at cut nodes where the evaluation beats beta by this much,
    // less a sixteenth for each ply.
    Score nmp_margin = 0;
    // Late move reductions: factor * ln(depth) * ln(move count) plies.
    float lmr_factor = 0.45F;
    // So many plies more for each 1024 that a quiet move ranks below the best quiet one.
    float lmr_policy = 0;
    // So many plies more for each of: never a PV node, a forcing TT move, many cut-offs below.
    float lmr_node_type = 0;
    // A reduced move that beats the best by this much is searched again a ply deeper than usual.
    Score lmr_deeper_margin = 0;
    // The most plies by which the root is reduced while it keeps failing high.
    int aspiration_reduction = 0;
    // Internal iterative reduction (IIR): from this depth on, a ply less without a TT move.
    int iir_depth = 4;
    // Singular extension: from this depth on, extend a TT move that beats all others by the margin
    // for each ply.
    int singular_depth = 6;
    float singular_margin = 2;
    // Extend it by two plies if it beats them by this much more.
    Score double_extension_margin = 0;
    // ProbCut: cut off if a forcing move beats beta by this much in a search four plies shallower.
    Score probcut_margin = 0;
    // Multi-ProbCut: believe a shallow search that misses the window by so many sigmas.
    float mpc_confidence = 0;
    // From this depth on, quiet moves are also ordered by the evaluation after each.
    int eval_order_depth = 0;
    // For a game without quiescence whose evaluation costs less than a table probe: at frontier
    // nodes, order moves by history alone and store nothing.
    bool bare_frontier = false;
    bool check_extension = false;
    bool one_reply_extension = false;
    int qsearch_plies = 16;
    // How much history counts beside the game's own move order, in 16ths.
    int history_weight = 16;
    // If not 0, the quiet moves tried before a cut-off lose so many times its bonus, and less the
    // more of them there are.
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
};

}  // namespace qiyuan
