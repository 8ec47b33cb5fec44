#include "tools/train/replay.h"

#include <cstddef>
#include <map>
#include <memory>

#include "absl/status/statusor.h"
#include "engine/player/player.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "tools/train/threads.h"

namespace qiyuan::train {
namespace {

// One for each thread.
class Replayer {
 public:
  explicit Replayer(const ReplayJob& job) : course_(job) {}

  // The game at its end.
  absl::StatusOr<std::unique_ptr<Game>> Replay(const SelfPlayedGame& record);
  // After the first Replay.
  Learner& learner() { return *learner_; }

 private:
  const ReplayJob& course_;
  std::map<std::string, std::unique_ptr<Game>> starts_;
  std::unique_ptr<Learner> learner_;
};

absl::StatusOr<std::unique_ptr<Game>> Replayer::Replay(const SelfPlayedGame& record) {
  std::unique_ptr<Game>& start = starts_[record.spec];
  if (!start) {
    QIYUAN_ASSIGN_OR_RETURN(start, NewGame(record.spec));
    const std::unique_ptr<Player> player = start->NewPlayer();
    const std::unique_ptr<Learner> kind = player->NewLearner();
    if (!kind || kind->training().name != course_.training.name) {
      return BadInput(record.spec, " is not a kind of ", course_.training.name);
    }
    if (!learner_) {
      QIYUAN_RETURN_IF_ERROR(player->Configure({.eval = {.weights = course_.weights}}));
      learner_ = player->NewLearner();
    }
  }
  std::unique_ptr<Game> game = start->Clone();
  if (!record.start.empty()) QIYUAN_RETURN_IF_ERROR(game->SetPosition(record.start));
  for (const absl::string_view move : Words(record.moves)) {
    if (const absl::Status status = game->Play(move); !status.ok()) {
      return BadInput("game ", record.number, ", move ", Quoted(move), ": ", status.message());
    }
  }
  return game;
}

}  // namespace

bool IsForValidation(const SelfPlayedGame& record) { return (record.number + 1) % 20 == 0; }

absl::Status ReplayGames(std::span<const SelfPlayedGame> games, WhichGames which,
                         const ReplayJob& job, const ReplayVisitor& visit) {
  return TryOnThreads(job.threads, [&](int thread) -> absl::Status {
    Replayer replayer(job);
    const std::size_t first = games.size() * thread / job.threads;
    const std::size_t end = games.size() * (thread + 1) / job.threads;
    for (const SelfPlayedGame& record : games.subspan(first, end - first)) {
      if (which == WhichGames::kTraining && IsForValidation(record)) continue;
      QIYUAN_ASSIGN_OR_RETURN(const std::unique_ptr<Game> game, replayer.Replay(record));
      visit(thread, record, *game, replayer.learner());
    }
    return absl::OkStatus();
  });
}

}  // namespace qiyuan::train
