// Alpha-beta beside plain minimax, in a real game.

#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "engine/interface/game.h"
#include "rules/notation.h"
#include "search/alpha_beta/alpha_beta.h"

namespace qiyuan::testing {

// The game's evaluation, candidates and move order, with nothing that makes a search selective.
template <Knowledge K>
struct Unselective : K {
  static constexpr Tuning kTuning = {.win_scale = K::kTuning.win_scale,
                                     .alpha_beta = {.rfp_depth = 0,
                                                    .razor_depth = 0,
                                                    .nmp_reduction = 0,
                                                    .iir_depth = 0,
                                                    .futility_depth = 0,
                                                    .lmp_depth = 0,
                                                    .see_margin = 0,
                                                    .lmr_factor = 0,
                                                    .singular_depth = 0,
                                                    .qsearch_plies = 0}};
  // These hide the hooks that look past the depth.
  void Probe() = delete;
  void ProbeLeaf() = delete;
  void InCheck() = delete;
  void GenerateQuiet() = delete;
};

template <Knowledge K>
Score MinimaxFor(Seat seat, K& knowledge, PositionStack<K>& stack, int depth, int ply = 0) {
  Outcome outcome = stack.state().Result();
  if (outcome.finished || depth == 0) return ScoreFor(knowledge, stack.state(), outcome, seat, ply);
  MoveListOf<K> moves;
  GenerateCandidates(knowledge, stack.state(), moves);
  if (moves.empty()) outcome = ResultWithoutMoves(stack.state());
  if (outcome.finished) return FinalScoreFor(knowledge, stack.state(), outcome, seat, ply);
  std::vector<Score> scores;
  for (const MoveOf<K> move : moves) {
    stack.Play(move);
    scores.push_back(MinimaxFor(seat, knowledge, stack, depth - 1, ply + 1));
    stack.Undo(move);
  }
  return Allied(stack.state(), seat, stack.state().ToMove()) ? std::ranges::max(scores)
                                                             : std::ranges::min(scores);
}

// At every `stride`th ply of a random game, at depth 3.
template <GameNotation N, Knowledge Full>
void ExpectAlphaBetaEqualsMinimax(const std::string& spec, int stride) {
  using K = Unselective<Full>;
  constexpr int kDepth = 3;
  constexpr int kPositions = 4;
  const std::unique_ptr<Game> game = NewGame(spec).value();
  Rng rng(1);
  for (int tried = 0; tried < kPositions; ++tried) {
    for (int ply = 0; ply < stride; ++ply) {
      ASSERT_TRUE(game->Play(rng.Pick(game->LegalMoves())).ok());
      if (game->Result().finished) game->Undo();
    }
    const std::string text = game->PositionText().value();
    const PositionOf<K> root = N::ParsePosition(game->spec(), text).value();
    Path<PositionOf<K>> path;
    path.Push(root);
    typename PositionOf<K>::MoveList moves;
    root.GenerateMoves(moves);

    SearchConfig<K> config;
    SearchMemory memory;
    ASSERT_TRUE(memory.Allocate(1 << 20));
    SearchControl control;
    SearchLimiter limiter(control, kUnlimitedNodes);
    const Score found = AlphaBeta<K>(memory.bytes(), config)
                            .Search({root, path, {moves.begin(), moves.end()}, limiter, kDepth})
                            .lines[0]
                            .score;

    PrepareSearch(config.knowledge, root);
    PositionStack<K> stack;
    stack.Start(MakeState(config.knowledge, root), path, kDepth);
    const Score truth = MinimaxFor(root.ToMove(), config.knowledge, stack, kDepth);
    // A win against a pruned list is only presumed, and scores in a lower band.
    const auto plain = [](Score score) { return std::clamp(score, -kPathWin, kPathWin); };
    EXPECT_EQ(plain(found), plain(truth)) << text;
  }
}

}  // namespace qiyuan::testing
