#include "eval/learn/kernels.h"

// Highway compiles this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "eval/learn/kernels.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace qiyuan::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Two vectors at a time, which is the widest step that every width allows with AVX2.
void UpdateSumsHere(std::span<std::int16_t> sums, const std::int16_t* rows,
                    std::span<const Input> on, std::span<const Input> off) {
  const hn::CappedTag<std::int16_t, Weights::kWidthStep / 2> tag;
  const std::size_t lanes = hn::Lanes(tag);
  const std::size_t width = sums.size();
  for (std::size_t unit = 0; unit < width; unit += 2 * lanes) {
    auto low = hn::LoadU(tag, &sums[unit]);
    auto high = hn::LoadU(tag, &sums[unit + lanes]);
    for (const Input input : on) {
      low = hn::Add(low, hn::LoadU(tag, rows + input * width + unit));
      high = hn::Add(high, hn::LoadU(tag, rows + input * width + unit + lanes));
    }
    for (const Input input : off) {
      low = hn::Sub(low, hn::LoadU(tag, rows + input * width + unit));
      high = hn::Sub(high, hn::LoadU(tag, rows + input * width + unit + lanes));
    }
    hn::StoreU(low, tag, &sums[unit]);
    hn::StoreU(high, tag, &sums[unit + lanes]);
  }
}

std::int32_t WeighSumsHere(std::span<const std::int16_t> sums, const std::int16_t* weights) {
  const hn::CappedTag<std::int16_t, Weights::kWidthStep> tag;
  const hn::Repartition<std::int32_t, decltype(tag)> wide_tag;
  auto total = hn::Zero(wide_tag);
  auto spare = hn::Zero(wide_tag);
  for (std::size_t unit = 0; unit < sums.size(); unit += hn::Lanes(tag)) {
    const auto clipped =
        hn::Clamp(hn::LoadU(tag, &sums[unit]), hn::Zero(tag), hn::Set(tag, Weights::kHiddenOne));
    const auto weighed = hn::Mul(clipped, hn::LoadU(tag, weights + unit));
    total = hn::ReorderWidenMulAccumulate(wide_tag, weighed, clipped, total, spare);
  }
  return hn::GetLane(hn::SumOfLanes(wide_tag, hn::Add(total, spare)));
}

}  // namespace qiyuan::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace qiyuan {

HWY_EXPORT(UpdateSumsHere);
HWY_EXPORT(WeighSumsHere);

void UpdateSums(std::span<std::int16_t> sums, const std::int16_t* rows, std::span<const Input> on,
                std::span<const Input> off) {
  HWY_DYNAMIC_DISPATCH(UpdateSumsHere)(sums, rows, on, off);
}

std::int32_t WeighSums(std::span<const std::int16_t> sums, const std::int16_t* weights) {
  return HWY_DYNAMIC_DISPATCH(WeighSumsHere)(sums, weights);
}

}  // namespace qiyuan
#endif
