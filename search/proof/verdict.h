#pragma once

namespace qiyuan {

// For the seat to move. Anything but kUnknown is proved.
enum class Verdict {
  kUnknown,
  kWon,
  kLost,
  kDrawn,
  kKo,              // In life and death: won only by winning a ko.
  kNoWinByThreats,  // Only when nothing but threats was asked for.
};

}  // namespace qiyuan
