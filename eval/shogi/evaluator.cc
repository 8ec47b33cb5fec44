#include "eval/shogi/evaluator.h"

#include <algorithm>

#include "eval/shogi/evaluate.h"
#include "rules/text.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {

const Recipe& Evaluator::TrainingRecipe() {
  static const Recipe recipe = {
      .name = "shogi",
      .shape = {.inputs = kInputs, .width = 64, .buckets = 1},
      .scale = kWinScale,
      .symmetries = 2,
      .self_play = {.nodes = 2000, .stray_rate = 0.02, .most_plies = 256},
  };
  return recipe;
}

Description Evaluator::Describe(const State& state, int symmetry) {
  Setup setup = state.setup();
  for (Square square = 0; square < kSquares && symmetry != 0; ++square) {
    setup.board[square] = state.At(SquareAt(kFiles - 1 - FileOf(square), RankOf(square)));
  }
  const Position image(setup, state.impasse_rule());
  Description description = {.base = shogi::Evaluate(state)};
  for (const Color viewer : {kBlack, kWhite}) {
    const InputChanges inputs = Viewpoint().Show(image, viewer, false);
    description.inputs[viewer != state.mover()].assign(inputs.on.begin(), inputs.on.end());
  }
  return description;
}

void Evaluator::UseWeights(const std::shared_ptr<const qiyuan::Weights>& weights) {
  network_ = Network(weights, TrainingRecipe());
  seen_ = {};
}

absl::Status Evaluator::ImportNetwork(absl::string_view bytes) {
  imported_.reset();
  if (bytes.empty()) return absl::OkStatus();
  QIYUAN_ASSIGN_OR_RETURN(imported_, StandardNetwork::Parse(bytes));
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
  if (network_.empty()) return shogi::Evaluate(state);
  for (const Color viewer : {kBlack, kWhite}) {
    network_.Apply(viewer, seen_[viewer].Show(state, viewer, false));
  }
  return shogi::Evaluate(state) + network_.Value(state.mover(), 0);
}

std::optional<std::string> Evaluator::Opinion(const Position& position, const std::string& question,
                                              Rng& /*rng*/) {
  if (question != "evaluation") return std::nullopt;
  return absl::StrCat(imported_ ? imported_->Output(position) / divisor_
                                : Evaluate(State(position)));
}

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
