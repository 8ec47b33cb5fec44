// Self-play games turned into what the fitter learns from.

#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <memory_resource>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "eval/learn/knowledge.h"
#include "tools/train/replay.h"

namespace qiyuan::train {

// A FeatureVector, packed.
struct Example {
  std::span<const Term> Terms() const { return {terms, term_count}; }
  std::span<const std::uint16_t> View(int side) const {
    return {inputs + side * input_counts[0], input_counts[side]};
  }

  const Term* terms;
  const std::uint16_t* inputs;
  float base;
  float target;  // The chance of winning, or the margin over the settings' scale.
  std::uint16_t term_count;
  std::array<std::uint8_t, 2> input_counts;
  std::uint8_t bucket;
};

// The candidates in one position, the best first.
using Choice = std::span<const Example>;

struct Examples {
  std::size_t size() const { return std::max(values.size(), choices.size()); }

  std::vector<Example> values;
  std::vector<Choice> choices;
};

class Corpus {
 public:
  // Once. The `known` patterns, in ascending order, keep their weights however rare they are here.
  absl::Status Fill(std::span<const SelfPlayedGame> games, const ReplayJob& job,
                    const std::vector<PatternKey>& known = {});

  Examples training;
  Examples validation;
  std::vector<PatternKey> patterns;  // Whose weights end the table.

 private:
  std::deque<std::pmr::monotonic_buffer_resource> arenas_;
};

}  // namespace qiyuan::train
