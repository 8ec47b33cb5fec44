#pragma once

#include "eval/learn/network_weights.h"

namespace qiyuan::train {

// What the quantised network can hold.
inline constexpr float kLargestNetworkWeight =
    float{NetworkWeights::kLargestWeight} / NetworkWeights::kWeightOne;

// One step of the fit, for all parts of the model.
struct Step {
  // The pull of a normal prior of that deviation, over so many epochs' worth of batches.
  static float Pull(double epochs, double spread) {
    return static_cast<float>(epochs / (spread * spread));
  }

  float pace;    // Its size, as a share of the full one.
  double share;  // Its batch's, of an epoch.
  double done;   // Epochs, with this batch.
};

}  // namespace qiyuan::train
