#include "eval/shogi/evaluator.h"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <utility>

#include "eval/shogi/evaluate.h"
#include "rules/common/status.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {

const TrainingSettings& Evaluator::DefaultTraining() {
  static const TrainingSettings training = {
      .name = "shogi",
      .shape = {.terms = kTerms, .inputs = KingsView::kInputs, .width = 64, .buckets = 1},
      .earlier_shapes = {{.inputs = kStandardInputs, .buckets = 1}},
      .move_unit = static_cast<int>(kPolicyScale),
      .scale = kWinScale,
      .self_play = {.nodes = 600, .stray_rate = 0.02, .most_plies = 256},
      .fitting = {.epochs = 4, .step = 2, .spread = 20, .rivals = 16, .move_share = 0.3},
  };
  return training;
}

void Evaluator::UseWeights(const std::shared_ptr<const qiyuan::Weights>& learned) {
  auto numbers = std::bit_cast<std::array<Weight, kTerms>>(kPlainWeights);
  std::ranges::transform(numbers, learned->table, numbers.begin(), std::plus());
  weights_ = std::make_shared<const Weights>(std::bit_cast<Weights>(numbers));
  network_.reset();
  // The first layout had no mirror.
  if (learned->width > 0)
    network_.emplace(Network(learned, DefaultTraining()), learned->layout > 1);
}

absl::Status Evaluator::ImportNetwork(absl::string_view bytes) {
  imported_.reset();
  if (bytes.empty()) return absl::OkStatus();
  QIYUAN_ASSIGN_OR_RETURN(StandardFile file, StandardFile::Parse(bytes));
  imported_.emplace(std::move(file));
  return absl::OkStatus();
}

Score Evaluator::Evaluate(const State& state) {
  constexpr std::int64_t kImportedPawn = 90;
  const std::int64_t value =
      imported_ ? std::int64_t{imported_->Output(state) / divisor_} * 100 / kImportedPawn
                : OwnValue(state);
  return static_cast<Score>(std::clamp<std::int64_t>(value, -kMaxEvaluation, kMaxEvaluation));
}

Score Evaluator::OwnValue(const State& state) {
  const HandEvaluation by_hand = EvaluateByHand(state);
  return by_hand.lead + (network_ ? network_->Value(state, by_hand) : 0);
}

std::optional<std::string> Evaluator::Opinion(const Position& position, const std::string& question,
                                              Rng& /*rng*/) {
  if (question != "evaluation") return std::nullopt;
  return absl::StrCat(imported_ ? imported_->Output(position) / divisor_
                                : Evaluate(MakeState(position)));
}

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
