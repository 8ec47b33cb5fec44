// A residual network over a square board, in the shape of KataGo's. Every convolution but the
// first comes after a normalisation and an activation.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace qiyuan::resnet {

inline constexpr int kInputPlanes = 22;
inline constexpr int kGlobalInputs = 19;

// Channels are padded with zeroes to a whole number of the widest vectors.
inline constexpr int kChannelStep = 16;
constexpr int Padded(int channels) {
  return (channels + kChannelStep - 1) / kChannelStep * kChannelStep;
}

enum class Activation { kIdentity, kRelu, kMish, kSilu };

// activation(scale * x + bias), for each channel.
struct Norm {
  int channels = 0;
  std::vector<float> scale = {};
  std::vector<float> bias = {};
  Activation activation = Activation::kIdentity;
};

// With a width of 1 it also serves as a matrix.
struct Convolution {
  // The padded outputs that one input gives. Taps go row by row.
  const float* Row(int tap, int input) const {
    return &weights[(static_cast<std::size_t>(tap) * inputs + input) * Padded(outputs)];
  }

  int width = 1;
  int inputs = 0;
  int outputs = 0;
  std::vector<float> weights = {};
};

// A norm, and then one of the model's convolutions.
struct Layer {
  Norm norm;
  int convolution = 0;
};

// A matrix, and then a norm.
struct Dense {
  Convolution matrix;
  Norm norm;
};

// Global pooling: the channels from `offset` on are pooled into a bias for those before it.
struct Pooling {
  int offset = 0;
  Norm norm;
  Convolution to_bias;
};

// Adds last(first(x)) to x. A nested bottleneck has further blocks between the two.
struct Block {
  Layer first;
  std::optional<Pooling> pooling;
  std::vector<Block> inner;
  Layer last;
};

struct Model {
  // Reads a model file of KataGo's, as text or binary, compressed or not.
  static absl::StatusOr<Model> Parse(absl::string_view bytes);

  std::string name;
  int version = 0;
  // What the outputs are multiplied by.
  float mean_scale = 20;
  float stdev_scale = 20;
  float lead_scale = 20;
  float time_scale = 40;
  float value_error_scale = 0.25F;
  float score_error_scale = 30;
  // Its inputs judge life as if suicide were allowed, whatever the rules.
  bool assumes_suicide = false;

  std::vector<Convolution> convolutions;
  Convolution stem;
  Convolution global_stem;
  std::vector<Block> blocks;

  // Its outputs are the policy's channels, those pooled for it, and the value's.
  Layer heads;
  Pooling policy_pooling;
  Layer policy;
  std::vector<Dense> pass;
  int value_offset = 0;
  Layer ownership;  // Its norm also comes before the value's pooling.
  Dense value_hidden;
  Dense outcome;
  Dense score;
};

}  // namespace qiyuan::resnet
