#include "eval/othello/evaluation.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "eval/othello/features.h"
#include "eval/othello/scale.h"

namespace qiyuan::inline QIYUAN_ISA::othello {
namespace {

// Weights are given for 0, 12, 24, 36 and 48 empty squares, and blended in between.
constexpr int kStages = 5;
constexpr int kStageLength = 12;

constexpr auto kStageWeights = [] {
  std::array<std::array<int, kStages>, kFeatureCount> weights{};
  weights[kLastMove] = {100, 80, 40, 0, 0};
  weights[kOwnMobility] = {60, 80, 80, 80, 60};
  weights[kFoeMobility] = {-60, -80, -80, -80, -60};
  weights[kSafeMobility] = {10, 30, 30, 30, 30};
  weights[kOwnCornerMoves] = {200, 300, 400, 400, 400};
  weights[kFoeCornerMoves] = {-100, -150, -200, -200, -200};
  weights[kPotentialMoves] = {20, 30, 30, 30, 20};
  weights[kFrontierDiscs] = {-20, -40, -40, -40, -30};
  weights[kCornerDiscs] = {100, 500, 800, 1000, 1000};
  weights[kRiskyDiagonals] = {-100, -300, -600, -900, -1000};
  weights[kRiskyEdges] = {-30, -100, -150, -200, -200};
  weights[kStableDiscs] = {60, 80, 100, 100, 100};
  weights[kDiscs] = {40, 0, -10, -10, -10};
  return weights;
}();

constexpr auto kWeightsByEmpties = [] {
  std::array<Features, kSquares + 1> blended{};
  for (int empties = 0; empties <= kSquares; ++empties) {
    const int stage = std::min(empties / kStageLength, kStages - 1);
    const int next = std::min(stage + 1, kStages - 1);
    for (int feature = 0; feature < kFeatureCount; ++feature) {
      const auto& weights = kStageWeights[feature];
      blended[empties][feature] = weights[stage] + (weights[next] - weights[stage]) *
                                                       (empties % kStageLength) / kStageLength;
    }
  }
  return blended;
}();

Score Guess(const Board& board, Bitboard own_moves, Bitboard foe_moves) {
  const Features features = FindFeatures(board, own_moves, foe_moves);
  const Features& weights = kWeightsByEmpties[Count(board.Empties())];
  return std::clamp(std::inner_product(features.begin(), features.end(), weights.begin(), 0),
                    -disc_scale::kMaxGuess, disc_scale::kMaxGuess);
}

}  // namespace

Score EvaluateBoard(const Board& board) {
  const Bitboard own_moves = board.Moves();
  const Bitboard foe_moves = board.Passed().Moves();
  if (own_moves != 0) return Guess(board, own_moves, foe_moves);
  if (foe_moves != 0) return -EvaluateBoard(board.Passed());
  return disc_scale::OfFinalMargin(board.FinalMargin());
}

}  // namespace qiyuan::inline QIYUAN_ISA::othello
