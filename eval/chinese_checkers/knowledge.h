#pragma once

#include <span>

#include "eval/chinese_checkers/race.h"
#include "rules/chinese_checkers/position.h"
#include "search/knowledge.h"

namespace qiyuan::inline QIYUAN_ISA::chinese_checkers {

// Scores are leads in the race, about 120 to a move.
struct Knowledge {
  using Position = chinese_checkers::Position;
  using State = Position;

  static constexpr int kHistorySlots = kHoleNumbers;
  static constexpr Tuning kTuning = {
      .win_scale = 200,
      .alpha_beta = {.aspiration_window = 40,
                     .static_cut_margin = 120,
                     .razor_depth = 0,
                     .futility_depth = 0,
                     .singular_depth = 0,
                     .history_weight = 2},
      .mcts = {.exploration = 0.2F, .first_play_penalty = 0.02F},
  };

  static Searcher Strongest(int seats) {
    return seats == 2 ? Searcher::kAlphaBeta : Searcher::kMcts;
  }

  static Score Evaluate(const State& state) { return EvaluateFor(state, state.ToMove()); }
  static Score EvaluateFor(const State& state, Seat seat);
  // Each seat's chance of coming first.
  static Rewards Reward(const State& state);

  // The moves that lose no ground.
  static Coverage GenerateCandidates(const State& state, MoveList& moves);
  static int Order(const State& state, Move move) { return 100 * Gain(state, move); }
  static int HistorySlot(const State& /*state*/, Move move) { return move.to; }
  static void WeighMoves(const State& state, std::span<const Move> moves, std::span<float> weights);

  // The fall in the squared distance to the tip of the goal.
  static int GreedyScore(const Position& position, Move move);
};

static_assert(qiyuan::Knowledge<Knowledge> && HasSeatEvaluation<Knowledge> &&
              HasRewards<Knowledge> && HasCandidates<Knowledge> && HasMoveOrder<Knowledge> &&
              HasHistory<Knowledge> && HasPriors<Knowledge> && PrefersSearcher<Knowledge> &&
              HasGreedyScore<Knowledge>);

}  // namespace qiyuan::inline QIYUAN_ISA::chinese_checkers
