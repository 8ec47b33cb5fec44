#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "rules/dasanqi/grid.h"

namespace qiyuan::inline QIYUAN_ISA::dasanqi {

// A position of the moving phase. Which seat has which stones makes no difference there.
struct Ending {
  bool operator==(const Ending&) const = default;

  Points mover;
  Points waiter;
};

// Numbers the endings with so many stones for each side. All 16 images of one share its number, so
// a few numbers belong to none.
class EndingIndex {
 public:
  EndingIndex(int mover_stones, int waiter_stones);

  std::size_t size() const { return movers_.size() * placements_; }
  std::size_t NumberOf(Ending ending) const;
  // An ending that would have this number, were it not for its images.
  Ending At(std::size_t number) const;

 private:
  struct Orbit {
    std::uint32_t least;       // The place in `movers_` of the set's least image.
    std::uint16_t symmetries;  // A bit for each that leads there.
  };

  int waiter_stones_;
  std::size_t placements_;     // Of the waiter's stones, once the mover's stand.
  std::vector<Orbit> orbits_;  // For each set of the mover's stones, in ascending order.
  std::vector<Points> movers_;
};

}  // namespace qiyuan::inline QIYUAN_ISA::dasanqi
