#include <gtest/gtest.h>

#include <cmath>
#include <fstream>

#include "absl/strings/str_split.h"
#include "rules/common/rng.h"
#include "tests/support/paths.h"
#include "tools/stats/estimate.h"
#include "tools/stats/sprt.h"

namespace qiyuan {
namespace {

void ExpectFigure(Figure figure, const std::string& expected, double tolerance) {
  ASSERT_EQ(figure.has_value(), expected != "-");
  if (figure) {
    EXPECT_NEAR(*figure, std::stod(expected), tolerance);
  }
}

TEST(Statistics, AgreeWithFishtestAndFastchess) {
  std::ifstream file(testing::SourcePath("tests/tools/stats/reference.tsv"));
  int rows = 0;
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with('#')) continue;
    SCOPED_TRACE(line);
    ++rows;
    const std::vector<std::string> cells = absl::StrSplit(line, '\t');
    UnitCounts counts;
    for (const auto count : absl::StrSplit(cells[0], ' ')) {
      counts.push_back(std::stoll(std::string(count)));
    }
    const Estimate estimate = EstimateFrom(counts);
    ExpectFigure(estimate.score, cells[3], 0.0001);
    ExpectFigure(estimate.elo, cells[4], 0.02);
    ExpectFigure(estimate.elo95, cells[5], 0.02);
    ExpectFigure(estimate.nelo, cells[6], 0.06);
    ExpectFigure(estimate.nelo95, cells[7], 0.06);
    ExpectFigure(estimate.los, cells[8], 0.01);
    SprtSettings sprt = {.elo0 = std::stod(cells[1]), .elo1 = std::stod(cells[2])};
    ExpectFigure(LogLikelihoodRatio(counts, sprt), cells[10], 0.001);
    sprt.model = EloModel::kLogistic;
    ExpectFigure(LogLikelihoodRatio(counts, sprt), cells[9], 0.001);
  }
  EXPECT_EQ(rows, 22);
}

TEST(Statistics, SayNothingOfNoGames) {
  EXPECT_EQ(EloText(EstimateFrom({0, 0, 0})), "Elo: n/a +/- n/a, nElo: n/a +/- n/a, LOS: n/a");
}

TEST(Mean, HasAnIntervalFromTwoSamples) {
  Mean mean;
  mean.Add(1);
  EXPECT_EQ(mean.Error95(), std::nullopt);
  mean.Add(3);
  EXPECT_EQ(mean.Value(), 2);
  EXPECT_NEAR(mean.Error95().value_or(0), kZ95 / std::sqrt(2), 1e-9);
}

TEST(Sprt, RefusesImpossibleSettings) {
  EXPECT_TRUE(SprtSettings::Parse({{"elo0", "-3"}, {"elo1", "1"}, {"model", "Logistic"}}).ok());
  EXPECT_FALSE(SprtSettings::Parse({{"elo0", "5"}, {"elo1", "5"}}).ok());
  EXPECT_FALSE(SprtSettings::Parse({{"alpha", "0"}}).ok());
  EXPECT_FALSE(SprtSettings::Parse({{"alpha", "0.6"}, {"beta", "0.4"}}).ok());
  EXPECT_FALSE(SprtSettings::Parse({{"elo1", "nan"}}).ok());
}

TEST(Sprt, StaysFiniteForLopsidedSamplesAndWideBounds) {
  for (const EloModel model : {EloModel::kNormalized, EloModel::kLogistic, EloModel::kBayesian}) {
    for (const UnitCounts& counts : {UnitCounts{1'000'000, 0, 0}, {0, 1, 0}, {0, 0, 1'000'000}}) {
      for (const double elo : {1.0, 200.0, 1000.0}) {
        const double llr = LogLikelihoodRatio(counts, {.elo0 = -elo, .elo1 = elo, .model = model});
        EXPECT_TRUE(std::isfinite(llr)) << ModelName(model) << ' ' << elo;
      }
    }
  }
}

TEST(Sprt, BayesianModelIsLogisticWithoutDraws) {
  const UnitCounts counts = {431, 0, 529};
  EXPECT_NEAR(LogLikelihoodRatio(counts, {.elo1 = 10, .model = EloModel::kBayesian}),
              LogLikelihoodRatio(counts, {.elo1 = 10, .model = EloModel::kLogistic}), 0.001);
}

TEST(Sprt, WeighsUnitsInScheduleOrder) {
  constexpr int kUnits = 400;
  const auto half_points = [](int unit) { return unit < kUnits / 2 ? 2 + unit % 3 : 0; };
  Sprt forwards({.elo1 = 30}, 2);
  Sprt backwards({.elo1 = 30}, 2);
  for (int unit = 0; unit < kUnits; ++unit) {
    forwards.Add(unit, half_points(unit));
    backwards.Add(kUnits - 1 - unit, half_points(kUnits - 1 - unit));
  }
  EXPECT_EQ(backwards.verdict(), Sprt::Verdict::kH1);
  EXPECT_EQ(backwards.units(), forwards.units());
  EXPECT_EQ(backwards.llr(), forwards.llr());
}

// How often tests accept H1, for pairs of games without draws that are won with this chance.
double ShareAccepted(const SprtSettings& settings, double chance, Rng& rng) {
  constexpr int kTests = 1000;
  int accepted = 0;
  for (int test = 0; test < kTests; ++test) {
    Sprt sprt(settings, 2);
    for (int unit = 0; sprt.verdict() == Sprt::Verdict::kUndecided; ++unit) {
      sprt.Add(unit, (rng.Unit() < chance ? 2 : 0) + (rng.Unit() < chance ? 2 : 0));
    }
    accepted += sprt.verdict() == Sprt::Verdict::kH1 ? 1 : 0;
  }
  return static_cast<double>(accepted) / kTests;
}

// The last step overshoots its bound, so the true rates lie a little below the nominal ones.
TEST(Sprt, ErrsAsOftenAsAlphaAndBetaSay) {
  constexpr double kElo = 60;
  const double t = kElo / kNormalizedEloScale;
  const std::pair<EloModel, double> chances[] = {
      {EloModel::kLogistic, ScoreOfElo(kElo)},
      {EloModel::kNormalized, 0.5 + t / 2 / std::sqrt(1 + t * t)}};
  Rng rng(1);
  for (const auto& [model, chance] : chances) {
    const SprtSettings settings = {.elo1 = kElo, .alpha = 0.05, .beta = 0.1, .model = model};
    EXPECT_NEAR(ShareAccepted(settings, 0.5, rng), settings.alpha, 0.02) << ModelName(model);
    EXPECT_NEAR(1 - ShareAccepted(settings, chance, rng), settings.beta, 0.03) << ModelName(model);
  }
}

}  // namespace
}  // namespace qiyuan
