#pragma once

#include <cstdint>

#include "rules/gomoku/board.h"

namespace qiyuan::inline QIYUAN_ISA::gomoku {

class Move {
 public:
  enum class Kind { kNone, kPlace, kReplace, kOffer, kPass, kSwap, kKeep, kPlaceTwo, kDeclare };

  Move() = default;
  // The argument is a point, or the number of offers that is declared.
  explicit constexpr Move(Kind kind, int argument = 0)
      : bits_(static_cast<int>(kind) << kArgumentBits | argument) {}
  static constexpr Move Place(Point point) { return Move(Kind::kPlace, point); }

  constexpr Kind kind() const { return static_cast<Kind>(bits_ >> kArgumentBits); }
  constexpr Point point() const { return bits_ & ((1 << kArgumentBits) - 1); }
  constexpr int count() const { return point(); }

  bool operator==(const Move&) const = default;

 private:
  static constexpr int kArgumentBits = 10;

  std::uint16_t bits_;
};

}  // namespace qiyuan::inline QIYUAN_ISA::gomoku
