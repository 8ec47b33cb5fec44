// The patterns of the evaluation. A pattern is a shape of squares in one of its places on the
// board, and its code is what stands on them, as a number in base 3.

#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "rules/othello/board.h"

namespace qiyuan::inline QIYUAN_ISA::othello {

struct PatternShape {
  std::string_view squares;
  int places;
};

inline constexpr PatternShape kShapes[] = {
    {"b2a1b1c1d1e1f1g1h1g2", 4},  // An edge, and the two squares that give its corners away.
    {"a1b1c1d1e1a2b2c2d2e2", 8}, {"a1b1c1a2b2c2a3b3c3", 4},
    {"a2b2c2d2e2f2g2h2", 4},     {"a3b3c3d3e3f3g3h3", 4},
    {"a4b4c4d4e4f4g4h4", 4},     {"a1b2c3d4e5f6g7h8", 2},
    {"b1c2d3e4f5g6h7", 4},       {"c1d2e3f4g5h6", 4},
    {"d1e2f3g4h5", 4},           {"e1f2g3h4", 4},
};

class Patterns {
 public:
  static constexpr int kCount = 46;
  // All places of a shape share one run of slots, with a slot for each code. The last is the end.
  static constexpr auto kFirstSlots = [] {
    std::array<int, kCount + 1> first_slots = {};
    int* next = first_slots.data();
    for (const PatternShape shape : kShapes) {
      int codes = 1;
      for (std::size_t digit = 0; digit < shape.squares.size() / 2; ++digit) codes *= 3;
      next = std::fill_n(next, shape.places, first_slots.back());
      first_slots.back() += codes;
    }
    return first_slots;
  }();
  static constexpr int kSlots = kFirstSlots.back();

  // Rounded up to whole vectors.
  using Codes = std::array<std::uint16_t, 48>;

  // Built on first use.
  static const Patterns& Get();

  // Sums over half-rows cost less than keeping the codes up to date through every flip.
  Codes CodesOf(const Board& board) const {
    const Bitboard discs = board.own | board.foe;
    Codes codes = {};
#pragma GCC unroll 16
    for (int part = 0; part < kParts; ++part) {
      const Codes& any = by_part_[part][discs >> 4 * part & 15];
      const Codes& foe = by_part_[part][board.foe >> 4 * part & 15];
      for (std::size_t pattern = 0; pattern < codes.size(); ++pattern) {
        codes[pattern] += any[pattern] + foe[pattern];
      }
    }
    return codes;
  }

  // Slots that are mirror images of each other are of one class.
  int ClassOf(int slot) const { return classes_[slot]; }
  int Classes() const { return class_count_; }

 private:
  static constexpr int kParts = kSquares / 4;

  Patterns();
  void AddShape(const std::vector<Square>& shape);
  void AddPattern(const std::vector<Square>& squares);
  void AddClasses(const std::vector<Square>& shape, const std::vector<Square>& mirrored);

  alignas(32) std::array<std::array<Codes, 16>, kParts> by_part_ = {};
  std::vector<int> classes_;
  int class_count_ = 0;
  int pattern_count_ = 0;
};

}  // namespace qiyuan::inline QIYUAN_ISA::othello
