#pragma once

#include <algorithm>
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

// One thread's iterative deepening of a position that is open, but for chance moves. Threads help
// one another only through the table (lazy SMP); the first also reports, and decides when to stop.
template <Knowledge K>
class IterativeDeepening {
 public:
  using Move = MoveOf<K>;

  IterativeDeepening(const Task<PositionOf<K>>& task, AlphaBetaWorker<K>& worker,
                     const TranspositionTable& table)
      : task_(task), worker_(worker), table_(table) {
    PrepareSearch(worker.knowledge(), task.known);
    Rng rng(task.seed);
    worker.SetRoot(Determinize<PositionOf<K>>(task.known, rng), task.path, task.limiter);
    ListRootMoves();
  }

  void Run(int thread) {
    const int last_depth = task_.LastDepth();
    for (int depth = 1; depth <= last_depth; ++depth) {
      // Half of the helpers stay a ply ahead, so that threads do not all search alike.
      const int own_depth = std::min(depth + thread % 2, last_depth);
      const Line<Move> before = roots_.front();
      if (depth > 1) OrderLaterMoves(own_depth);
      for (int line = 0; line < lines_ && !worker_.stopped(); ++line)
        AspirationSearch(line, own_depth);
      if (worker_.stopped()) break;
      std::stable_sort(roots_.begin(), roots_.begin() + lines_,
                       [](const auto& one, const auto& other) { return one.score > other.score; });
      depth_ = own_depth;
      worker_.RewardRootMove(roots_.front().moves[0], depth_);
      worker_.FlushNodes();
      if (thread > 0) continue;
      if (task_.on_progress) task_.on_progress(result());
      if (IsEnough(before)) break;
    }
    worker_.FlushNodes();
  }

  SearchResult<Move> result() const {
    SearchResult<Move> result{{roots_.begin(), roots_.begin() + lines_},
                              depth_,
                              std::max(depth_, worker_.selective_depth()),
                              table_.Permille()};
    for (Line<Move>& line : result.lines) {
      line.score = Unproved(line.score, coverage_);
      line.win_rate = WinRate(line.score, K::kTuning.win_scale);
    }
    return result;
  }

 private:
  void ListRootMoves() {
    K& knowledge = worker_.knowledge();
    MoveListOf<K> moves;
    coverage_ = GenerateRootMoves(knowledge, worker_.state(), task_.moves, task_.lines, moves);
    SortByOrder(knowledge, worker_.state(), moves);
    for (const Move move : moves) roots_.push_back({{move}});
    lines_ = std::min(task_.lines, moves.size());
  }

  // Moves that have never been best follow the histories, as at any other node.
  void OrderLaterMoves(int depth) {
    MoveListOf<K> order;
    worker_.OrderRootMoves(depth, order);
    auto next = std::stable_partition(roots_.begin() + lines_, roots_.end(),
                                      [](const auto& root) { return root.moves.size() > 1; });
    for (const Move move : order) {
      const auto root =
          std::find_if(next, roots_.end(), [&](const auto& one) { return one.moves[0] == move; });
      if (root != roots_.end()) std::iter_swap(next++, root);
    }
  }

  // Finds line number `line`, in a narrow window around its last score that widens as needed.
  void AspirationSearch(int line, int depth) {
    constexpr int kFirstNarrowDepth = 4;
    const Tuning::AlphaBeta& tuning = worker_.tuning();
    const Score guess = roots_[line].score;
    const bool narrow =
        tuning.aspiration_window > 0 && depth >= kFirstNarrowDepth && !IsDecisive(guess);
    // A large lead swings more.
    Score width = tuning.aspiration_window + std::abs(guess) / 16;
    Score alpha = narrow ? guess - width : -kInfinity;
    Score beta = narrow ? guess + width : kInfinity;
    int reduction = 0;
    while (true) {
      const Score score = SearchRoot(line, alpha, beta, std::max(depth - reduction, 1));
      if (worker_.stopped() || (score > alpha && score < beta)) return;
      width = std::min(static_cast<Score>(width * tuning.aspiration_growth) + 1, kInfinity);
      const bool keeps_rising = score >= beta && !IsDecisive(score);
      reduction = keeps_rising ? std::min(reduction + 1, tuning.aspiration_reduction) : 0;
      if (score <= alpha) {
        if (beta < kInfinity) beta = (alpha + beta + 1) / 2;
        alpha = IsDecisive(score) ? -kInfinity : std::max(score - width, -kInfinity);
      } else {
        beta = IsDecisive(score) ? kInfinity : std::min(score + width, kInfinity);
      }
    }
  }

  // Brings the best of the moves from `line` on to that place. A move gets there as soon as it is
  // known to be better, so a search that is stopped halfway is not wasted.
  Score SearchRoot(int line, Score alpha, Score beta, int depth) {
    Score best = -kInfinity;
    for (auto root = roots_.begin() + line; root != roots_.end() && best < beta; ++root) {
      const int rank = static_cast<int>(root - roots_.begin()) - line + 1;
      const std::uint64_t nodes_before = worker_.nodes();
      const Score score = worker_.SearchRootMove(root->moves[0], rank, alpha, beta, depth);
      (rank == 1 ? nodes_on_best_ : nodes_on_others_) += worker_.nodes() - nodes_before;
      if (worker_.stopped()) break;
      best = std::max(best, score);
      if (score <= alpha) continue;
      alpha = score;
      root->score = score;
      root->bound = score >= beta ? Bound::kLower : Bound::kExact;
      const auto rest = worker_.Continuation();
      root->moves.resize(1);
      root->moves.insert(root->moves.end(), rest.begin(), rest.end());
      std::rotate(roots_.begin() + line, root, root + 1);
    }
    return best;
  }

  // Spends less than the target on a move that stays best and whose rivals are quickly refuted, and
  // more when the score falls.
  bool IsEnough(const Line<Move>& before) {
    const Line<Move>& best = roots_.front();
    stable_depths_ = best.moves[0] == before.moves[0] ? stable_depths_ + 1 : 0;
    if (!task_.limiter.OnTheClock() && task_.limiter.node_limit() == kUnlimitedNodes) return false;
    if (roots_.size() == 1 && task_.limiter.OnTheClock()) return true;
    if (lines_ == 1 && IsProved(best.score) && depth_ > Distance(best.score) + 2) return true;

    const double doubt = 1.3 - 0.1 * std::min(stable_depths_, 6);
    const double fall =
        std::clamp(3.0 * (before.score - best.score) / K::kTuning.win_scale, 0., .7);
    const double rivalry = 0.7 + 1.2 * static_cast<double>(nodes_on_others_) /
                                     static_cast<double>(nodes_on_best_ + nodes_on_others_ + 1);
    // The next depth takes about half as long as all before it.
    constexpr double kLastStart = 0.8;
    return task_.limiter.TargetUsed() > kLastStart * doubt * rivalry * (1 + fall);
  }

  const Task<PositionOf<K>>& task_;
  AlphaBetaWorker<K>& worker_;
  const TranspositionTable& table_;
  std::vector<Line<Move>> roots_;
  Coverage coverage_ = Coverage::kComplete;
  int lines_ = 1;
  int depth_ = 0;
  int stable_depths_ = 0;
  std::uint64_t nodes_on_best_ = 0;
  std::uint64_t nodes_on_others_ = 0;
};

}  // namespace qiyuan
