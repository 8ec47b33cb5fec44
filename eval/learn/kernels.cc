#include "eval/learn/kernels.h"

// Highway compiles this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "eval/learn/kernels.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace qiyuan::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<std::int16_t, Weights::kWidthStep>;

struct Rows {
  const std::int16_t* first;
  std::size_t width;
  const InputChanges& changes;
};

// So many vectors of sums, held in registers. The lists' lengths cannot be foreseen, so each pass
// over them costs a wrong branch or two.
template <std::size_t... kParts>
struct Block {
  static HWY_INLINE void Update(std::int16_t* sums, std::size_t unit, const Rows& rows) {
    Finish(sums + unit, unit, rows, Load(sums + unit, kParts)...);
  }
  static HWY_INLINE auto Load(const std::int16_t* numbers, std::size_t part) {
    return hn::LoadU(Tag(), numbers + part * hn::Lanes(Tag()));
  }
  static HWY_INLINE void Finish(std::int16_t* sums, std::size_t unit, const Rows& rows,
                                auto... parts) {
    for (const Input input : rows.changes.on) {
      ((parts = hn::Add(parts, Load(rows.first + input * rows.width + unit, kParts))), ...);
    }
    for (const Input input : rows.changes.off) {
      ((parts = hn::Sub(parts, Load(rows.first + input * rows.width + unit, kParts))), ...);
    }
    (hn::StoreU(parts, Tag(), sums + kParts * hn::Lanes(Tag())), ...);
  }
};

void UpdateSumsHere(std::span<std::int16_t> sums, const std::int16_t* first_row,
                    const InputChanges& changes) {
  const Rows rows = {first_row, sums.size(), changes};
  const std::size_t lanes = hn::Lanes(Tag());
  std::size_t unit = 0;
  for (; unit + 8 * lanes <= sums.size(); unit += 8 * lanes) {
    Block<0, 1, 2, 3, 4, 5, 6, 7>::Update(sums.data(), unit, rows);
  }
  for (; unit + 4 * lanes <= sums.size(); unit += 4 * lanes) {
    Block<0, 1, 2, 3>::Update(sums.data(), unit, rows);
  }
  for (; unit + 2 * lanes <= sums.size(); unit += 2 * lanes) {
    Block<0, 1>::Update(sums.data(), unit, rows);
  }
  if (unit < sums.size()) Block<0>::Update(sums.data(), unit, rows);
}

std::int32_t WeighSumsHere(std::span<const std::int16_t> sums, const std::int16_t* weights) {
  const Tag tag;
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

void UpdateSums(std::span<std::int16_t> sums, const std::int16_t* rows,
                const InputChanges& changes) {
  HWY_DYNAMIC_DISPATCH(UpdateSumsHere)(sums, rows, changes);
}

std::int32_t WeighSums(std::span<const std::int16_t> sums, const std::int16_t* weights) {
  return HWY_DYNAMIC_DISPATCH(WeighSumsHere)(sums, weights);
}

}  // namespace qiyuan
#endif
