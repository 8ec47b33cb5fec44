#include "tools/train/common_patterns.h"

#include <algorithm>
#include <deque>
#include <functional>
#include <utility>

#include "rules/text.h"

namespace qiyuan::train {
namespace {

// A pattern is chosen for having been played, so a rare one's weight would come out too high.
constexpr int kFewestPlays = 6;

absl::Status AddPlayedPatterns(const SelfPlayedGame& record, Replayer& replayer,
                               std::vector<PatternKey>& played) {
  if (IsForValidation(record)) return absl::OkStatus();
  QIYUAN_ASSIGN_OR_RETURN(const std::unique_ptr<Game> game, replayer.Replay(record));
  for (int ply = game->Plies() - 1; ply >= 0; --ply) {
    const std::string move = game->MoveAt(ply);
    game->Undo();
    if (!record.scores[ply]) continue;
    for (const PatternKey key : replayer.learner().PatternsOf(*game, move)) played.push_back(key);
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::vector<PatternKey>> CommonPatterns(std::span<const SelfPlayedGame> games,
                                                       const Course& course) {
  const std::size_t room = course.recipe.shape.patterns;
  std::vector<PatternKey> common;
  if (room == 0) return common;

  std::deque<Replayer> replayers;
  for (int thread = 0; thread < course.threads; ++thread) replayers.emplace_back(course);
  std::vector<std::vector<PatternKey>> parts(course.threads);
  QIYUAN_RETURN_IF_ERROR(ShareOut(games, course.threads, [&](int thread, const auto& game) {
    return AddPlayedPatterns(game, replayers[thread], parts[thread]);
  }));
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
