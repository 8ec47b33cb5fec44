#include "tools/train/replayer.h"

#include <vector>

#include "engine/player.h"
#include "rules/text.h"
#include "search/threads.h"

namespace qiyuan::train {

absl::StatusOr<std::unique_ptr<Game>> Replayer::Replay(const SelfPlayedGame& record) {
  std::unique_ptr<Game>& start = starts_[record.spec];
  if (!start) {
    QIYUAN_ASSIGN_OR_RETURN(start, NewGame(record.spec));
    const std::unique_ptr<Player> player = start->NewPlayer();
    const std::unique_ptr<Learner> kind = player->NewLearner();
    if (!kind || kind->recipe().name != course_.recipe.name) {
      return BadInput(record.spec, " is not a kind of ", course_.recipe.name);
    }
    if (!learner_) {
      QIYUAN_RETURN_IF_ERROR(player->Configure({.equipment = {.weights = course_.weights}}));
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

bool IsForValidation(const SelfPlayedGame& record) { return (record.number + 1) % 20 == 0; }

absl::Status ShareOut(
    std::span<const SelfPlayedGame> games, int threads,
    const std::function<absl::Status(int thread, const SelfPlayedGame& game)>& visit) {
  std::vector<absl::Status> statuses(threads);
  RunOnThreads(threads, [&](int thread) {
    const std::size_t end = games.size() * (thread + 1) / threads;
    for (std::size_t game = games.size() * thread / threads; game < end; ++game) {
      statuses[thread] = visit(thread, games[game]);
      if (!statuses[thread].ok()) return;
    }
  });
  for (const absl::Status& status : statuses) QIYUAN_RETURN_IF_ERROR(status);
  return absl::OkStatus();
}

}  // namespace qiyuan::train
