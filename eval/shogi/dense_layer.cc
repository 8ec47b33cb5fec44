// Highway has no 8-bit multiply-add, hence the intrinsics.

#include "eval/shogi/dense_layer.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

#ifdef __AVX2__
#include <hwy/targets.h>
#include <immintrin.h>
#endif

namespace qiyuan::inline QIYUAN_ISA::shogi {

// One pass over the inputs, for the outputs from `first` on.
template <int kOutputs>
class DenseLayer::Tile {
 public:
  Tile(const DenseLayer& layer, int first, const std::uint8_t* inputs)
      : layer_(layer),
        biases_(&layer.biases_[first]),
        blocks_(&layer.blocks_[first / Block::kOutputs * layer.groups_]),
        inputs_(inputs) {}

  void Propagate(std::uint8_t* outputs) const {
    constexpr int kShift = 6;
    const Sums sums = Sum();
    for (int output = 0; output < kOutputs; ++output) {
      outputs[output] = std::clamp(sums[output] >> kShift, 0, kLargestActivation);
    }
  }

 private:
  using Sums = std::array<std::int32_t, kOutputs>;
  static constexpr int kBlocks = kOutputs / Block::kOutputs;

#ifdef __AVX2__
  static constexpr int kGroupsAtOnce = 64;

  static __m256i Load(const void* bytes) {
    return _mm256_loadu_si256(static_cast<const __m256i*>(bytes));
  }
  std::int32_t Group(std::size_t group) const {
    std::int32_t four = 0;
    std::memcpy(&four, &inputs_[group * kGroup], sizeof four);
    return four;
  }

  // A bit for each group from `first` on that is not all zero.
  std::uint64_t LiveGroups(int first) const {
    const auto eight = [&](int group) -> std::uint64_t {
      const __m256i groups = Load(&inputs_[(first + group) * kGroup]);
      const __m256i live = _mm256_cmpgt_epi32(groups, _mm256_setzero_si256());
      return _mm256_movemask_ps(_mm256_castsi256_ps(live));
    };
    const int count = std::min(layer_.groups_ - first, kGroupsAtOnce);
    std::uint64_t live = 0;
    for (int group = 0; group < count; group += 8) live |= eight(group) << group;
    return live;
  }

  Sums Sum() const {
    if constexpr (sizeof(Sums) >= sizeof(__m512i)) {
      if (layer_.has_vnni_) return SumByVnni();
    }
    return SumByAvx2(std::make_index_sequence<kBlocks>());
  }

  // Unrolled by hand, since only so do the sums stay in registers.
  template <std::size_t... kEach>
  Sums SumByAvx2(std::index_sequence<kEach...> /*blocks*/) const {
    using Vector [[gnu::vector_size(32)]] = std::uint32_t;
    const auto products = [](__m256i fours, const Block& block) {
      const __m256i pairs = _mm256_maddubs_epi16(fours, Load(&block));
      return Vector(_mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
    };
    Vector sums[] = {Vector(Load(&biases_[kEach * Block::kOutputs]))...};
    for (int first = 0; first < layer_.groups_; first += kGroupsAtOnce) {
      for (std::uint64_t live = LiveGroups(first); live != 0; live &= live - 1) {
        const std::size_t group = first + _tzcnt_u64(live);
        const __m256i fours = _mm256_set1_epi32(Group(group));
        ((sums[kEach] += products(fours, blocks_[group * kBlocks + kEach])), ...);
      }
    }
    Sums result;
    (_mm256_storeu_si256(reinterpret_cast<__m256i*>(&result) + kEach, __m256i(sums[kEach])), ...);
    return result;
  }

  [[gnu::target("avx512f,avx512vnni")]] Sums SumByVnni() const {
    constexpr int kVectors = kBlocks / 2;
    __m512i sums[kVectors];
    std::memcpy(sums, biases_, sizeof sums);
    for (int first = 0; first < layer_.groups_; first += kGroupsAtOnce) {
      for (std::uint64_t live = LiveGroups(first); live != 0; live &= live - 1) {
        const int group = first + std::countr_zero(live);
        const __m512i fours = _mm512_set1_epi32(Group(group));
        for (int vector = 0; vector < kVectors; ++vector) {
          const __m512i weights = _mm512_loadu_si512(&blocks_[group * kBlocks + 2 * vector]);
          // Adding apart from multiplying lets the next group start at once.
          sums[vector] = _mm512_add_epi32(
              sums[vector], _mm512_dpbusd_epi32(_mm512_setzero_si512(), fours, weights));
        }
      }
    }
    return std::bit_cast<Sums>(sums);
  }
#else
  Sums Sum() const {
    // Unsigned, so that the sums of a senseless file wrap round as they do in vectors.
    std::array<std::uint32_t, kOutputs> sums;
    std::copy_n(biases_, kOutputs, sums.begin());
    for (int input = 0; input < layer_.groups_ * kGroup; ++input) {
      const Block* blocks = &blocks_[input / kGroup * kBlocks];
      for (int output = 0; output < kOutputs && inputs_[input] != 0; ++output) {
        const Block& block = blocks[output / Block::kOutputs];
        sums[output] += inputs_[input] * block.weights[output % Block::kOutputs][input % kGroup];
      }
    }
    return std::bit_cast<Sums>(sums);
  }
#endif

  const DenseLayer& layer_;
  const std::int32_t* biases_;
  const Block* blocks_;
  const std::uint8_t* inputs_;
};

DenseLayer::DenseLayer(std::span<const std::int32_t> biases, std::span<const std::int8_t> weights)
    : groups_(static_cast<int>(weights.size() / biases.size() / kGroup)),
      biases_(biases.begin(), biases.end()),
      blocks_(weights.size() / sizeof(Block)) {
  const int outputs = static_cast<int>(biases.size());
  const int tile = std::min(outputs, kWidestTile);
  for (int output = 0; output < outputs; ++output) {
    for (int group = 0; group < groups_; ++group) {
      const int place = (output / tile * groups_ + group) * tile + output % tile;
      std::copy_n(&weights[(output * groups_ + group) * kGroup], kGroup,
                  blocks_[place / Block::kOutputs].weights[place % Block::kOutputs]);
    }
  }
#ifdef __AVX2__
  // Highway is asked too, so that limiting its targets limits this.
  has_vnni_ =
      (hwy::SupportedTargets() & HWY_AVX3) != 0 && __builtin_cpu_supports("avx512vnni") != 0;
#endif
}

void DenseLayer::Propagate(const std::uint8_t* inputs, std::uint8_t* outputs) const {
  const int count = static_cast<int>(biases_.size());
  if (count == 8) {
    Tile<8>(*this, 0, inputs).Propagate(outputs);
  } else if (count == 16) {
    Tile<16>(*this, 0, inputs).Propagate(outputs);
  } else {
    for (int first = 0; first < count; first += kWidestTile) {
      Tile<kWidestTile>(*this, first, inputs).Propagate(outputs + first);
    }
  }
}

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
