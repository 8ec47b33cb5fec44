#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "eval/shogi/evaluator.h"
#include "eval/shogi/exchange.h"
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
      .alpha_beta = {.aspiration_window = 40,
                     .rfp_margin = 105,
                     .razor_margin = 330,
                     .futility_base = 110,
                     .futility_margin = 120,
                     .lmp_growth = 1.5F,
                     .see_margin = 140,
                     .nmp_reduction = 5,
                     .nmp_eval_divisor = 300,
                     .nmp_margin = 300,
                     .lmr_policy = 0.3F,
                     .lmr_node_type = 0.8F,
                     .lmr_deeper_margin = 60,
                     .aspiration_reduction = 3,
                     .singular_margin = 4,
                     .double_extension_margin = 30,
                     .probcut_margin = 200,
                     .history_weight = 8,
                     .history_malus = 5,
                     .parent_history_weight = 5,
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
  static bool IsForcing(const State& state, Move move) {
    return state.At(move.to()) != kNoPiece ||
           (move.promotes() && state.KindAt(move.from()) == kPawn);
  }
  static bool IsLegal(const State& state, Move move) { return MoveFault(state, move) == nullptr; }

  static bool InCheck(const State& state) { return state.InCheck(); }
  static bool GivesCheck(const State& state, Move move) { return state.GivesCheck(move); }
  static bool SeeAtLeast(const State& state, Move move, Score threshold) {
    return shogi::SeeAtLeast(state, move, threshold);
  }
  static bool IsRecapture(const State& state, Move move) {
    return move.to() == state.last_square();
  }
  // With pieces to drop and pawns to push, there is hardly ever a zugzwang.
  static bool MayPlayNullMove(const State& state) { return !state.InCheck(); }

  // The pawns, and the kings with the hands.
  static CorrectionKeys CorrectionKeysOf(const State& state) {
    const Bitboard pawns = state.MovingAs(kPawn);
    const std::uint64_t hands =
        std::uint64_t{state.hand(kBlack).bits()} << 32 | state.hand(kWhite).bits();
    return {CorrectionKey(pawns.low(), pawns.high()),
            CorrectionKey(hands, state.King(kBlack) * kSquares + state.King(kWhite))};
  }

  static constexpr int kHistorySlots = kActors * kSquares;
  static int HistorySlot(const State& state, Move move) {
    return ActorOf(state, move) * kSquares + move.to();
  }

  static constexpr int kThreatLevels = 1;
  static void GenerateAttacks(const State& state, int /*level*/, MoveList& moves) {
    GenerateChecks(state, moves);
  }
  static bool GenerateDefences(const State& state, MoveList& /*moves*/) { return state.InCheck(); }

  // On one board, with the same pieces off it, more of them in hand is never worse.
  static HashKey BoardKey(const State& state) {
    return state.LeaveFootprint().board ^
           Mix(state.hand(kBlack).bits() + state.hand(kWhite).bits());
  }
  static std::uint32_t Resources(const State& state, Seat attacker) {
    return state.hand(static_cast<Color>(attacker)).bits();
  }
  static bool Covers(std::uint32_t more, std::uint32_t less) {
    return std::bit_cast<Hand>(more).Covers(std::bit_cast<Hand>(less));
  }

  static int Order(const State& state, Move move);
  static void WeighMoves(const State& state, std::span<const Move> moves, std::span<float> weights);
};

static_assert(qiyuan::Knowledge<Knowledge> && HasProbe<Knowledge> && HasUnlistedMoves<Knowledge> &&
              HasCandidates<Knowledge> && HasStagedMoves<Knowledge> &&
              HasLegalityCheck<Knowledge> && HasChecks<Knowledge> && HasSee<Knowledge> &&
              HasNullMove<Knowledge> && HasHistory<Knowledge> && HasCorrectionKeys<Knowledge> &&
              HasMoveOrder<Knowledge> && HasPriors<Knowledge> && HasThreatSearch<Knowledge> &&
              HasDominance<Knowledge> && LearnsValues<Knowledge> && LearnsMoves<Knowledge> &&
              MakesStates<Knowledge> && ImportsNetworks<Knowledge> && GivesOpinions<Knowledge>);

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
