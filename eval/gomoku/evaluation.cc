#include "eval/gomoku/evaluation.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

#include "eval/gomoku/weights.h"

namespace qiyuan::inline QIYUAN_ISA::gomoku {
namespace {

constexpr Score kLargestLead = 6000;

// Indexed by Threats.
constexpr std::array<std::int16_t, 256> SumsByThreats(const ThreatWeights& weights) {
  std::array<std::int16_t, 256> sums{};
  for (int threats = 0; threats < 256; ++threats) {
    for (int flag = 0; flag < 8; ++flag) sums[threats] += (threats >> flag & 1) * weights[flag];
  }
  return sums;
}

constexpr auto kMoverThreatSums = SumsByThreats(kMoverThreatValues);
constexpr auto kWaiterThreatSums = SumsByThreats(kWaiterThreatValues);

// For the colour of the next stone.
Score PatternScore(const State& state) {
  const Patterns& patterns = state.patterns();
  const Score score = kTempo + patterns.Lead(state.mover()) / kValueUnits +
                      kMoverThreatSums[patterns.AllThreats(state.mover())] +
                      kWaiterThreatSums[patterns.AllThreats(state.waiter())];
  return std::clamp(score, -kLargestLead, kLargestLead);
}

// Under the replacement rule the game is a race to run out of stones, in which a five gains two.
// Patterns count only as the promise of more fives.
Score RaceScore(const State& state) {
  constexpr Score kStone = 300;
  const Position& position = state.position();
  const int stones_ahead = position.StonesLeft(state.waiter()) - position.StonesLeft(state.mover());
  Score score = kStone * stones_ahead + kStone / 2;
  if (position.progress().must_replace) {
    score += kStone;
  } else if (state.patterns().Has(state.mover(), kMakesFive)) {
    score += 3 * kStone / 2;
  }
  const Score patterns = PatternScore(state);
  score += 2 * kStone * patterns / (std::abs(patterns) + 4 * kWinScale);
  return std::clamp(score, -kMaxEvaluation, kMaxEvaluation);
}

}  // namespace

Score EvaluateState(const State& state) {
  if (state.IsPlain()) return PatternScore(state);
  const Position& position = state.position();
  const bool is_race = state.variant().rule == Rule::kReplace;
  const Score score = is_race ? RaceScore(state) : PatternScore(state);
  if (position.step().task == Task::kChoose) return std::abs(score);
  return position.Actor() == state.mover() ? score : -score;
}

}  // namespace qiyuan::inline QIYUAN_ISA::gomoku
