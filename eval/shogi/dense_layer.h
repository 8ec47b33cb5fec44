#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace qiyuan::inline QIYUAN_ISA::shogi {

inline constexpr int kLargestActivation = 127;

// A hidden layer of the standard networks, with 8-bit inputs and weights.
class DenseLayer {
 public:
  static constexpr int kInputStep = 32;

  // `weights` are by output and then by input. There are 8 or 16 outputs or a multiple of 32, and a
  // multiple of kInputStep inputs.
  DenseLayer(std::span<const std::int32_t> biases, std::span<const std::int8_t> weights);

  void Propagate(const std::uint8_t* inputs, std::uint8_t* outputs) const;

 private:
  // Inputs are taken four at a time, and many such groups are all zero.
  static constexpr int kGroup = 4;
  // So many outputs are summed in one pass over the inputs.
  static constexpr int kWidestTile = 32;

  // The weights of one group of inputs for eight outputs, by output.
  struct alignas(32) Block {
    static constexpr int kOutputs = 8;

    std::int8_t weights[kOutputs][kGroup];
  };

  template <int kOutputs>
  class Tile;

  int groups_;
  bool has_vnni_ = false;
  std::vector<std::int32_t> biases_;
  std::vector<Block> blocks_;  // By tile, by group, and then by output.
};

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
