#pragma once

#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "engine/learner.h"
#include "tools/train/game_file.h"

namespace qiyuan::train {

// What games are replayed for.
struct Course {
  const Recipe& recipe;
  std::string weights;  // A value of the option `weights`: the best so far.
  int threads = 1;
};

// Turns stored games back into games, and has a learner for them. One for each thread.
class Replayer {
 public:
  explicit Replayer(const Course& course) : course_(course) {}

  // The game at its end.
  absl::StatusOr<std::unique_ptr<Game>> Replay(const SelfPlayedGame& record);
  // After the first Replay.
  Learner& learner() { return *learner_; }

 private:
  const Course& course_;
  std::map<std::string, std::unique_ptr<Game>> starts_;
  std::unique_ptr<Learner> learner_;
};

// Every twentieth game. Positions of one game are too alike to be split.
bool IsForValidation(const SelfPlayedGame& record);

// Gives each thread a run of the games, in order. Returns the first failure.
absl::Status ShareOut(
    std::span<const SelfPlayedGame> games, int threads,
    const std::function<absl::Status(int thread, const SelfPlayedGame& game)>& visit);

}  // namespace qiyuan::train
