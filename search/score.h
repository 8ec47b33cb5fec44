#pragma once

#include <cmath>
#include <cstdint>
#include <cstdlib>

namespace qiyuan {

// Evaluations lie within ±kMaxEvaluation. Above them stand three bands of wins.
using Score = int;

inline constexpr int kMaxPly = 128;
inline constexpr Score kMaxEvaluation = 28000;
// Won by a rule about the path. It holds only for that path, so it is never stored.
inline constexpr Score kPathWin = 29000;
// Less the distance: won against every defence on a pruned candidate list.
inline constexpr Score kPresumedWin = 31000;
// Less the distance: proved.
inline constexpr Score kWin = 32000;
inline constexpr Score kInfinity = 32001;
inline constexpr int kMaxWinDistance = 999;

constexpr Score WinIn(int plies) { return kWin - plies; }
constexpr Score LossIn(int plies) { return plies - kWin; }
constexpr bool IsWin(Score score) { return score > kMaxEvaluation; }
constexpr bool IsLoss(Score score) { return score < -kMaxEvaluation; }
constexpr bool IsDecisive(Score score) { return IsWin(score) || IsLoss(score); }
constexpr bool IsProved(Score score) { return score > kPresumedWin || score < -kPresumedWin; }
constexpr bool HasDistance(Score score) { return score > kPathWin || score < -kPathWin; }

// Plies to the end. The score must have a distance.
constexpr int Distance(Score score) {
  return (IsProved(score) ? kWin : kPresumedWin) - (score < 0 ? -score : score);
}

// The same result as seen from `plies` earlier (later, if negative).
constexpr Score Delayed(Score score, int plies) {
  if (!HasDistance(score)) return score;
  return score > 0 ? score - plies : score + plies;
}

// `scale` is the lead that makes winning e times as likely as losing.
inline float WinRate(Score score, float scale) {
  if (IsDecisive(score)) return score > 0 ? 1.0F : 0.0F;
  return 1 / (1 + std::exp(static_cast<float>(-score) / scale));
}

inline Score ScoreOfWinRate(float rate, float scale) {
  const float bounded = std::fmin(std::fmax(rate, 0.001F), 0.999F);
  return static_cast<Score>(std::lround(scale * std::log(bounded / (1 - bounded))));
}

enum class Bound : std::uint8_t { kNone = 0, kUpper = 1, kLower = 2, kExact = 3 };

}  // namespace qiyuan
