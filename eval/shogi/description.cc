#include "eval/shogi/description.h"

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "eval/shogi/evaluate.h"
#include "eval/shogi/features.h"
#include "eval/shogi/kings_view.h"
#include "eval/shogi/policy.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {
namespace {

constexpr int kUsualTerms = 250;
constexpr int kUsualMoveTerms = 16;

// A tally that notes each of a state's weights by its place in the table.
struct TermTally {
  void Add(const Weight& weight, int count) const {
    const auto index = static_cast<int>(&weight - reinterpret_cast<const Weight*>(&weights));
    if (count != 0) terms.emplace_back(index, sign * count);
  }

  const Weights& weights;
  int sign;
  std::vector<Term>& terms;
};

// Many of the two sides' terms cancel, and what is left is all that training has to hold.
std::vector<Term> Merged(const std::vector<Term>& terms) {
  std::array<std::int16_t, kTerms> counts = {};
  for (const Term term : terms) counts[term.index()] += term.count();
  std::vector<Term> merged;
  merged.reserve(terms.size());
  for (const Term term : terms) {
    if (const int count = std::exchange(counts[term.index()], 0); count != 0) {
      merged.emplace_back(term.index(), count);
    }
  }
  return merged;
}

}  // namespace

FeatureVector DescribeState(const State& state) {
  const State plain(state, kPlainWeights);
  const HandEvaluation by_hand = EvaluateByHand(plain);
  FeatureVector description = {.base = by_hand.lead};
  description.terms.reserve(kUsualTerms);
  for (const Color color : {kBlack, kWhite}) {
    const bool moves = color == plain.mover();
    TermTally tally = {kPlainWeights, moves ? 1 : -1, description.terms};
    Sum danger;
    plain.placement(color).DescribeAll(kPlainWeights, plain, tally);
    Features(plain, color, tally, danger).DescribeAll();

    const InputChanges inputs = KingsView().Show(plain, color, danger.total, true);
    description.inputs[!moves].assign(inputs.on.begin(), inputs.on.end());
    description.kings[!moves] = KingsView::BucketOf(plain, color);
  }
  description.terms = Merged(description.terms);
  return description;
}

FeatureVector DescribePromise(const State& state, Move move) {
  FeatureVector description;
  description.terms.reserve(kUsualMoveTerms);
  TermTally tally = {state.weights(), 1, description.terms};
  DescribeQuietMove(state, move, tally);
  for (const Term term : description.terms) {
    description.base +=
        reinterpret_cast<const Weight*>(&kPlainWeights)[term.index()] * term.count();
  }
  return description;
}

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
