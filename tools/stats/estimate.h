// What a match says of the gap between two players. docs/statistics.md has the formulas.

#pragma once

#include <cstdint>
#include <numbers>
#include <optional>
#include <string>
#include <vector>

namespace qiyuan {

inline constexpr double kZ95 = 1.959964;
inline constexpr double kNormalizedEloScale = 800 / std::numbers::ln10;

// A unit is the games that share an opening or deal. Cell i counts the units in which the player
// made i half points, so units of g games need 2g + 1 cells.
using UnitCounts = std::vector<std::int64_t>;

// Nothing, where the sample leaves it undefined.
using Figure = std::optional<double>;

struct Estimate {
  Figure score = {};  // From 0 to 1.
  Figure elo = {};
  Figure elo95 = {};  // Half the width of the 95% interval.
  Figure nelo = {};
  Figure nelo95 = {};
  Figure los = {};  // Per cent.
};

Estimate EstimateFrom(const UnitCounts& counts);

double EloOfScore(double score);
double ScoreOfElo(double elo);

// The mean of independent samples.
class Mean {
 public:
  void Add(double sample);

  Figure Value() const;
  Figure Error95() const;

 private:
  double count_ = 0;
  double sum_ = 0;
  double sum_of_squares_ = 0;
};

// "n/a" for an undefined figure.
std::string FigureText(Figure figure, int decimals = 2);
// Such as "Elo: 58.45 +/- 51.51, nElo: 72.45 +/- 62.16, LOS: 98.88%".
std::string EloText(const Estimate& estimate);

}  // namespace qiyuan
