#pragma once

#include <algorithm>
#include <cstring>
#include <optional>
#include <span>
#include <vector>

#include "search/mcts/network/knowledge.h"
#include "search/task.h"

namespace qiyuan {

// One thread's view of positions. The tree holds only moves, so it plays them from the root.
template <HasNetwork K>
class Looker {
 public:
  using Move = MoveOf<K>;
  using Position = PositionOf<K>;

  Looker(const K& knowledge, const Position& root)
      : knowledge_(knowledge), evaluator_(knowledge.NewEvaluator(root)) {}

  void Start(const Task<Position>& task, int thread) {
    history_.assign(task.history.begin(), task.history.end());
    path_ = task.path;
    plies_ = 0;
    rng_ = Rng(task.seed + thread);
    by_agreement_ = task.forecast.ends_by_agreement;
  }

  void MoveTo(std::span<const Move> line) {
    for (; plies_ > 0; --plies_) {
      history_.pop_back();
      path_.Pop();
    }
    for (const Move move : line) {
      history_.push_back(position());
      history_.back().Play(move);
      path_.Push(position());
    }
    plies_ = line.size();
    moves_.Clear();
    GenerateAllowedMoves(position(), path_, moves_);
  }

  // The evaluation, if it takes no network.
  std::optional<Evaluation<Move>> Ending() {
    const Outcome verdict = path_.Verdict(position(), Judge::kSearch);
    bool is_settled = position().Result().finished;
    if constexpr (HasProbe<K>) is_settled |= knowledge_.Probe(history_.back()).has_value();
    if (!verdict.finished && (by_agreement_ || !is_settled)) return std::nullopt;
    Evaluation<Move> evaluation = K::FinalOutlook(position());
    if (verdict.finished)
      evaluation.outlook = {verdict.IsDraw()                     ? 0.5F
                            : verdict.WonBy(position().ToMove()) ? 1.0F
                                                                 : 0.0F};
    return evaluation;
  }

  // It leaves out the history, which changes little but the moves that are allowed.
  HashKey CacheKey() const {
    HashKey key = position().Key() + by_agreement_;
    for (const Move move : moves_) {
      std::uint64_t bits = 0;
      std::memcpy(&bits, &move, sizeof move);
      key += Mix(bits + 1);
    }
    return key;
  }

  int BatchSize() const { return evaluator_.BatchSize(); }
  void Request() { Request(rng_.Below(K::kSymmetries), /*is_root=*/false); }
  std::vector<Evaluation<Move>> EvaluateRequests() { return evaluator_.EvaluateRequests(); }

  // The mean over so many symmetries.
  Evaluation<Move> EvaluateRoot(int symmetries) {
    MoveTo({});
    const int first = rng_.Below(K::kSymmetries);
    for (int look = 0; look < symmetries; ++look)
      Request((first + 5 * look) % K::kSymmetries, true);
    std::vector<Evaluation<Move>> looks = EvaluateRequests();
    Evaluation<Move> mean = looks.front();
    mean.outlook = {};
    for (const Evaluation<Move>& look : looks) mean.outlook.Add(look.outlook, 1.0F / symmetries);
    for (Prior<Move>& prior : mean.policy) {
      prior.share = 0;
      for (const Evaluation<Move>& look : looks)
        prior.share +=
            std::ranges::find(look.policy, prior.move, &Prior<Move>::move)->share / symmetries;
    }
    std::ranges::stable_sort(mean.policy, std::greater(), &Prior<Move>::share);
    return mean;
  }

 private:
  const Position& position() const { return history_.back(); }

  void Request(int symmetry, bool is_root) {
    evaluator_.Request({history_, moves_, by_agreement_, is_root, symmetry});
  }

  K knowledge_;
  typename K::Evaluator evaluator_;
  std::vector<Position> history_;
  Path<Position> path_;
  std::size_t plies_ = 0;  // Of those, the ones after the root.
  typename Position::MoveList moves_;
  Rng rng_{0};
  bool by_agreement_ = false;
};

}  // namespace qiyuan
