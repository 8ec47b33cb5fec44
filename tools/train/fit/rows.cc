#include "tools/train/fit/rows.h"

#include "eval/learn/weights.h"

// Highway compiles this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tools/train/fit/rows.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace qiyuan::train::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Both take two vectors at a time, which every width allows.
using Tag = hn::CappedTag<float, Weights::kWidthStep / 2>;

void AddRowsHere(const float* rows, std::span<const std::uint16_t> inputs, std::span<float> layer) {
  const Tag tag;
  const std::size_t lanes = hn::Lanes(tag);
  for (std::size_t unit = 0; unit < layer.size(); unit += 2 * lanes) {
    auto low = hn::LoadU(tag, &layer[unit]);
    auto high = hn::LoadU(tag, &layer[unit + lanes]);
    for (const std::size_t input : inputs) {
      const float* row = rows + input * layer.size() + unit;
      low = hn::Add(low, hn::LoadU(tag, row));
      high = hn::Add(high, hn::LoadU(tag, row + lanes));
    }
    hn::StoreU(low, tag, &layer[unit]);
    hn::StoreU(high, tag, &layer[unit + lanes]);
  }
}

void AddToRowsHere(std::span<const float> layer, std::span<const std::uint16_t> inputs,
                   float* rows) {
  const Tag tag;
  const std::size_t lanes = hn::Lanes(tag);
  for (std::size_t unit = 0; unit < layer.size(); unit += 2 * lanes) {
    const auto low = hn::LoadU(tag, &layer[unit]);
    const auto high = hn::LoadU(tag, &layer[unit + lanes]);
    for (const std::size_t input : inputs) {
      float* row = rows + input * layer.size() + unit;
      hn::StoreU(hn::Add(low, hn::LoadU(tag, row)), tag, row);
      hn::StoreU(hn::Add(high, hn::LoadU(tag, row + lanes)), tag, row + lanes);
    }
  }
}

}  // namespace qiyuan::train::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace qiyuan::train {

HWY_EXPORT(AddRowsHere);
HWY_EXPORT(AddToRowsHere);

void AddRows(const float* rows, std::span<const std::uint16_t> inputs, std::span<float> layer) {
  HWY_DYNAMIC_DISPATCH(AddRowsHere)(rows, inputs, layer);
}

void AddToRows(std::span<const float> layer, std::span<const std::uint16_t> inputs, float* rows) {
  HWY_DYNAMIC_DISPATCH(AddToRowsHere)(layer, inputs, rows);
}

}  // namespace qiyuan::train
#endif
