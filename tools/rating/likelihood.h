#pragma once

#include <vector>

#include "tools/rating/sample.h"

namespace qiyuan::rating {

// The model: a team wins with odds in proportion to exp(its members' mean strength, plus the edge
// if it has that). Strengths are in natural units, one for each player and then the edge.
class Likelihood {
 public:
  Likelihood(const std::vector<Contest>& contests, int players);

  // The likeliest strengths when each contest counts by its weight, by Newton's method from
  // `strengths`. A finite answer must exist. It is fixed only up to a shift of all the players.
  std::vector<double> Maximise(const std::vector<double>& weights, std::vector<double> strengths,
                               double tolerance) const;

 private:
  using Vector = std::vector<double>;

  // A strength's part in a team's.
  struct Term {
    int team = 0;
    int strength = 0;
    double factor = 0;
  };

  Vector OfTeams(const Vector& strengths) const;
  Vector OfStrengths(const Vector& teams) const;
  Vector Chances(const Vector& strengths) const;
  double LogLikelihood(const Vector& weights, const Vector& chances) const;
  // The negated Hessian times a direction.
  Vector Curvature(const Vector& weights, const Vector& chances, const Vector& direction) const;
  Vector NewtonStep(const Vector& weights, const Vector& chances) const;

  int strengths_;
  std::vector<Term> terms_;
  std::vector<int> contest_of_;  // These two are by team, through all the contests.
  Vector scores_;
};

}  // namespace qiyuan::rating
