#include "eval/learn/kernels.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>

// The kernels keep arrays of vectors, which scalable ones cannot form.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_SSSE3)
// AVX-512 with VNNI.
#define HWY_WANT_AVX3_DL

// Highway compiles this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "eval/learn/kernels.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "eval/learn/dense-inl.h"

HWY_BEFORE_NAMESPACE();
namespace qiyuan::HWY_NAMESPACE {

using SumTag = hn::CappedTag<std::int16_t, NetworkShape::kWidthStep>;

struct Update {
  // So many vectors of sums, held in registers. The lists' lengths cannot be foreseen, so each pass
  // over them costs a wrong branch or two.
  template <int kVectors>
  HWY_INLINE void ApplyInBlocks(std::size_t& unit) const {
    const SumTag tag;
    constexpr std::size_t kLanes = hn::MaxLanes(SumTag());
    for (; unit + kVectors * kLanes <= sums.size(); unit += kVectors * kLanes) {
      hn::Vec<SumTag> parts[kVectors];
#pragma GCC unroll 16
      for (int part = 0; part < kVectors; ++part) {
        parts[part] = hn::LoadU(tag, before + unit + part * kLanes);
      }
      for (const Input input : on) {
        const std::int16_t* row = rows + input * sums.size() + unit;
#pragma GCC unroll 16
        for (int part = 0; part < kVectors; ++part) {
          parts[part] = hn::Add(parts[part], hn::LoadU(tag, row + part * kLanes));
        }
      }
      for (const Input input : off) {
        const std::int16_t* row = rows + input * sums.size() + unit;
#pragma GCC unroll 16
        for (int part = 0; part < kVectors; ++part) {
          parts[part] = hn::Sub(parts[part], hn::LoadU(tag, row + part * kLanes));
        }
      }
#pragma GCC unroll 16
      for (int part = 0; part < kVectors; ++part) {
        hn::StoreU(parts[part], tag, &sums[unit + part * kLanes]);
      }
    }
    if constexpr (kVectors * kLanes > NetworkShape::kWidthStep) ApplyInBlocks<kVectors / 2>(unit);
  }

  const std::int16_t* before;
  std::span<std::int16_t> sums;
  const std::int16_t* rows;
  std::span<const Input> on;
  std::span<const Input> off;
};

void UpdateSumsHere(const std::int16_t* before, std::span<std::int16_t> sums,
                    const std::int16_t* rows, std::span<const Input> on,
                    std::span<const Input> off) {
  std::size_t unit = 0;
  Update{before, sums, rows, on, off}.ApplyInBlocks<16>(unit);
}

HWY_INLINE auto Clipped(const std::int16_t* sums, int most) {
  return hn::Clamp(hn::LoadU(SumTag(), sums), hn::Zero(SumTag()), hn::Set(SumTag(), most));
}

std::int64_t WeighSumsHere(Sums sums, const std::int16_t* weights) {
  // So many products fit into 32 bits.
  constexpr std::size_t kRun = 256;
  const SumTag tag;
  const hn::Repartition<std::int32_t, SumTag> wide_tag;
  std::int64_t total = 0;
  for (std::size_t unit = 0; unit < sums.size();) {
    auto run = hn::Zero(wide_tag);
    auto spare = hn::Zero(wide_tag);
    for (const std::size_t end = std::min(unit + kRun, sums.size()); unit < end;
         unit += hn::Lanes(tag)) {
      const auto clipped = Clipped(&sums[unit], NetworkWeights::kSumOne);
      const auto weighed = hn::Mul(clipped, hn::LoadU(tag, weights + unit));
      run = hn::ReorderWidenMulAccumulate(wide_tag, weighed, clipped, run, spare);
    }
    total += hn::GetLane(hn::SumOfLanes(wide_tag, hn::Add(run, spare)));
  }
  return total;
}

// One view's inputs to the next layer.
HWY_INLINE void ActivateSums(const NetworkWeights& network, const std::int16_t* sums,
                             std::uint8_t* activations) {
  const SumTag tag;
  const hn::RebindToUnsigned<SumTag> square_tag;
  const hn::Rebind<std::uint8_t, SumTag> byte_tag;
  const auto squared = [&](int unit) {
    // kSumOne squared is 512 times kActivationOne.
    const auto clipped = hn::BitCast(square_tag, Clipped(sums + unit, NetworkWeights::kSumOne));
    return hn::BitCast(
        tag, hn::ShiftRight<9>(hn::Add(hn::Mul(clipped, clipped), hn::Set(square_tag, 256))));
  };
  const auto one = hn::Set(tag, NetworkWeights::kActivationOne);
  const bool squares = network.squares;
  for (int unit = 0, width = network.shape.width; unit < width; unit += hn::Lanes(tag)) {
    const auto active = squares ? squared(unit) : hn::Min(hn::LoadU(tag, sums + unit), one);
    hn::StoreU(hn::DemoteTo(byte_tag, active), byte_tag, activations + unit);
  }
}

struct alignas(64) HiddenUnits {
  std::uint8_t layers[NetworkShape::kMostLayers][NetworkShape::kWidestLayer];
};

// Returns the units of the last dense layer.
HWY_INLINE const std::uint8_t* PropagateHidden(const NetworkWeights& network,
                                               const std::int16_t* mover,
                                               const std::int16_t* waiter, HiddenUnits& hidden) {
  alignas(64) std::uint8_t views[2 * NetworkShape::kWidest];
  ActivateSums(network, mover, views);
  if (waiter != nullptr) ActivateSums(network, waiter, views + network.shape.width);
  const std::uint8_t* inputs = views;
  for (int index = 0; const HiddenLayer& layer : network.layers) {
    PropagateLayer(layer, inputs, hidden.layers[index]);
    inputs = hidden.layers[index++];
  }
  return hidden.layers[network.layers.size() - 1];
}

std::int32_t PropagateHere(const NetworkWeights& network, const std::int16_t* mover,
                           const std::int16_t* waiter, int bucket) {
  HiddenUnits hidden;
  return SumOfOutputs(network.value, PropagateHidden(network, mover, waiter, hidden), bucket);
}

void RateMovesHere(const NetworkWeights& network, const std::int16_t* mover,
                   std::span<const MoveOutputs> moves, int* __restrict logits) {
  alignas(64) std::uint8_t view[NetworkShape::kWidest];
  ActivateSums(network, mover, view);
  for (const MoveOutputs& move : moves) {
    *logits++ = SumOfOutputs(network.policy, view, move[0], move[1]);
  }
}

}  // namespace qiyuan::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#include "eval/learn/points-inl.h"

#if HWY_ONCE
namespace qiyuan {

HWY_EXPORT(UpdateSumsHere);
HWY_EXPORT(WeighSumsHere);
HWY_EXPORT(PropagateHere);
HWY_EXPORT(RateMovesHere);
HWY_EXPORT(UpdatePointsHere);
HWY_EXPORT(RatePointsHere);

void UpdateSums(const std::int16_t* before, std::span<std::int16_t> sums, const std::int16_t* rows,
                std::span<const Input> on, std::span<const Input> off) {
  HWY_DYNAMIC_DISPATCH(UpdateSumsHere)(before, sums, rows, on, off);
}

std::int64_t WeighSums(Sums sums, const std::int16_t* weights) {
  return HWY_DYNAMIC_DISPATCH(WeighSumsHere)(sums, weights);
}

std::int32_t Propagate(const NetworkWeights& network, const std::int16_t* mover,
                       const std::int16_t* waiter, int bucket) {
  return HWY_DYNAMIC_DISPATCH(PropagateHere)(network, mover, waiter, bucket);
}

void RateMoves(const NetworkWeights& network, const std::int16_t* mover,
               std::span<const MoveOutputs> moves, int* logits) {
  HWY_DYNAMIC_DISPATCH(RateMovesHere)(network, mover, moves, logits);
}

void UpdatePoints(const NetworkWeights& network, std::span<const PointChange> changes,
                  std::int16_t* points, std::int16_t* totals, std::int16_t* sums) {
  HWY_DYNAMIC_DISPATCH(UpdatePointsHere)(network, changes, points, totals, sums);
}

void RatePoints(const NetworkWeights& network, const std::array<Sums, 2>& views,
                const std::int16_t* points, int mover, std::span<const int> wanted, int* logits) {
  HWY_DYNAMIC_DISPATCH(RatePointsHere)(network, views, points, mover, wanted, logits);
}

}  // namespace qiyuan
#endif
