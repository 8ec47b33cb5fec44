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
  weights[kTempo] = {46, -932, -1065, -919, -617};
  weights[kLastMove] = {121, -9, -24, -43, -33};
  weights[kOwnMobility] = {65, 132, 64, 15, 11};
  weights[kFoeMobility] = {-40, -70, -13, 23, 13};
  weights[kSafeMobility] = {1, 132, 65, 123, 78};
  weights[kPrivateMoves] = {-14, -251, -32, -34, -1};
  weights[kOwnCornerMoves] = {97, 523, 761, 802, 317};
  weights[kFoeCornerMoves] = {-59, -436, -521, -603, -200};
  weights[kOddQuadrantMoves] = {152, 44, 5, 1, -12};
  weights[kPotentialMoves] = {-205, -54, 19, 47, 55};
  weights[kFrontierDiscs] = {-122, -164, -152, -170, -31};
  weights[kCornerDiscs] = {-76, 405, 1060, 1705, 2055};
  weights[kRiskyDiagonals] = {28, -132, -454, -879, -1899};
  weights[kRiskyEdges] = {-66, 10, -37, -81, -54};
  weights[kLoneRiskyEdges] = {103, -340, -435, -433, -644};
  weights[kEdgeDiscs] = {-84, -90, -63, -44, 70};
  weights[kEdgeGaps] = {-175, -216, -485, -789, -853};
  weights[kRingDiscs] = {-1, 7, -48, -68, -100};
  weights[kStableDiscs] = {77, 118, 181, 195, 412};
  weights[kStableEdgeDiscs] = {79, 14, -72, 8, 140};
  weights[kDiscs] = {30, 17, 11, 37, -56};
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
