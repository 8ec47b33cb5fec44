// Stored data turned back into positions, for training to learn from.

#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "engine/player/learner.h"
#include "tools/train/data/data_set.h"

namespace qiyuan::train {

// What data are replayed for.
struct ReplayJob {
  const DataSet& data;
  const TrainingSettings& training;
  std::string spec;     // Any of the run's.
  std::string weights;  // A value of the option `weights`: the best so far.
  int threads = 1;
};

struct Lesson {
  const Game& game;
  absl::string_view best_move;
  // For the mover: the chance of winning, or the margin over the settings' scale.
  std::optional<float> target;
};

// A twentieth of a piece can be held out: one game, since its positions are too alike to be split.
enum class Share { kAll, kHeldOut, kRest };

// One for each thread.
class Replayer {
 public:
  using Visitor = std::function<void(const Lesson&)>;

  static absl::StatusOr<Replayer> Create(const ReplayJob& job);

  // Reports damage to the data set, and goes on after it.
  void Replay(const Piece& piece, Share share, const Visitor& visit);
  Learner& learner() { return *learner_; }

 private:
  Replayer(const ReplayJob& job, std::unique_ptr<Learner> learner)
      : job_(job), learner_(std::move(learner)) {}

  absl::Status ReplayGames(const Piece& piece, Share share, const Visitor& visit);
  absl::Status ReplayPackedSfen(const Piece& piece, Share share, const Visitor& visit);
  absl::Status ReplayGame(const SelfPlayedGame& record, const Visitor& visit);
  absl::StatusOr<std::unique_ptr<Game>> StartOf(const std::string& spec);

  const ReplayJob& job_;
  std::unique_ptr<Learner> learner_;
  std::map<std::string, std::unique_ptr<Game>> starts_;
};

}  // namespace qiyuan::train
