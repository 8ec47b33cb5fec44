#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "eval/shogi/dominance.h"
#include "eval/shogi/evaluator.h"
#include "eval/shogi/exchange.h"
#include "eval/shogi/mate.h"
#include "eval/shogi/roles.h"
#include "eval/shogi/state.h"
#include "rules/shogi/generate.h"
#include "rules/shogi/legality.h"
#include "search/alpha_beta/knowledge.h"
#include "search/knowledge.h"
#include "search/mcts/knowledge.h"
#include "search/player_knowledge.h"
#include "search/proof/knowledge.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {

class Knowledge : public Evaluator {
 public:
  using Position = shogi::Position;
  using State = shogi::State;

  static constexpr Tuning kTuning = {
      .win_scale = kWinScale,
      .alpha_beta = {.aspiration_window = 20,
                     .aspiration_growth = 1.5F,
                     .aspiration_reduction = 3,
                     .tt_doubt_depth = 5,
                     .fail_high_blend = 1,
                     .hindsight_margin = 190,
                     .rfp_depth = 14,
                     .rfp_margin = 75,
                     .rfp_improving = 2.5F,
                     .rfp_spares_tt_move = 1,
                     .razor_depth = 2,
                     .razor_margin = 850,
                     .nmp_reduction = 6,
                     .nmp_eval_divisor = 400,
                     .nmp_margin = 400,
                     .probcut_margin = 240,
                     .iir_depth = 6,
                     .futility_depth = 12,
                     .futility_base = 220,
                     .futility_margin = 130,
                     .futility_history = 3200,
                     .node_futility_depth = 4,
                     .capture_futility_margin = 200,
                     .lmp_depth = 32,
                     .lmp_base = 3,
                     .history_pruning_margin = 6000,
                     .see_margin = 190,
                     .quiet_see_margin = 28,
                     .lmr_base = 1.1F,
                     .lmr_cut_node = 3,
                     .lmr_policy = 0.12F,
                     .lmr_node_type = 1,
                     .lmr_pv = 2,
                     .lmr_tt_pv = 1.5F,
                     .lmr_forcing = 0.5F,
                     .lmr_check = 0.3F,
                     .lmr_history = 1,
                     .lmr_move_count = 0.05F,
                     .lmr_extension = 2,
                     .lmr_first_move = 4,
                     .lmr_deeper_margin = 55,
                     .alpha_raise_reduction = 2,
                     .singular_margin = 1.3F,
                     .double_extension_margin = 1,
                     .triple_extension_margin = 20,
                     .negative_extension = 3,
                     .qsearch_margin = 330,
                     .long_continuations = true,
                     .history_weight = 6,
                     .killer_bonus = 2000,
                     .history_malus = 6,
                     .parent_history_weight = 16,
                     .correction_history = 80},
  };

  // A declaration or a mate in one.
  static std::optional<Score> Probe(const State& state);
  static std::optional<std::string> UnlistedMove(const Position& position, bool baseline, Rng& rng);

  static Coverage GenerateCandidates(const State& state, MoveList& moves);
  static void GenerateForcing(const State& state, int plies, MoveList& moves);
  static void GenerateQuiet(const State& state, MoveList& moves) {
    GenerateQuietMoves(state, moves);
  }
  static void GenerateQuietChecks(const State& state, MoveList& moves) {
    shogi::GenerateQuietChecks(state, moves);
  }
  static bool IsForcing(const State& state, Move move) {
    return state.At(move.to()) != kNoPiece ||
           (move.promotes() && state.KindAt(move.from()) == kPawn);
  }
  static bool IsLegal(const State& state, Move move) { return MoveFault(state, move) == nullptr; }

  static bool InCheck(const State& state) { return state.InCheck(); }
  static bool GivesCheck(const State& state, Move move) { return state.GivesCheck(move); }
  static constexpr int kVictims = kKinds;
  static int Victim(const State& state, Move move) { return state.KindAt(move.to()); }
  static Score Gain(const State& state, Move move) { return shogi::Gain(state, move); }
  static bool SeeAtLeast(const State& state, Move move, Score threshold) {
    return shogi::SeeAtLeast(state, move, threshold);
  }
  static bool IsRecapture(const State& state, Move move) {
    return move.to() == state.last_square();
  }
  // With pieces to drop and pawns to push, there is hardly ever a zugzwang.
  static bool MayPlayNullMove(const State& state) { return !state.InCheck(); }

  // The pawns; the kings with the hands; and each side's other pieces.
  static CorrectionKeys CorrectionKeysOf(const State& state) {
    const Bitboard pawns = state.MovingAs(kPawn);
    const std::uint64_t hands =
        std::uint64_t{state.hand(kBlack).bits()} << 32 | state.hand(kWhite).bits();
    const auto key = [](Bitboard pieces) { return CorrectionKey(pieces.low(), pieces.high()); };
    return {key(pawns), CorrectionKey(hands, state.King(kBlack) * kSquares + state.King(kWhite)),
            key(state.Pieces(kBlack) & ~pawns), key(state.Pieces(kWhite) & ~pawns)};
  }

  static constexpr int kHistorySlots = kActors * kSquares;
  static int HistorySlot(const State& state, Move move) {
    return ActorOf(state, move) * kSquares + move.to();
  }

  static constexpr int kThreatLevels = 1;
  static void GenerateAttacks(const State& state, int /*level*/, MoveList& moves) {
    GenerateChecks(state, moves);
  }
  static bool GenerateDefences(const State& state, int /*level*/, MoveList& /*moves*/) {
    return state.InCheck();
  }
  static bool IsMateProblem(const Position& position) {
    return position.King(position.mover()) == kNowhere;
  }
  static bool EndsProblem(const State& state) {
    return state.King(Other(state.mover())) == kNowhere && HasOnlyFutileDrops(state);
  }
  static int EstimateProof(const State& state, bool attacking);
  static int DelayGroup(const State& state, Move move);
  using Dominance = shogi::Dominance;

  static int Order(const State& state, Move move);
  static void OrderQuiet(const State& state, std::span<const Move> moves, std::span<int> orders);
  static void WeighMoves(const State& state, std::span<const Move> moves, std::span<float> weights);
};

static_assert(qiyuan::Knowledge<Knowledge> && HasProbe<Knowledge> && HasUnlistedMoves<Knowledge> &&
              HasCandidates<Knowledge> && HasQuietChecks<Knowledge> &&
              HasLegalityCheck<Knowledge> && HasChecks<Knowledge> && HasSee<Knowledge> &&
              HasNullMove<Knowledge> && HasHistory<Knowledge> && HasCorrectionKeys<Knowledge> &&
              HasMoveOrder<Knowledge> && OrdersQuietTogether<Knowledge> && HasPriors<Knowledge> &&
              HasThreatSearch<Knowledge> && HasDominance<Knowledge> &&
              KnowsMateProblems<Knowledge> && EstimatesProofs<Knowledge> &&
              DelaysMoves<Knowledge> && LearnsValues<Knowledge> && LearnsMoves<Knowledge> &&
              MakesStates<Knowledge> && ImportsNetworks<Knowledge> && GivesOpinions<Knowledge>);

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
