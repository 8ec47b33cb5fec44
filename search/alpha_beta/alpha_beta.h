#pragma once

#include <memory>
#include <span>
#include <vector>

#include "search/alpha_beta/iterative_deepening.h"
#include "search/alpha_beta/voting.h"
#include "search/task.h"
#include "search/threads.h"

namespace qiyuan {

// Keeps its table and its histories from one search to the next.
template <Knowledge K>
class AlphaBeta {
 public:
  using Move = MoveOf<K>;

  // `memory` starts as zeroes. Both outlive this.
  AlphaBeta(std::span<std::byte> memory, const SearchConfig<K>& config)
      : config_(config), table_(memory) {}

  void CreateWorkers(int threads) {
    while (static_cast<int>(workers_.size()) < threads) {
      workers_.push_back(std::make_unique<AlphaBetaWorker<K>>(table_, config_));
    }
  }

  SearchResult<Move> Search(const Task<PositionOf<K>>& task) {
    CreateWorkers(task.threads);
    table_.NewSearch();
    if constexpr (!HasSecrets<PositionOf<K>> || HasChanceMoves<K>) {
      return SearchPosition(task);
    } else if constexpr (MayHideNothing<Known<PositionOf<K>>>) {
      return task.known.HidesNothing() ? SearchPosition(task) : SearchSamples(task);
    } else {
      return SearchSamples(task);
    }
  }

 private:
  SearchResult<Move> SearchPosition(const Task<PositionOf<K>>& task) {
    std::vector<SearchResult<Move>> result(task.threads);
    RunOnThreads(task.threads, [&](int thread) {
      IterativeDeepening<K> search(task, *workers_[thread], table_);
      search.Run(thread);
      if (thread == 0) task.limiter.Stop();
      result[thread] = search.result();
    });
    const SearchResult<Move>* chosen = result.data();
    for (const SearchResult<Move>& other : result) {
      if (other.depth > chosen->depth && other.lines[0].score >= chosen->lines[0].score) {
        chosen = &other;
      }
    }
    return *chosen;
  }

  SearchResult<Move> SearchSamples(const Task<PositionOf<K>>& task) {
    Voting<K> voting(task, workers_.front()->knowledge());
    RunOnThreads(task.threads, [&](int thread) { voting.Run(*workers_[thread], thread == 0); });
    SearchResult<Move> result = voting.result();
    result.hash_permille = table_.Permille();
    return result;
  }

  const SearchConfig<K>& config_;
  TranspositionTable table_;
  std::vector<std::unique_ptr<AlphaBetaWorker<K>>> workers_;
};

}  // namespace qiyuan
