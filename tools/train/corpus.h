// Self-play games turned into what the fitter learns from.

#pragma once

#include <cstdint>
#include <deque>
#include <memory_resource>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "eval/learn/knowledge.h"
#include "tools/train/game_file.h"

namespace qiyuan::train {

// A Description, packed.
struct Example {
  std::span<const Term> Terms() const { return {terms, term_count}; }
  std::span<const std::uint16_t> View(int side) const {
    return {inputs + side * input_counts[0], input_counts[side]};
  }

  const Term* terms;
  const std::uint16_t* inputs;
  float base;
  float target;  // The chance of winning, or the margin over the recipe's scale.
  std::uint16_t term_count;
  std::array<std::uint8_t, 2> input_counts;
  std::uint8_t bucket;
};

// The candidates in one position, the best first.
using Choice = std::span<const Example>;

struct Examples {
  std::vector<Example> values;
  std::vector<Choice> choices;
};

class Corpus {
 public:
  absl::Status Add(std::span<const SelfPlayedGame> games, const Recipe& recipe, int threads);

  Examples training;
  // Of every twentieth game. Positions of one game are too alike to be split.
  Examples validation;

 private:
  std::deque<std::pmr::monotonic_buffer_resource> arenas_;
};

}  // namespace qiyuan::train
