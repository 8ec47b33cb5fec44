#pragma once

#include <algorithm>
#include <atomic>
#include <mutex>
#include <vector>

#include "search/alpha_beta/chance.h"
#include "search/alpha_beta/extensions.h"
#include "search/alpha_beta/frontier.h"
#include "search/alpha_beta/history_updates.h"
#include "search/alpha_beta/move_loop.h"
#include "search/alpha_beta/move_pruning.h"
#include "search/alpha_beta/node.h"
#include "search/alpha_beta/node_pruning.h"
#include "search/alpha_beta/quiescence.h"
#include "search/alpha_beta/reductions.h"
#include "search/task.h"

namespace qiyuan {

// Alpha-beta where there are secrets. Positions sampled from the view are deepened in turn, as if
// open, and each votes for every move with that move's chance of winning there.
template <Knowledge K>
class Voting {
 public:
  using Move = MoveOf<K>;

  Voting(const Task<PositionOf<K>>& task, K& knowledge) : task_(task) {
    PrepareSearch(knowledge, task.known);
    Rng rng(task.seed);
    StateOf<K> state = MakeState(knowledge, task.known.Sample(rng));
    GenerateRootMoves(knowledge, state, task.moves, task.lines, moves_);
    SortByOrder(knowledge, state, moves_);
  }

  // Any number of threads may run this at once.
  void Run(AlphaBetaWorker<K>& worker, bool reports) {
    PrepareSearch(worker.knowledge(), task_.known);
    const bool forced = moves_.size() == 1 && task_.limiter.OnTheClock();
    const int last_depth = forced ? 1 : task_.LastDepth();
    while (true) {
      const int job = next_job_++;
      const int sample = job % kSamples;
      const int depth = job / kSamples + 1;
      if (depth > last_depth || !Poll(worker, sample, depth)) return;
      if (task_.limiter.TargetUsed() > 1) return;
      if (reports && task_.on_progress && sample == kSamples - 1) task_.on_progress(result());
    }
  }

  SearchResult<Move> result() {
    const std::lock_guard lock(mutex_);
    SearchResult<Move> result;
    for (int index = 0; index < moves_.size(); ++index) result.lines.push_back(Tally(index));
    std::stable_sort(
        result.lines.begin(), result.lines.end(),
        [](const auto& one, const auto& other) { return one.win_rate > other.win_rate; });
    result.lines.resize(std::min(task_.lines, moves_.size()));
    result.depth = ballots_.back().depth;
    result.selective_depth = ballots_.front().depth;
    return result;
  }

 private:
  static constexpr int kSamples = K::kTuning.alpha_beta.samples;
  static constexpr float kScale = K::kTuning.win_scale;

  struct Ballot {
    int depth = 0;
    std::vector<float> votes;
  };

  // False if the search was stopped first.
  bool Poll(AlphaBetaWorker<K>& worker, int sample, int depth) {
    Rng rng(task_.seed + sample);
    worker.SetRoot(DrawSample(worker.knowledge(), task_.known, rng), task_.path, task_.limiter);
    Ballot ballot{depth, {}};
    for (const Move move : moves_) {
      const Score score = worker.SearchRootMove(move, 1, -kInfinity, kInfinity, depth);
      if (worker.stopped()) return false;
      ballot.votes.push_back(VoteOf(score));
    }
    worker.FlushNodes();
    const std::lock_guard lock(mutex_);
    if (depth > ballots_[sample].depth) ballots_[sample] = std::move(ballot);
    return !worker.stopped();
  }

  // Among certain wins the quickest gets most, or the game might never be finished.
  static float VoteOf(Score score) {
    if (!HasDistance(score)) return WinRate(score, kScale);
    const float delay = 1e-4F * static_cast<float>(Distance(score));
    return IsWin(score) ? 1 - delay : delay;
  }

  Line<Move> Tally(int index) const {
    float sum = 0;
    int voters = 0;
    for (const Ballot& ballot : ballots_) {
      if (ballot.depth == 0) continue;
      sum += ballot.votes[index];
      ++voters;
    }
    const float rate = voters > 0 ? sum / static_cast<float>(voters) : 0.5F;
    return {.moves = {moves_[index]}, .score = ScoreOfWinRate(rate, kScale), .win_rate = rate};
  }

  const Task<PositionOf<K>>& task_;
  MoveListOf<K> moves_;
  std::atomic<int> next_job_ = 0;
  std::mutex mutex_;
  std::vector<Ballot> ballots_ = std::vector<Ballot>(kSamples);
};

}  // namespace qiyuan
