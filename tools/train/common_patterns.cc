#include "tools/train/common_patterns.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "rules/common/status.h"

namespace qiyuan::train {
namespace {

// A pattern is chosen for having been played, so a rare one's weight would come out too high.
constexpr int kFewestPlays = 6;

void AddPlayedPatterns(const SelfPlayedGame& record, Game& game, Learner& learner,
                       std::vector<PatternKey>& played) {
  for (int ply = game.Plies() - 1; ply >= 0; --ply) {
    const std::string move = game.MoveAt(ply);
    game.Undo();
    if (!record.scores[ply]) continue;
    for (const PatternKey key : learner.PatternsOf(game, move)) played.push_back(key);
  }
}

}  // namespace

absl::StatusOr<std::vector<PatternKey>> CommonPatterns(std::span<const SelfPlayedGame> games,
                                                       const ReplayJob& job) {
  const std::size_t room = job.training.shape.patterns;
  std::vector<PatternKey> common;
  if (room == 0) return common;

  std::vector<std::vector<PatternKey>> parts(job.threads);
  const auto gather = [&](int thread, const SelfPlayedGame& record, Game& game, Learner& learner) {
    AddPlayedPatterns(record, game, learner, parts[thread]);
  };
  QIYUAN_RETURN_IF_ERROR(ReplayGames(games, WhichGames::kTraining, job, gather));
  std::vector<PatternKey> played;
  for (const auto& part : parts) played.insert(played.end(), part.begin(), part.end());
  std::ranges::sort(played);

  std::vector<std::pair<std::ptrdiff_t, PatternKey>> counts;
  for (auto first = played.begin(); first != played.end();) {
    const auto last = std::find_if(first, played.end(), [&](auto key) { return key != *first; });
    if (last - first >= kFewestPlays) counts.emplace_back(last - first, *first);
    first = last;
  }
  std::ranges::sort(counts, std::greater());
  const std::ptrdiff_t too_few = counts.size() > room ? counts[room].first : 0;
  for (const auto& [count, key] : counts) {
    if (count > too_few) common.push_back(key);
  }
  std::ranges::sort(common);
  return common;
}

}  // namespace qiyuan::train
