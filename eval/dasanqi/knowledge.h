#pragma once

#include <span>

#include "eval/dasanqi/evaluation.h"
#include "rules/dasanqi/position.h"
#include "search/knowledge.h"

namespace qiyuan::inline QIYUAN_ISA::dasanqi {

// There is no null move: on a crowded board having to step is often what loses.
class Knowledge {
 public:
  using Position = dasanqi::Position;
  using State = Position;
  using MoveList = Position::MoveList;

  static constexpr Tuning kTuning = {
      .win_scale = 120,
      .alpha_beta = {.aspiration_window = 25,
                     .static_cut_depth = 5,
                     .static_cut_margin = 110,
                     .razor_depth = 0,
                     .futility_depth = 3,
                     .futility_base = 150,
                     .move_count_depth = 0,
                     .quiescence_plies = 6},
  };
  // By origin, with one more for the hand, and target. The last slot is the pass's.
  static constexpr int kHistorySlots = (kPointCount + 1) * (kPointCount + 1);

  static Score Evaluate(const State& state) { return EvaluatePosition(state); }

  static bool IsForcing(const State& state, Move move) { return state.Removals(move) != 0; }
  // Every way to close a mill, each with only its most promising removals.
  static void GenerateForcing(const State& state, int plies, MoveList& moves);

  static int Order(const State& state, Move move);
  static int HistorySlot(const State& state, Move move) {
    constexpr Points kNowhere = kAllPoints + 1;
    return IndexOf(state.Origin(move) | kNowhere) * (kPointCount + 1) +
           IndexOf(state.Target(move) | kNowhere);
  }
  static void WeighMoves(const State& state, std::span<const Move> moves, std::span<float> weights);
};

static_assert(qiyuan::Knowledge<Knowledge> && HasForcingMoves<Knowledge> &&
              HasMoveOrder<Knowledge> && HasHistory<Knowledge> && HasPriors<Knowledge>);

}  // namespace qiyuan::inline QIYUAN_ISA::dasanqi
