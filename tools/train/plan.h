#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "eval/learn/training_settings.h"
#include "tools/cluster/slurm.h"
#include "tools/match/schedule.h"
#include "tools/train/trial_nodes.h"

namespace qiyuan::train {

struct TrainingPlan {
  // With the additions.
  NetworkShape Enlarged(NetworkShape shape) const {
    if (additions.width > 0) shape.width = additions.width;
    if (!additions.layers.empty()) shape.layers = additions.layers;
    shape.by_king |= additions.by_king;
    shape.has_policy |= additions.has_policy || additions.by_point;
    shape.is_alone |= additions.is_alone;
    shape.by_point |= additions.by_point;
    return shape;
  }

  std::vector<std::string> specs = {};  // All share their weights.
  TrainingSettings training = {};
  NetworkShape additions = {};  // What is set here replaces that of the best weights' network.
  std::string folder = {};
  // Files and folders, in place of self-play: records of which each generation takes its games, or
  // data that are fitted whole.
  std::vector<std::string> records = {};
  std::vector<std::string> data = {};
  std::string first_weights = {};  // A value of the option `weights`.
  // An agent learns as it plays. Otherwise games are searched, and fitted.
  bool reinforces = false;
  int generations = 1;   // In all, with those that the folder holds.
  int games = 5000;      // In each.
  int window = 4;        // How many generations' games are fitted to.
  int test_games = 200;  // For each spec.
  int test_nodes = kTrialNodes;
  int threads = 1;
  std::uint64_t seed = 0;
  std::optional<Shard> shard = {};  // A shard only plays its share of the next generation's games.
  cluster::SlurmOptions slurm = {};
  bool json = false;
};

}  // namespace qiyuan::train
