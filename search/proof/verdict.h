#pragma once

namespace qiyuan {

// For the seat to move. Anything but kUnknown is proved.
enum class Verdict {
  kUnknown,
  kWon,
  kLost,
  kDrawn,
  kNoWinByThreats,  // Only when nothing but threats was asked for.
};

}  // namespace qiyuan
