#include "rules/xiangqi/attacks.h"

namespace qiyuan::inline QIYUAN_ISA::xiangqi::internal {
namespace {

constexpr LineSight LookAlongLine(int place, unsigned occupied) {
  LineSight sight = {};
  for (const int step : {-1, 1}) {
    int passed = 0;
    for (int seen = place + step; seen >= 0 && seen < kRanks && passed < 2; seen += step) {
      (passed == 0 ? sight.direct : sight.screened) |= 1 << seen;
      passed += occupied >> seen & 1;
    }
  }
  return sight;
}

}  // namespace

constexpr std::array<std::array<LineSight, 256>, kRanks> kLineSights = [] {
  std::array<std::array<LineSight, 256>, kRanks> sights{};
  for (int place = 0; place < kRanks; ++place) {
    for (unsigned inner = 0; inner < 256; ++inner) {
      sights[place][inner] = LookAlongLine(place, inner << 1);
    }
  }
  return sights;
}();

}  // namespace qiyuan::inline QIYUAN_ISA::xiangqi::internal
