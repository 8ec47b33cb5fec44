// Stored games turned back into games, for training to learn from.

#pragma once

#include <functional>
#include <span>
#include <string>

#include "absl/status/status.h"
#include "engine/player/learner.h"
#include "tools/train/game_file.h"

namespace qiyuan::train {

// What games are replayed for.
struct ReplayJob {
  const TrainingSettings& training;
  std::string weights;  // A value of the option `weights`: the best so far.
  int threads = 1;
};

// Every twentieth game. Positions of one game are too alike to be split.
bool IsForValidation(const SelfPlayedGame& record);

enum class WhichGames { kTraining, kAll };

// `game` is at its end, and may be taken back. The learner is the thread's own.
using ReplayVisitor =
    std::function<void(int thread, const SelfPlayedGame& record, Game& game, Learner& learner)>;

// Gives each of the job's threads a run of the games, in order. Returns the first failure.
absl::Status ReplayGames(std::span<const SelfPlayedGame> games, WhichGames which,
                         const ReplayJob& job, const ReplayVisitor& visit);

}  // namespace qiyuan::train
