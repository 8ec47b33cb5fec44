#include "tools/stats/sprt.h"

#include <algorithm>
#include <cmath>
#include <valarray>

#include "absl/strings/str_format.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan {
namespace {

using Numbers = std::valarray<double>;

constexpr double kEmptyCell = 0.001;
constexpr double kMaxHypothesis = 1000;
constexpr int kMaxPasses = 100;

const std::vector<std::string>& ModelNames() {
  static const std::vector<std::string> names = {"normalized", "logistic", "bayesian"};
  return names;
}

// The distribution nearest `seen` under which `f` has mean zero: seen / (1 + x f) for the right x.
// Newton's method finds x, inside a bracket that is halved whenever a step would leave it.
Numbers Tilt(const Numbers& seen, const Numbers& f) {
  if (f.min() >= 0 || f.max() <= 0) return seen;
  double low = -1 / f.max();
  double high = -1 / f.min();
  double x = 0;
  for (int pass = 0; pass < kMaxPasses; ++pass) {
    double value = 0;
    double slope = 0;
    for (std::size_t i = 0; i < f.size(); ++i) {
      const double term = f[i] / (1 + x * f[i]);
      value += seen[i] * term;
      slope += seen[i] * term * term;
    }
    const double step = value / slope;
    if (std::abs(step) <= 1e-15 * (1 + std::abs(x))) break;
    (value > 0 ? low : high) = x;
    x = x + step > low && x + step < high ? x + step : (low + high) / 2;
  }
  return seen / (1.0 + x * f);
}

Numbers FitNormalized(const Numbers& seen, const Numbers& scores, double elo) {
  const double games = (static_cast<double>(seen.size()) - 1) / 2;
  const double t = elo * std::sqrt(games) / kNormalizedEloScale;
  Numbers fit(1.0 / static_cast<double>(seen.size()), seen.size());
  for (int pass = 0; pass < kMaxPasses; ++pass) {
    const Numbers gaps = scores - (fit * scores).sum();
    const double deviation = std::sqrt((fit * gaps * gaps).sum());
    const Numbers next = Tilt(seen, scores - 0.5 - t / 2 * (deviation + gaps * gaps / deviation));
    const double change = std::abs(next - fit).max();
    fit = next;
    if (change < 1e-9) break;
  }
  return fit;
}

// BayesElo's model of single games, with its draw term taken from the sample.
Numbers FitBayesian(const Numbers& seen, double elo) {
  const double draw_elo = -(EloOfScore(seen[0]) + EloOfScore(seen[2])) / 2;
  const double loss = ScoreOfElo(-elo - draw_elo);
  const double win = ScoreOfElo(elo - draw_elo);
  return {loss, 1 - loss - win, win};
}

// The likeliest distribution of units that obeys the hypothesis.
Numbers Fit(const Numbers& seen, EloModel model, double elo) {
  if (model == EloModel::kBayesian) return FitBayesian(seen, elo);
  Numbers scores(seen.size());
  for (std::size_t i = 0; i < scores.size(); ++i) {
    scores[i] = static_cast<double>(i) / static_cast<double>(scores.size() - 1);
  }
  if (model == EloModel::kLogistic) return Tilt(seen, scores - ScoreOfElo(elo));
  return FitNormalized(seen, scores, elo);
}

absl::Status Set(SprtSettings& sprt, const std::string& key, const std::string& value) {
  QIYUAN_ASSIGN_OR_RETURN(const int index,
                          ParseChoice(key, "SPRT key", {"elo0", "elo1", "alpha", "beta", "model"}));
  if (index < 2) {
    double& elo = index == 0 ? sprt.elo0 : sprt.elo1;
    QIYUAN_ASSIGN_OR_RETURN(elo, ParseNumber(value, key, -kMaxHypothesis, kMaxHypothesis));
  } else if (index < 4) {
    double& rate = index == 2 ? sprt.alpha : sprt.beta;
    QIYUAN_ASSIGN_OR_RETURN(rate, ParseNumber(value, key, 0, 1));
  } else {
    QIYUAN_ASSIGN_OR_RETURN(const int model, ParseChoice(value, key, ModelNames()));
    sprt.model = static_cast<EloModel>(model);
  }
  return absl::OkStatus();
}

}  // namespace

const std::string& ModelName(EloModel model) { return ModelNames()[static_cast<int>(model)]; }

absl::StatusOr<SprtSettings> SprtSettings::Parse(
    const std::vector<std::pair<std::string, std::string>>& settings) {
  SprtSettings sprt;
  for (const auto& [key, value] : settings) QIYUAN_RETURN_IF_ERROR(Set(sprt, key, value));
  if (sprt.elo0 >= sprt.elo1) return BadInput("elo0 must be less than elo1");
  if (sprt.alpha == 0 || sprt.beta == 0 || sprt.alpha + sprt.beta >= 1) {
    return BadInput("alpha and beta must be above 0, and their sum below 1");
  }
  return sprt;
}

double SprtSettings::LowerBound() const { return std::log(beta / (1 - alpha)); }

double SprtSettings::UpperBound() const { return std::log((1 - beta) / alpha); }

double LogLikelihoodRatio(const UnitCounts& counts, const SprtSettings& settings) {
  Numbers units(counts.size());
  for (std::size_t i = 0; i < counts.size(); ++i) {
    units[i] = std::max(static_cast<double>(counts[i]), kEmptyCell);
  }
  const Numbers seen = units / units.sum();
  const Numbers under_h0 = Fit(seen, settings.model, settings.elo0);
  const Numbers under_h1 = Fit(seen, settings.model, settings.elo1);
  return (units * std::log(under_h1 / under_h0)).sum();
}

std::string LlrText(double llr, const SprtSettings& settings) {
  return absl::StrFormat("LLR: %.2f (%.2f, %.2f) [%.2f, %.2f] %s", llr, settings.LowerBound(),
                         settings.UpperBound(), settings.elo0, settings.elo1,
                         ModelName(settings.model));
}

void Sprt::Add(std::int64_t unit, std::optional<int> half_points,
               std::optional<std::size_t> fingerprint) {
  waiting_[unit] = {half_points, fingerprint};
  while (verdict_ == Verdict::kUndecided) {
    const auto next = waiting_.extract(next_unit_);
    if (next.empty()) return;
    ++next_unit_;
    const auto& [result, print] = next.mapped();
    if (result && (!print || weighed_.insert(*print).second)) Weigh(*result);
  }
}

void Sprt::Weigh(int half_points) {
  ++counts_[half_points];
  llr_ = LogLikelihoodRatio(counts_, settings_);
  if (llr_ >= settings_.UpperBound()) verdict_ = Verdict::kH1;
  if (llr_ <= settings_.LowerBound()) verdict_ = Verdict::kH0;
}

}  // namespace qiyuan
