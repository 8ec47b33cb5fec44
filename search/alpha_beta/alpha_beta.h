#pragma once

#include <memory>
#include <span>
#include <vector>

#include "search/alpha_beta/deepening.h"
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
  AlphaBeta(std::span<std::byte> memory, const Equipment<K>& equipment)
      : equipment_(equipment), table_(memory) {}

  void HireWorkers(int threads) {
    while (static_cast<int>(workers_.size()) < threads) {
      workers_.push_back(std::make_unique<AlphaBetaWorker<K>>(table_, equipment_));
    }
  }

  Findings<Move> Search(const Task<PositionOf<K>>& task) {
    HireWorkers(task.threads);
    table_.NewSearch();
    if constexpr (MayHideNothing<Known<PositionOf<K>>>) {
      return task.known.HidesNothing() ? SearchPosition(task) : SearchSamples(task);
    } else if constexpr (HasSecrets<PositionOf<K>>) {
      return SearchSamples(task);
    } else {
      return SearchPosition(task);
    }
  }

 private:
  Findings<Move> SearchPosition(const Task<PositionOf<K>>& task) {
    std::vector<Findings<Move>> findings(task.threads);
    RunOnThreads(task.threads, [&](int thread) {
      Deepening<K> deepening(task, *workers_[thread], table_);
      deepening.Run(thread);
      if (thread == 0) task.governor.Halt();
      findings[thread] = deepening.findings();
    });
    const Findings<Move>* chosen = findings.data();
    for (const Findings<Move>& other : findings) {
      if (other.depth > chosen->depth && other.lines[0].score >= chosen->lines[0].score) {
        chosen = &other;
      }
    }
    return *chosen;
  }

  Findings<Move> SearchSamples(const Task<PositionOf<K>>& task) {
    Voting<K> voting(task, workers_.front()->knowledge());
    RunOnThreads(task.threads, [&](int thread) { voting.Run(*workers_[thread], thread == 0); });
    Findings<Move> findings = voting.findings();
    findings.hash_permille = table_.Permille();
    return findings;
  }

  const Equipment<K>& equipment_;
  TranspositionTable table_;
  std::vector<std::unique_ptr<AlphaBetaWorker<K>>> workers_;
};

}  // namespace qiyuan
