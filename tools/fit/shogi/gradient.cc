#include "tools/fit/shogi/gradient.h"

#include <algorithm>
#include <cmath>

#include "eval/shogi/features.h"
#include "eval/shogi/knowledge.h"
#include "eval/shogi/policy.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {
namespace {

// A tally that notes each weight by its place in a Vector.
template <int kCapacity>
class Terms {
 public:
  void Add(const Weight& weight, int count) {
    const int index = &weight - reinterpret_cast<const Weight*>(&kWeights);
    if (count != 0) terms_.Add({index, static_cast<float>(count)});
  }

  float Total(const Vector& weights) const {
    float total = 0;
    for (const Term term : terms_) total += weights[term.index] * term.count;
    return total;
  }
  void AddGradient(float factor, Vector& gradient) const {
    for (const Term term : terms_) gradient[term.index] += factor * term.count;
  }

 private:
  struct Term {
    int index;
    float count;
  };

  qiyuan::MoveList<Term, kCapacity> terms_;
};

// One side's part of the evaluation.
class SideValue {
 public:
  SideValue(const State& state, Color color, const Vector& weights) {
    state.placement(color).DescribeAll(state, terms_);
    Features(state, color, terms_, signs_).DescribeAll();
    danger_ = std::max(signs_.Total(weights), 0.0F);
    value_ = terms_.Total(weights) - danger_ * danger_ / kDangerScale;
  }

  float value() const { return value_; }
  void AddGradient(float factor, Vector& gradient) const {
    terms_.AddGradient(factor, gradient);
    signs_.AddGradient(-2 * factor * danger_ / kDangerScale, gradient);
  }

 private:
  Terms<512> terms_;
  Terms<512> signs_;
  float danger_;
  float value_;
};

}  // namespace

float LearnValue(const Sample& sample, const Vector& weights, Vector& gradient) {
  constexpr float kScale = Knowledge::kTuning.win_scale;
  const State state(sample.position);
  const SideValue ours(state, state.mover(), weights);
  const SideValue theirs(state, Other(state.mover()), weights);
  const float win_rate = 1 / (1 + std::exp((theirs.value() - ours.value()) / kScale));
  const float error = win_rate - sample.win_rate;
  ours.AddGradient(error / kScale, gradient);
  theirs.AddGradient(-error / kScale, gradient);
  return error * error;
}

float LearnPolicy(const Sample& sample, const Vector& weights, Vector& gradient) {
  const State state(sample.position);
  MoveList moves;
  GenerateQuietMoves(state, moves);
  const int played = std::ranges::find(moves, sample.move) - moves.begin();
  if (played == moves.size()) return 0;

  std::array<Terms<16>, MoveList::kCapacity> terms;
  std::array<float, MoveList::kCapacity> odds;
  float total = 0;
  for (int i = 0; i < moves.size(); ++i) {
    DescribeQuietMove(state, moves[i], terms[i]);
    total += odds[i] = std::exp(terms[i].Total(weights) / kPolicyScale);
  }
  for (int i = 0; i < moves.size(); ++i) {
    terms[i].AddGradient((odds[i] / total - (i == played ? 1 : 0)) / kPolicyScale, gradient);
  }
  return std::log(total / odds[played]);
}

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
