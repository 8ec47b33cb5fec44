// One line of the board as seen from a point on it, and what wins along it.

#pragma once

#include <bit>
#include <cstdint>

namespace qiyuan::inline QIYUAN_ISA::gomoku {

enum Colour : std::uint8_t { kBlack, kWhite };

constexpr Colour Other(Colour colour) { return static_cast<Colour>(colour ^ 1); }

// One bit for each colour that may still use the point. Beyond the edge every point is dead.
enum class Cell : std::uint8_t { kDead, kBlackStone, kWhiteStone, kEmpty };

constexpr Cell StoneOf(Colour colour) { return static_cast<Cell>(1 << colour); }

// An unbroken row of one colour, given by the offsets of the two cells that end it.
struct Run {
  int before;
  int after;

  constexpr int Length() const { return after - before - 1; }
};

// A ring of 32 cells, turned so that the point of view has offset 0 and the lowest two bits.
class Line {
 public:
  explicit constexpr Line(std::uint64_t ring) : ring_(ring) {}

  constexpr std::uint64_t bits() const { return ring_; }
  constexpr Cell At(int offset) const { return static_cast<Cell>(From(offset).ring_ & 3); }
  constexpr bool IsEmpty(int offset) const { return At(offset) == Cell::kEmpty; }
  constexpr Line From(int offset) const { return Line(std::rotr(ring_, 2 * offset & 63)); }
  // The cell must be empty.
  constexpr Line With(int offset, Colour colour) const {
    return Line(ring_ ^ std::rotl(std::uint64_t{1} << Other(colour), 2 * offset & 63));
  }

  // Both give the lower bit of each such cell.
  constexpr std::uint64_t Empties() const { return ring_ & ring_ >> 1 & kLowerBits; }
  constexpr std::uint64_t Stones(Colour colour) const {
    return ring_ >> colour & ~(ring_ >> Other(colour)) & kLowerBits;
  }

  // The run through offset 0, which is taken to hold a stone of this colour.
  constexpr Run RunOf(Colour colour) const {
    const std::uint64_t others = ~Stones(colour) & (kLowerBits - 1);
    return {-((std::countl_zero(others) + 1) >> 1), std::countr_zero(others) >> 1};
  }

 private:
  static constexpr std::uint64_t kLowerBits = 0x5555555555555555;

  std::uint64_t ring_;
};

// What one colour has to make.
enum class Goal : std::uint8_t {
  kFiveOrMore,
  kExactFive,
  kUnblockedFive,        // Exactly five, unless enemy stones touch both ends.
  kUnblockedFiveOrMore,  // That, or any longer row.
  kFiveWithoutFouls,     // Exactly five, and forbidden points apply.
};

// Whether a stone at offset 0 reaches the goal along this line.
constexpr bool MakesFive(Line line, Colour colour, Goal goal) {
  const Run run = line.RunOf(colour);
  if (run.Length() < 5) return false;
  if (run.Length() > 5) return goal == Goal::kFiveOrMore || goal == Goal::kUnblockedFiveOrMore;
  if (goal != Goal::kUnblockedFive && goal != Goal::kUnblockedFiveOrMore) return true;
  const Cell enemy = StoneOf(Other(colour));
  return line.At(run.before) != enemy || line.At(run.after) != enemy;
}

}  // namespace qiyuan::inline QIYUAN_ISA::gomoku
