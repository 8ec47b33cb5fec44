#pragma once

#include <array>

#include "eval/shogi/control.h"
#include "eval/shogi/placement.h"
#include "rules/shogi/position.h"
#include "search/score.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {

// A position with what evaluation and search want to know of it kept up to date.
class State : public Position {
 public:
  // The weights outlive this.
  explicit State(const Position& position, const Weights& weights = kPlainWeights);

  // No declarations: search values them without playing them.
  void Play(Move move);

  const Weights& weights() const { return *weights_; }
  const Control& control(Color color) const { return control_[color]; }
  const Placement& placement(Color color) const { return placement_[color]; }
  // The sum of what that placement describes.
  Score placed_value(Color color) const {
    if (!is_summed_) SumPlacement();
    return placed_value_[color];
  }
  // Where the latest move landed; kNowhere before the first.
  Square last_square() const { return last_square_; }

 private:
  void SumPlacement() const;
  void UpdatePlacement(Move move);

  std::array<Control, 2> control_;
  std::array<Placement, 2> placement_;
  // Summed when first asked for after a king's move: a user's network and the prover never ask.
  mutable std::array<Score, 2> placed_value_ = {};
  mutable bool is_summed_ = false;
  Square last_square_ = kNowhere;
  const Weights* weights_;
};

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
