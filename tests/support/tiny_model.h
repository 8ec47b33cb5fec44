#pragma once

#include <string>

namespace qiyuan::testing {

// A KataGo model file with weights drawn from a fixed seed. Version 8 has ordinary and pooling
// blocks with ReLU; version 15 nests them in bottlenecks, with Mish.
std::string TinyModel(int version, bool as_text = false);

// Writes that file for this process, and returns its path.
std::string TinyModelPath(int version);

}  // namespace qiyuan::testing
