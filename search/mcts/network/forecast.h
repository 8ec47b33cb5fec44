// What a search with a network knows beside the chance of winning.

#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

namespace qiyuan {

// Each member can be averaged.
struct Outlook {
  // For the other side.
  Outlook Turned() const { return {1 - win_rate, -lead, -margin, margin_squared}; }
  float MarginStdev() const { return std::sqrt(std::max(0.0F, margin_squared - margin * margin)); }
  void Add(const Outlook& other, float share) {
    win_rate += share * other.win_rate;
    lead += share * other.lead;
    margin += share * other.margin;
    margin_squared += share * other.margin_squared;
  }

  float win_rate = 0;
  float lead = 0;    // The points that could be given away for an even game.
  float margin = 0;  // The final one, which play for the win alone does not make the most of.
  float margin_squared = 0;
};

enum class OwnershipDetail { kNone, kOfRoot, kOfEachMove };

// Other searches pay no heed to these.
struct ForecastRequest {
  // The players will agree on the result, so an ending is judged and not counted as it stands.
  bool ends_by_agreement = false;
  bool starts_afresh = false;  // Without what is left of the last tree.
  bool with_policy = false;
  OwnershipDetail ownership = OwnershipDetail::kNone;
};

// For the seat to move at the root.
struct Forecast {
  Outlook outlook;
  std::uint64_t visits = 0;
  float utility = 0;  // The win, from -1 to 1, and a little for the margin.
  float doubt = 0;    // What a lower confidence bound takes from the utility.
  float weight = 0;   // Of the visits.
  std::vector<std::uint64_t> line_visits = {};
  // For each cell, from 1 to -1, if they were asked for.
  std::vector<float> ownership = {};
  std::vector<float> ownership_stdev = {};
};

}  // namespace qiyuan
