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
#include <cstring>
#include <memory>
#include <span>
#include <utility>

#include "eval/learn/kernels.h"
#include "rules/move_list.h"

namespace qiyuan {

struct InputChanges {
  // No position of any game has more inputs on.
  static constexpr int kCapacity = 64;

  MoveList<Input, kCapacity> on;
  MoveList<Input, kCapacity> off;
};

// One view's hidden layer.
class Accumulator {
 public:
  // With every input off.
  explicit Accumulator(std::span<const std::int16_t> biases) : width_(biases.size()) {
    std::ranges::copy(biases, sums_.begin());
  }

  void Apply(const InputChanges& changes, const std::int16_t* rows) {
    UpdateSums({sums_.data(), width_}, rows, {changes.on.begin(), changes.on.end()},
               {changes.off.begin(), changes.off.end()});
  }
  std::span<const std::int16_t> sums() const { return {sums_.data(), width_}; }

 private:
  alignas(64) std::array<std::int16_t, Weights::kWidest> sums_ = {};
  std::size_t width_;
};

// One search thread's network. It starts with every input off.
class Network {
 public:
  Network(std::shared_ptr<const Weights> weights, const Recipe& recipe)
      : weights_(std::move(weights)),
        views_{Accumulator(Biases()), Accumulator(Biases())},
        scale_(static_cast<int>(recipe.scale)) {}

  bool empty() const { return weights_->width == 0; }

  void Apply(Seat viewer, const InputChanges& changes) {
    views_[viewer].Apply(changes, weights_->rows.data());
  }

  Score Value(Seat mover, int bucket) const {
    constexpr int kOne = Weights::kHiddenOne * Weights::kHiddenOne * Weights::kOutputOne;
    const std::int16_t* outputs = &weights_->outputs[2 * bucket * weights_->width];
    const std::int64_t sum = std::int64_t{WeighSums(views_[mover].sums(), outputs)} +
                             WeighSums(views_[1 - mover].sums(), outputs + weights_->width);
    return static_cast<Score>(sum * scale_ / kOne);
  }

 private:
  std::span<const std::int16_t> Biases() const {
    return std::span(weights_->rows).last(weights_->width);
  }

  std::shared_ptr<const Weights> weights_;
  std::array<Accumulator, 2> views_;
  int scale_;
};

// Calls `visit` with each place at which two boards of one-byte pieces differ.
template <typename Piece, std::size_t kSize>
requires(sizeof(Piece) == 1) void ForEachDifference(const std::array<Piece, kSize>& one,
                                                    const std::array<Piece, kSize>& other,
                                                    auto visit) {
  constexpr std::size_t kWord = sizeof(std::uint64_t);
  constexpr std::uint64_t kLowSeven = 0x7F7F7F7F7F7F7F7F;
  constexpr std::uint64_t kGatherTopBits = 0x0002040810204081;
  std::array<std::uint64_t, (kSize + 63) / 64> places = {};
#pragma GCC unroll 16
  for (std::size_t start = 0; start < kSize; start += kWord) {
    std::uint64_t ours = 0;
    std::uint64_t theirs = 0;
    std::memcpy(&ours, &one[start], std::min(kWord, kSize - start));
    std::memcpy(&theirs, &other[start], std::min(kWord, kSize - start));
    const std::uint64_t bytes = ours ^ theirs;
    const std::uint64_t top_bits = (((bytes & kLowSeven) + kLowSeven) | bytes) & ~kLowSeven;
    places[start / 64] |= top_bits * kGatherTopBits >> 56 << start % 64;
  }
  for (std::size_t word = 0; word < places.size(); ++word) {
    for (std::uint64_t rest = places[word]; rest != 0; rest &= rest - 1) {
      visit(static_cast<int>(64 * word) + std::countr_zero(rest));
    }
  }
}

}  // namespace qiyuan
