// The generalised sequential probability ratio test.

#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "tools/stats/estimate.h"

namespace qiyuan {

// How the hypotheses are read.
enum class EloModel { kNormalized, kLogistic, kBayesian };

const std::string& ModelName(EloModel model);

struct SprtSettings {
  // Keys: elo0, elo1, alpha, beta, model.
  static absl::StatusOr<SprtSettings> Parse(
      const std::vector<std::pair<std::string, std::string>>& settings);

  double LowerBound() const;
  double UpperBound() const;

  double elo0 = 0;
  double elo1 = 5;
  double alpha = 0.05;
  double beta = 0.05;
  EloModel model = EloModel::kNormalized;
};

// The Bayesian model needs units of one game.
double LogLikelihoodRatio(const UnitCounts& counts, const SprtSettings& settings);

// Such as "LLR: 0.34 (-2.94, 2.94) [0.00, 5.00] normalized".
std::string LlrText(double llr, const SprtSettings& settings);

// Takes units in any order but weighs them in the order of their numbers, so quick games do not
// bias the stop, and the verdict is the same at any concurrency or sharding.
class Sprt {
 public:
  enum class Verdict { kUndecided, kH0, kH1 };

  Sprt(const SprtSettings& settings, int games_per_unit)
      : settings_(settings), counts_(2 * games_per_unit + 1) {}

  // Units are numbered from 0. One without a result holds its place but is no evidence, and
  // neither is one whose `fingerprint` an earlier one had.
  void Add(std::int64_t unit, std::optional<int> half_points,
           std::optional<std::size_t> fingerprint = std::nullopt);

  const SprtSettings& settings() const { return settings_; }
  Verdict verdict() const { return verdict_; }
  // These two stand still once there is a verdict.
  double llr() const { return llr_; }
  std::int64_t units() const { return next_unit_; }

 private:
  struct Unit {
    std::optional<int> half_points;
    std::optional<std::size_t> fingerprint;
  };

  void Weigh(int half_points);

  SprtSettings settings_;
  UnitCounts counts_;
  std::map<std::int64_t, Unit> waiting_;
  std::set<std::size_t> weighed_;
  std::int64_t next_unit_ = 0;
  double llr_ = 0;
  Verdict verdict_ = Verdict::kUndecided;
};

}  // namespace qiyuan
