#include "eval/learn/network_weights.h"

#include "absl/strings/str_split.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan {

absl::Status NetworkWeights::Check(const NetworkShape& shape, const ModelShape& game) {
  constexpr int kStep = NetworkShape::kWidthStep;
  if (shape == NetworkShape()) return absl::OkStatus();
  if (game.inputs == 0) return BadInput("this game has no network");
  if (shape.width < kStep || shape.width > NetworkShape::kWidest || shape.width % kStep != 0) {
    return BadInput("the width must be a multiple of ", kStep, ", up to ", NetworkShape::kWidest);
  }
  const auto is_allowed = [](int units) {
    return units == 8 || units == 16 ||
           (units >= kStep && units <= NetworkShape::kWidestLayer && units % kStep == 0);
  };
  if (shape.layers.size() > NetworkShape::kMostLayers ||
      !std::ranges::all_of(shape.layers, is_allowed)) {
    return BadInput("there may be ", NetworkShape::kMostLayers,
                    " dense layers, each of 8, 16 or a multiple of ", kStep, " units, up to ",
                    NetworkShape::kWidestLayer);
  }
  if (shape.by_king && game.king_buckets == 0) return BadInput("this game has no king buckets");
  if (shape.by_point) {
    if (game.point_groups == 0) return BadInput("this game has no network by point");
    if (shape.has_policy && !shape.layers.empty()) return absl::OkStatus();
    return BadInput("a network by point needs dense layers and a policy head");
  }
  if (shape.has_policy && game.move_outputs == 0) return BadInput("this game has no policy head");
  return absl::OkStatus();
}

NetworkWeights NetworkWeights::Zeroes(const NetworkShape& shape, const ModelShape& game) {
  const std::size_t width = shape.width;
  NetworkWeights weights = {.shape = shape, .inputs = game.inputs};
  weights.rows.resize((shape.by_king ? game.king_buckets : 1) * width * game.inputs);
  weights.biases.resize(width);
  if (shape.by_point) weights.point_rows.resize(game.point_inputs() * width);
  weights.outputs.resize(game.views * width * game.buckets);
  int below = game.views * shape.width;
  for (const int units : shape.layers) {
    weights.layers.emplace_back(below, units);
    below = units;
  }
  if (!shape.layers.empty()) weights.value = OutputLayer(below, game.buckets);
  if (shape.has_policy) {
    weights.policy = shape.by_point ? OutputLayer(below, 2 * shape.width)
                                    : OutputLayer(shape.width, game.move_outputs);
  }
  return weights;
}

absl::StatusOr<std::vector<int>> ParseLayers(absl::string_view text) {
  std::vector<int> layers;
  for (const absl::string_view word : absl::StrSplit(text, ',', absl::SkipEmpty())) {
    QIYUAN_ASSIGN_OR_RETURN(const int units,
                            ParseInt(word, "a dense layer's size", 1, NetworkShape::kWidestLayer));
    layers.push_back(units);
  }
  return layers;
}

}  // namespace qiyuan
