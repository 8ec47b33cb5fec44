#pragma once

#include <cstdint>

namespace qiyuan {

// Seats are numbered from 0. A seat is a player at the table, never a colour.
using Seat = int;
inline constexpr int kMaxSeats = 6;

struct Outcome {
  bool finished = false;
  std::uint8_t winners = 0;  // One bit a seat; none in a draw.
  const char* reason = "";   // A string literal, such as "checkmate".

  static constexpr Outcome Ongoing() { return {}; }
  static constexpr Outcome Draw(const char* reason) { return {true, 0, reason}; }
  static constexpr Outcome Win(Seat seat, const char* reason) {
    return SharedWin(1U << seat, reason);
  }
  static constexpr Outcome SharedWin(unsigned seats, const char* reason) {
    return {true, static_cast<std::uint8_t>(seats), reason};
  }

  constexpr bool WonBy(Seat seat) const { return (winners >> seat & 1) != 0; }
  constexpr bool IsDraw() const { return finished && winners == 0; }
};

}  // namespace qiyuan
