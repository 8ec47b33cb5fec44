#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>

#ifdef __AVX2__
#include <hwy/targets.h>
#include <immintrin.h>
#endif

namespace qiyuan::inline QIYUAN_ISA::shogi {

inline constexpr int kLargestActivation = 127;

// A hidden layer of the standard networks. Highway has no 8-bit multiply-add, hence the intrinsics.
template <int kWidth>
class DenseLayer {
 public:
  static constexpr int kOutputs = 32;
  using Inputs = std::array<std::uint8_t, kWidth>;
  using Outputs = std::array<std::uint8_t, kOutputs>;

  // `weights` are by output and then by input.
  void Set(std::span<const std::int32_t> biases, std::span<const std::int8_t> weights) {
    std::ranges::copy(biases, biases_.begin());
    for (int output = 0; output < kOutputs; ++output) {
      for (int input = 0; input < kWidth; ++input) {
        weights_[input / kGroup][output * kGroup + input % kGroup] =
            weights[output * kWidth + input];
      }
    }
  }

  Outputs Propagate(const Inputs& inputs) const {
    constexpr int kShift = 6;
    const Sums sums = Sum(inputs);
    Outputs outputs;
    for (int output = 0; output < kOutputs; ++output) {
      outputs[output] = std::clamp(sums[output] >> kShift, 0, kLargestActivation);
    }
    return outputs;
  }

 private:
  // Inputs are taken four at a time, and most such groups are all zero.
  static constexpr int kGroup = 4;
  using Sums = std::array<std::int32_t, kOutputs>;

  Sums Sum(const Inputs& inputs) const;

#ifdef __AVX2__
  static constexpr int kGroupsAtOnce = std::min(kWidth / kGroup, 64);

  // A bit for each group from `first` on that is not all zero.
  static std::uint64_t LiveGroups(const Inputs& inputs, int first);
  static std::int32_t GroupOf(const Inputs& inputs, int group) {
    std::int32_t four = 0;
    std::memcpy(&four, &inputs[group * kGroup], sizeof four);
    return four;
  }
  [[gnu::target("avx512f,avx512vnni")]] Sums SumByVnni(const Inputs& inputs) const;

  // Highway is asked too, so that limiting its targets limits this.
  bool has_vnni_ =
      (hwy::SupportedTargets() & HWY_AVX3) != 0 && __builtin_cpu_supports("avx512vnni") != 0;
#endif

  alignas(64) Sums biases_;
  alignas(64) std::array<std::array<std::int8_t, kOutputs * kGroup>, kWidth / kGroup> weights_;
};

#ifdef __AVX2__

template <int kWidth>
std::uint64_t DenseLayer<kWidth>::LiveGroups(const Inputs& inputs, int first) {
  std::uint64_t live = 0;
  for (int group = 0; group < kGroupsAtOnce; group += 8) {
    const __m256i eight =
        _mm256_loadu_si256(reinterpret_cast<const __m256i*>(&inputs[(first + group) * kGroup]));
    const __m256i positive = _mm256_cmpgt_epi32(eight, _mm256_setzero_si256());
    live |= static_cast<std::uint64_t>(_mm256_movemask_ps(_mm256_castsi256_ps(positive))) << group;
  }
  return live;
}

template <int kWidth>
auto DenseLayer<kWidth>::Sum(const Inputs& inputs) const -> Sums {
  if (has_vnni_) return SumByVnni(inputs);
  constexpr int kVectors = sizeof(Sums) / sizeof(__m256i);
  const auto load = [](const void* array, int vector) {
    return _mm256_loadu_si256(static_cast<const __m256i*>(array) + vector);
  };
  __m256i sums[kVectors];
  for (int vector = 0; vector < kVectors; ++vector) sums[vector] = load(biases_.data(), vector);
  for (int first = 0; first < kWidth / kGroup; first += kGroupsAtOnce) {
    for (std::uint64_t live = LiveGroups(inputs, first); live != 0; live &= live - 1) {
      const int group = first + std::countr_zero(live);
      const __m256i fours = _mm256_set1_epi32(GroupOf(inputs, group));
      for (int vector = 0; vector < kVectors; ++vector) {
        const __m256i pairs = _mm256_maddubs_epi16(fours, load(weights_[group].data(), vector));
        sums[vector] =
            _mm256_add_epi32(sums[vector], _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
      }
    }
  }
  return std::bit_cast<Sums>(sums);
}

template <int kWidth>
auto DenseLayer<kWidth>::SumByVnni(const Inputs& inputs) const -> Sums {
  constexpr int kVectors = sizeof(Sums) / sizeof(__m512i);
  __m512i sums[kVectors];
  std::memcpy(sums, biases_.data(), sizeof sums);
  for (int first = 0; first < kWidth / kGroup; first += kGroupsAtOnce) {
    for (std::uint64_t live = LiveGroups(inputs, first); live != 0; live &= live - 1) {
      const int group = first + std::countr_zero(live);
      const __m512i fours = _mm512_set1_epi32(GroupOf(inputs, group));
      for (int vector = 0; vector < kVectors; ++vector) {
        const __m512i weights = _mm512_loadu_si512(&weights_[group][vector * sizeof(__m512i)]);
        // Adding apart from multiplying lets the next group start at once.
        sums[vector] = _mm512_add_epi32(
            sums[vector], _mm512_dpbusd_epi32(_mm512_setzero_si512(), fours, weights));
      }
    }
  }
  return std::bit_cast<Sums>(sums);
}

#else

// Unsigned, so that the sums of a senseless file wrap round as they do in vectors.
template <int kWidth>
auto DenseLayer<kWidth>::Sum(const Inputs& inputs) const -> Sums {
  auto sums = std::bit_cast<std::array<std::uint32_t, kOutputs>>(biases_);
  for (int input = 0; input < kWidth; ++input) {
    for (int output = 0; output < kOutputs && inputs[input] != 0; ++output) {
      sums[output] += inputs[input] * weights_[input / kGroup][output * kGroup + input % kGroup];
    }
  }
  return std::bit_cast<Sums>(sums);
}

#endif

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
