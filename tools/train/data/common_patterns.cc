#include "tools/train/data/common_patterns.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "search/threads.h"
#include "tools/process/system.h"

namespace qiyuan::train {
namespace {

// A pattern is chosen for having been played, so a rare one's weight would come out too high.
constexpr int kFewestPlays = 6;

// Counts in bounded memory: when it is full, every count falls by one (Misra and Gries, 1982).
class PlayCounts {
 public:
  void Add(PatternKey key) {
    constexpr std::size_t kMostKeys = 14'000'000;
    ++counts_[key];
    if (counts_.size() < kMostKeys) return;
    absl::erase_if(counts_, [](auto& entry) { return --entry.second == 0; });
  }

  std::vector<PatternKey> Commonest(std::size_t room) const {
    std::vector<std::pair<int, PatternKey>> ranked;
    for (const auto& [key, count] : counts_) {
      if (count >= kFewestPlays) ranked.emplace_back(count, key);
    }
    std::ranges::sort(ranked, std::greater());
    const int too_few = ranked.size() > room ? ranked[room].first : 0;
    std::vector<PatternKey> common;
    for (const auto& [count, key] : ranked) {
      if (count > too_few) common.push_back(key);
    }
    std::ranges::sort(common);
    return common;
  }

 private:
  absl::flat_hash_map<PatternKey, int> counts_;
};

}  // namespace

std::vector<PatternKey> CommonPatterns(std::span<const Reading> readings,
                                       std::span<Replayer> replayers, std::size_t room) {
  PlayCounts counts;
  for (std::size_t first = 0; room > 0 && first < readings.size() && !Interrupted();
       first += replayers.size()) {
    std::vector<std::vector<PatternKey>> played(
        std::min(replayers.size(), readings.size() - first));
    RunOnThreads(static_cast<int>(played.size()), [&](int thread) {
      Replayer& replayer = replayers[thread];
      const auto [piece, share] = readings[first + thread];
      replayer.Replay(*piece, share, [&](const Lesson& lesson) {
        for (const PatternKey key : replayer.learner().PatternsOf(lesson.game, lesson.best_move)) {
          played[thread].push_back(key);
        }
      });
    });
    for (const auto& keys : played) {
      for (const PatternKey key : keys) counts.Add(key);
    }
  }
  return counts.Commonest(room);
}

}  // namespace qiyuan::train
