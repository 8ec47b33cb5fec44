// The board's 16 symmetries: the eight of a square, each with the inner and the outer ring in
// place or exchanged.

#pragma once

#include <array>
#include <cstdint>

#include "rules/dasanqi/grid.h"

namespace qiyuan::inline QIYUAN_ISA::dasanqi {

inline constexpr int kRingSymmetries = 8;
inline constexpr int kSymmetries = 2 * kRingSymmetries;
inline constexpr int kMirror = 4;  // In the diagonal through the first corner.

inline constexpr auto kRingImages = [] {
  std::array<std::array<std::uint8_t, 256>, kRingSymmetries> images = {};
  for (int symmetry = 0; symmetry < kRingSymmetries; ++symmetry) {
    for (int ring = 0; ring < 256; ++ring) {
      for (int place = 0; place < 8; ++place) {
        const int image = ((symmetry >= kMirror ? 8 - place : place) + 2 * symmetry) % 8;
        images[symmetry][ring] |= (ring >> place & 1) << image;
      }
    }
  }
  return images;
}();

constexpr Points ImageOf(Points points, int symmetry) {
  const auto& rings = kRingImages[symmetry % kRingSymmetries];
  const int outer_shift = symmetry / kRingSymmetries * 16;
  return rings[points & 255] << outer_shift | rings[points >> 8 & 255] << 8 |
         rings[points >> 16] << (16 - outer_shift);
}

}  // namespace qiyuan::inline QIYUAN_ISA::dasanqi
