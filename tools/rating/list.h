// Rating lists. docs/ratings.md has the model.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "tools/rating/sample.h"
#include "tools/stats/estimate.h"

namespace qiyuan::rating {

// Grades run from 0, which is 10 kyu, through 10, which is 1 dan.
inline constexpr int kHighestGrade = 18;

std::string GradeText(int grade);
// Such as "6d" or "3 kyu".
absl::StatusOr<int> ParseGrade(const std::string& text);

struct Scale {
  std::string anchor = {};  // If empty, the mean is fixed instead, and there are no grades.
  double rating = 0;        // Of the anchor, or the mean.
  Figure base = {};         // Where 10 kyu begins; by default at the anchor's rating.
  int cap = kHighestGrade;
};

struct Rated {
  Record record = {};
  int group = 0;  // Players of different groups are not linked by any games.
  double rating = 0;
  Figure lower = {};  // Of the 95% interval; undefined if the units do not vary.
  Figure upper = {};
  std::optional<int> grade = {};
};

struct List {
  std::vector<Rated> players = {};  // By group, the best first.
  int groups = 0;
  Figure edge = {};
  std::vector<std::string> notes = {};  // What a reader must know to trust it.
};

// The same sample always gives the same list.
absl::StatusOr<List> FitList(const Sample& sample, const Scale& scale);

}  // namespace qiyuan::rating
