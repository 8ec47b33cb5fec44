// The incrementally updated network. Each side's view of a position switches some inputs on, and
// the hidden layer is the sum of their rows.
//
// The sums follow the positions that are evaluated, not the moves that are played: a game compares
// the position with the one it evaluated last and reports the difference. Searches visit like
// positions in turn, so that is seldom more than two moves' worth, and it needs no stack, no undo
// and no work at nodes that are not evaluated.

#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "eval/learn/kernels.h"

namespace qiyuan {

// One view's hidden layer.
class Accumulator {
 public:
  // With every input off.
  explicit Accumulator(std::span<const std::int16_t> biases) : width_(biases.size()) {
    std::ranges::copy(biases, sums_.begin());
  }

  void Apply(const InputChanges& changes, const std::int16_t* rows) {
    UpdateSums({sums_.data(), width_}, rows, changes);
  }
  std::span<const std::int16_t> sums() const { return {sums_.data(), width_}; }

 private:
  alignas(64) std::array<std::int16_t, Weights::kWidest> sums_ = {};
  std::size_t width_;
};

// The weights of a network, which turn two views' hidden layers into a value.
class Network {
 public:
  Network(std::shared_ptr<const Weights> weights, const TrainingSettings& training)
      : weights_(std::move(weights)), scale_(static_cast<int>(training.scale)) {}

  bool empty() const { return weights_->width == 0; }

  Accumulator NewView() const {
    return Accumulator(std::span(weights_->rows).last(weights_->width));
  }
  void Apply(const InputChanges& changes, Accumulator& view) const {
    view.Apply(changes, weights_->rows.data());
  }

  Score Value(const Accumulator& mover, const Accumulator& waiter, int bucket) const {
    constexpr int kOne = Weights::kHiddenOne * Weights::kHiddenOne * Weights::kOutputOne;
    const std::int16_t* outputs = &weights_->outputs[2 * bucket * weights_->width];
    const std::int64_t sum = std::int64_t{WeighSums(mover.sums(), outputs)} +
                             WeighSums(waiter.sums(), outputs + weights_->width);
    return static_cast<Score>(sum * scale_ / kOne);
  }

 private:
  std::shared_ptr<const Weights> weights_;
  int scale_;
};

// A bit for each of sixteen bytes that differs.
inline std::uint64_t DifferingBytes(const void* one, const void* other) {
#ifdef __SSE2__
  const auto load = [](const void* bytes) {
    return _mm_loadu_si128(static_cast<const __m128i*>(bytes));
  };
  return _mm_movemask_epi8(_mm_cmpeq_epi8(load(one), load(other))) ^ 0xFFFF;
#else
  std::uint64_t bits = 0;
  for (int byte = 0; byte < 16; ++byte) {
    bits |= (static_cast<const char*>(one)[byte] != static_cast<const char*>(other)[byte]) << byte;
  }
  return bits;
#endif
}

// Calls `visit` with each place at which two boards of one-byte pieces differ.
template <typename Piece, std::size_t kSize>
requires(sizeof(Piece) == 1) void ForEachDifference(const std::array<Piece, kSize>& one,
                                                    const std::array<Piece, kSize>& other,
                                                    auto visit) {
  constexpr std::size_t kStep = 16;
  static_assert(kSize >= kStep);
  std::array<std::uint64_t, (kSize + 63) / 64> places = {};
#pragma GCC unroll 8
  for (std::size_t start = 0; start < kSize; start += kStep) {
    // The last step overlaps the one before it.
    const std::size_t from = std::min(start, kSize - kStep);
    places[start / 64] |= DifferingBytes(&one[from], &other[from]) >> (start - from) << start % 64;
  }
  for (std::size_t word = 0; word < places.size(); ++word) {
    for (std::uint64_t rest = places[word]; rest != 0; rest &= rest - 1) {
      visit(static_cast<int>(64 * word) + std::countr_zero(rest));
    }
  }
}

}  // namespace qiyuan
