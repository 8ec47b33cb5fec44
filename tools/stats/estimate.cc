#include "tools/stats/estimate.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

namespace qiyuan {

double EloOfScore(double score) { return 400 * std::log10(score / (1 - score)); }

double ScoreOfElo(double elo) { return 1 / (1 + std::pow(10, -elo / 400)); }

Estimate EstimateFrom(const UnitCounts& counts) {
  const double units = std::accumulate(counts.begin(), counts.end(), 0.0);
  if (units == 0) return {};
  const int top = static_cast<int>(counts.size()) - 1;
  const double games = top / 2.0;

  // Counted in cells first, so that a sample of equal units has a variance of exactly zero.
  double total = 0;
  for (int cell = 0; cell <= top; ++cell) total += static_cast<double>(counts[cell]) * cell;
  double squares = 0;
  for (int cell = 0; cell <= top; ++cell) {
    squares += static_cast<double>(counts[cell]) * std::pow(cell - total / units, 2);
  }
  const double mean = total / units / top;
  const double variance = squares / units / top / top;

  Estimate estimate = {.score = mean};
  if (mean > 0 && mean < 1) estimate.elo = EloOfScore(mean);
  if (variance == 0) return estimate;

  const double error = std::sqrt(variance / units);
  const double low = mean - kZ95 * error;
  const double high = mean + kZ95 * error;
  if (low > 0 && high < 1) estimate.elo95 = (EloOfScore(high) - EloOfScore(low)) / 2;
  estimate.nelo = kNormalizedEloScale * (mean - 0.5) / std::sqrt(games * variance);
  estimate.nelo95 = kNormalizedEloScale * kZ95 / std::sqrt(games * units);
  estimate.los = 50 * std::erfc((0.5 - mean) / error / std::numbers::sqrt2);
  return estimate;
}

void Mean::Add(double sample) {
  count_ += 1;
  sum_ += sample;
  sum_of_squares_ += sample * sample;
}

Figure Mean::Value() const { return count_ > 0 ? Figure(sum_ / count_) : std::nullopt; }

Figure Mean::Error95() const {
  if (count_ < 2) return std::nullopt;
  const double variance = std::max(0.0, sum_of_squares_ / count_ - std::pow(sum_ / count_, 2));
  return kZ95 * std::sqrt(variance / count_);
}

std::string FigureText(Figure figure, int decimals) {
  return figure ? absl::StrFormat("%.*f", decimals, *figure) : "n/a";
}

std::string EloText(const Estimate& estimate) {
  return absl::StrCat("Elo: ", FigureText(estimate.elo), " +/- ", FigureText(estimate.elo95),
                      ", nElo: ", FigureText(estimate.nelo), " +/- ", FigureText(estimate.nelo95),
                      ", LOS: ", FigureText(estimate.los), estimate.los ? "%" : "");
}

}  // namespace qiyuan
