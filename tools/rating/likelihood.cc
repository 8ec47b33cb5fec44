#include "tools/rating/likelihood.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace qiyuan::rating {
namespace {

constexpr int kMaxNewtonSteps = 200;
constexpr double kLongestStep = 2;  // Far from the top, Newton's method overshoots.
constexpr double kEnoughReduction = 1e-3;
// The likelihood is flat along a shift of all players, and this keeps steps from sliding there.
constexpr double kDamping = 1e-9;

double Dot(const std::vector<double>& one, const std::vector<double>& other) {
  return std::inner_product(one.begin(), one.end(), other.begin(), 0.0);
}

void AddScaled(std::vector<double>& sum, double scale, const std::vector<double>& addend) {
  for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += scale * addend[i];
}

}  // namespace

Likelihood::Likelihood(const std::vector<Contest>& contests, int players)
    : strengths_(players + 1) {
  for (int contest = 0; contest < std::ssize(contests); ++contest) {
    for (const Team& team : contests[contest]) {
      const auto index = static_cast<int>(scores_.size());
      const auto members = static_cast<double>(team.members.size());
      for (const int member : team.members) terms_.push_back({index, member, 1 / members});
      if (team.has_edge) terms_.push_back({index, players, 1});
      contest_of_.push_back(contest);
      scores_.push_back(team.score);
    }
  }
}

std::vector<double> Likelihood::Maximise(const Vector& weights, Vector strengths,
                                         double tolerance) const {
  Vector chances = Chances(strengths);
  for (int steps = 0; steps < kMaxNewtonSteps; ++steps) {
    const Vector step = NewtonStep(weights, chances);
    double length = 0;
    for (const double change : step) length = std::max(length, std::abs(change));
    const double before = LogLikelihood(weights, chances);
    for (double scale = std::min(1.0, kLongestStep / length);; scale /= 2) {
      if (!(scale * length >= tolerance)) return strengths;
      Vector tried = strengths;
      AddScaled(tried, scale, step);
      chances = Chances(tried);
      if (LogLikelihood(weights, chances) < before) continue;
      strengths = tried;
      break;
    }
  }
  return strengths;
}

Likelihood::Vector Likelihood::OfTeams(const Vector& strengths) const {
  Vector teams(scores_.size());
  for (const Term& term : terms_) teams[term.team] += term.factor * strengths[term.strength];
  return teams;
}

Likelihood::Vector Likelihood::OfStrengths(const Vector& teams) const {
  Vector strengths(strengths_);
  for (const Term& term : terms_) strengths[term.strength] += term.factor * teams[term.team];
  return strengths;
}

Likelihood::Vector Likelihood::Chances(const Vector& strengths) const {
  Vector odds = OfTeams(strengths);
  Vector totals(contest_of_.back() + 1);
  for (std::size_t team = 0; team < odds.size(); ++team) {
    odds[team] = std::exp(odds[team]);
    totals[contest_of_[team]] += odds[team];
  }
  for (std::size_t team = 0; team < odds.size(); ++team) odds[team] /= totals[contest_of_[team]];
  return odds;
}

double Likelihood::LogLikelihood(const Vector& weights, const Vector& chances) const {
  double sum = 0;
  for (std::size_t team = 0; team < chances.size(); ++team) {
    if (scores_[team] == 0) continue;
    sum += weights[contest_of_[team]] * scores_[team] * std::log(chances[team]);
  }
  return sum;
}

Likelihood::Vector Likelihood::Curvature(const Vector& weights, const Vector& chances,
                                         const Vector& direction) const {
  Vector teams = OfTeams(direction);
  Vector means(weights.size());
  for (std::size_t team = 0; team < teams.size(); ++team) {
    means[contest_of_[team]] += chances[team] * teams[team];
  }
  for (std::size_t team = 0; team < teams.size(); ++team) {
    const int contest = contest_of_[team];
    teams[team] = weights[contest] * chances[team] * (teams[team] - means[contest]);
  }
  Vector product = OfStrengths(teams);
  AddScaled(product, kDamping, direction);
  return product;
}

// By conjugate gradients, which never form the matrix: a large field has few games for each pair.
Likelihood::Vector Likelihood::NewtonStep(const Vector& weights, const Vector& chances) const {
  Vector surprises(chances.size());
  for (std::size_t team = 0; team < chances.size(); ++team) {
    surprises[team] = weights[contest_of_[team]] * (scores_[team] - chances[team]);
  }
  Vector residual = OfStrengths(surprises);
  Vector direction = residual;
  Vector step(strengths_);
  double error = Dot(residual, residual);
  const double goal = std::max(error * kEnoughReduction, kDamping * kDamping);
  for (int pass = 0; pass < 2 * strengths_ && error > goal; ++pass) {
    const Vector bent = Curvature(weights, chances, direction);
    const double scale = error / Dot(direction, bent);
    AddScaled(step, scale, direction);
    AddScaled(residual, -scale, bent);
    const double before = std::exchange(error, Dot(residual, residual));
    for (int i = 0; i < strengths_; ++i) direction[i] = residual[i] + error / before * direction[i];
  }
  return step;
}

}  // namespace qiyuan::rating
