#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "eval/learn/training_settings.h"
#include "tools/match/schedule.h"

namespace qiyuan::train {

struct TrainingPlan {
  std::vector<std::string> specs = {};  // All share their weights.
  TrainingSettings training = {};
  std::string folder = {};
  // Files and folders of game records, to learn from in place of self-play.
  std::vector<std::string> records = {};
  std::string first_weights = {};  // A value of the option `weights`.
  int generations = 1;             // In all, with those that the folder holds.
  int games = 5000;                // In each.
  int window = 4;                  // How many generations' games are fitted to.
  int test_games = 200;            // For each spec.
  int test_nodes = 10'000;
  int threads = 1;
  std::uint64_t seed = 0;
  Shard shard = {};  // A shard only plays its share of the next generation's games.
  bool json = false;
};

// For each generation that is not over: plays games with the best weights so far, fits a candidate,
// and keeps it if it wins a match against them.
absl::Status Train(const TrainingPlan& plan);

}  // namespace qiyuan::train
