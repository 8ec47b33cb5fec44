#include "eval/shogi/evaluate.h"

#include <algorithm>
#include <array>

#include "eval/shogi/features.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {
namespace {

class Scorer {
 public:
  void Add(Weight weight, int count) { sum_ += weight * count; }
  void AddDanger(const Danger& weights, int count) {
    for (int i = 0; i < kDangerSums; ++i) dangers_[i] += weights[i] * count;
  }

  Score Total() const {
    int squares = 0;
    for (const int danger : dangers_) squares += std::max(danger, 0) * danger;
    return sum_ - squares / kDangerScale;
  }

 private:
  Score sum_ = 0;
  std::array<Weight, kDangerSums> dangers_ = {};
};

[[gnu::flatten]] Score ValueOfSide(const State& state, Color color) {
  Scorer scorer;
  Features(state, color, scorer).DescribeAll();
  return state.placed_value(color) + scorer.Total();
}

}  // namespace

Score Evaluate(const State& state) {
  const Score lead = ValueOfSide(state, state.mover()) - ValueOfSide(state, Other(state.mover()));
  return std::clamp(lead, -kMaxEvaluation, kMaxEvaluation);
}

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
