// The networks that shogi players already own: HalfKP and K-P, in YaneuraOu's nn.bin.

#pragma once

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "eval/shogi/dense_layer.h"
#include "search/memory.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {

// As in "HalfKP 256x2-32-32".
struct StandardShape {
  static constexpr int kWidthStep = 128;
  static constexpr int kWidest = 2048;
  static constexpr int kWidestLayer = 96;

  bool by_king;  // HalfKP, and not K-P.
  int width;     // Of one side's view.
  int first;
  int second;
};

struct StandardFile {
  using Rows = std::vector<std::int16_t, HugePageAllocator<std::int16_t>>;

  static absl::StatusOr<StandardFile> Parse(absl::string_view bytes);

  StandardShape shape;
  std::vector<std::int16_t> biases;
  Rows rows;
  DenseLayer first;
  DenseLayer second;
  std::uint32_t output_bias;
  std::vector<std::int8_t> outputs;
};

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
