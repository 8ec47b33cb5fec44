#include "search/mcts/rollouts/race.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace qiyuan {

Race::Race(std::span<const float> logits, int wanted, const Tuning::Rollouts& tuning)
    : tuning_(tuning), wanted_(std::max(wanted, 2)) {
  // An actor that is sure of itself is not that much more often right.
  constexpr double kModestGap = 2;
  const float top = std::ranges::max(logits);
  for (int move = 0; move < std::ssize(logits); ++move) {
    const double gap = kModestGap * std::log1p((top - logits[move]) / kModestGap);
    runners_.push_back({move, -tuning.lean * gap, -tuning.head_start * gap, {}});
  }
  std::ranges::stable_sort(runners_, std::greater(), [&](auto& one) { return logits[one.move]; });
  runners_.resize(std::min<std::size_t>(logits.size(), std::max(tuning.moves, wanted)));
  for (Runner& runner : runners_) runner.squares.resize(logits.size());
}

std::vector<int> Race::Running() const {
  std::vector<int> moves(runners_.size());
  std::ranges::transform(runners_, moves.begin(), &Runner::move);
  return moves;
}

void Race::AddRound(std::span<const int> moves, std::span<const float> values) {
  for (Runner& runner : runners_) {
    const float own = values[std::ranges::find(moves, runner.move) - moves.begin()];
    runner.merit += own + runner.lean;
    for (std::size_t index = 0; index < moves.size(); ++index) {
      runner.squares[moves[index]] += (own - values[index]) * (own - values[index]);
    }
  }
  std::ranges::stable_sort(runners_, std::greater(), &Runner::merit);
  for (auto place = std::ssize(runners_) - 1; place >= wanted_; --place) {
    if (Deficit(runners_[place]) >= tuning_.confidence) runners_.erase(runners_.begin() + place);
  }
}

bool Race::IsDecided() const {
  constexpr double kMoreConfidence = 1.75;
  return runners_.size() == 1 ||
         (runners_.size() == 2 && Deficit(runners_[1]) > kMoreConfidence * tuning_.confidence);
}

double Race::Deficit(const Runner& runner) const {
  const Runner& leader = runners_.front();
  return (leader.merit - runner.merit) /
         std::sqrt(runner.squares[leader.move] + tuning_.noise * tuning_.noise);
}

}  // namespace qiyuan
