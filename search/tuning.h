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
    // Stop if the evaluation beats beta by this much for each ply left.
    int static_cut_depth = 8;
    Score static_cut_margin = 90;
    // Drop into quiescence if the evaluation trails alpha by this much for each ply left.
    int razor_depth = 3;
    Score razor_margin = 300;
    // Skip quiet moves if the evaluation trails alpha by base + margin for each ply left.
    int futility_depth = 7;
    Score futility_base = 120;
    Score futility_margin = 120;
    // Try only base + growth * depth² moves, or half as many while the evaluation is falling.
    int move_count_depth = 10;
    int move_count_base = 4;
    float move_count_growth = 1;
    // Skip moves that lose this much by exchange, for each ply left.
    Score exchange_margin = 100;
    // Null move: the lead over beta that is worth one more ply of reduction.
    int null_reduction = 3;
    Score null_margin = 200;
    // If not 0, pass only where a cut is expected and the evaluation leads beta by this much, less
    // a sixteenth for each ply left.
    Score null_lead = 0;
    // Late moves lose reduction * ln(depth) * ln(move number) plies.
    float reduction = 0.45F;
    // A quiet move loses so many plies more for each 1024 that it ranks below the first of them.
    float rank_reduction = 0;
    // A move loses so many plies more for each sign that the node is plain: that it has never been
    // on the principal variation, that the table's move is forcing, that its children keep cutting.
    float plain_reduction = 0;
    // A reduced move that beats the best by this much is searched again a ply deeper than usual.
    Score deeper_margin = 0;
    // The most plies by which the root is searched less deeply while it keeps failing high.
    int fail_high_relief = 0;
    // From this depth on, search one ply less where the table has no move.
    int unknown_node_depth = 4;
    // From this depth on, extend a table move that beats all others by margin for each ply.
    int singular_depth = 6;
    float singular_margin = 2;
    // Extend it by two plies if it beats them by this much more.
    Score double_extension_margin = 0;
    // Cut where a forcing move beats beta by this margin in a search four plies shallower.
    Score forcing_cut_margin = 0;
    // Multi-ProbCut: believe a shallow search that misses the window by so many of its errors.
    float prob_cut_confidence = 0;
    // From this depth on, quiet moves are also ordered by the evaluation after each.
    int evaluated_order_depth = 0;
    // For a game without quiescence whose evaluation costs less than a look at the table: try the
    // last ply's moves in the order of their history alone, and remember nothing.
    bool bare_last_ply = false;
    bool extend_threats = false;       // Moves that put the opponent in danger.
    bool extend_only_replies = false;  // The only move out of danger.
    int quiescence_plies = 16;
    // How much the history of cut-offs counts beside the game's own order, in 16ths.
    int history_weight = 16;
    // If not 0, the quiet moves tried in vain before a cut-off lose so many times what it earns,
    // and less the more of them there are.
    float history_penalty = 0;
    // How much history also learns from what follows a move without a cut-off, in 16ths.
    int hindsight_weight = 0;
    // The most that the errors seen in each of a position's structures shift its evaluation.
    Score correction = 0;
    // With secrets: the number of sampled positions that share the time and vote.
    int samples = 16;
  } alpha_beta = {};

  struct Mcts {
    float exploration = 1.5F;  // PUCT's constant.
    // An untried move is taken to be this much worse than its parent.
    float first_play_penalty = 0.1F;
    // The visits at which a move's own value and its all-moves-as-first value weigh the same.
    float rave_equivalence = 1000;
    // With RAVE, a move starts with this many imagined visits, whose value its prior raises by up
    // to the lean, or lowers by half that.
    float prior_visits = 1;
    float prior_lean = 0;
    int expand_after = 1;  // Visits to a leaf before it gets children.
    // If not 0, a node of an open game tries only its likeliest moves: so many times the cube root
    // of its visits.
    float widening = 0;
  } mcts = {};
};

}  // namespace qiyuan
