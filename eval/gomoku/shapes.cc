#include "eval/gomoku/shapes.h"

#include <algorithm>
#include <bit>
#include <bitset>
#include <cstdint>

namespace qiyuan::inline QIYUAN_ISA::gomoku {
namespace {

using enum Shape;

// Works out Black's shapes. Side codes are relative to a colour, so they serve White as well.
class ShapeBuilder {
 public:
  explicit ShapeBuilder(Goal goal) : goal_(goal) {}

  ShapeTable Build() {
    for (int behind = 0; behind < kSideCodes; ++behind) {
      for (int ahead = 0; ahead < kSideCodes; ++ahead) {
        ShapeOf(Line(SideCells(behind, -1) | SideCells(ahead, 1)));
      }
    }
    return table_;
  }

 private:
  // The reverse of SideCode.
  static std::uint64_t SideCells(unsigned code, int sign) {
    const int usable = std::max<int>(std::bit_width(code % kEnemyEnds), 1) - 1;
    std::uint64_t ring = 0;
    const auto put = [&](int index, Cell cell) {
      ring |= std::rotl(static_cast<std::uint64_t>(cell), 2 * sign * (index + 1));
    };
    for (int index = 0; index < usable; ++index) {
      put(index, (code >> index & 1) != 0 ? Cell::kBlackStone : Cell::kEmpty);
    }
    if (code >= kEnemyEnds) put(usable, Cell::kWhiteStone);
    return ring;
  }

  Shape ShapeOf(Line line) {
    const int index = LineIndex(line).For(kBlack);
    if (!known_[index]) table_[index] = Classify(line);
    known_[index] = true;
    return table_[index];
  }

  Shape Classify(Line line) {
    if (MakesFive(line, kBlack, goal_)) return kFive;
    const bool has_fouls = goal_ == Goal::kFiveWithoutFouls;
    const int length = line.RunOf(kBlack).Length();
    if (length > 5) return has_fouls ? kFoul : kDead;

    std::array<int, kShapeCount> ways{};
    for (int offset = -kSight; offset <= kSight; ++offset) {
      if (!line.IsEmpty(offset)) continue;
      ++ways[static_cast<int>(ShapeOf(line.With(offset, kBlack)))];
    }
    const auto ways_to = [&](auto... shapes) { return (ways[static_cast<int>(shapes)] + ...); };

    if (ways_to(kFive) > 0) {
      if (CanBeBlocked(line)) return kFour;
      return has_fouls && length < 4 ? kFoul : kOpenFour;
    }
    if (ways_to(kOpenFour) > 0) return ways_to(kOpenFour) > 1 ? kOpenThree : kSplitThree;
    if (ways_to(kFour) > 0) return kThree;
    if (const int threes = ways_to(kSplitThree, kOpenThree); threes > 0) {
      return threes > 3 ? kWideTwo : threes == 3 ? kOpenTwo : kSplitTwo;
    }
    if (ways_to(kThree) > 0) return kTwo;
    if (ways_to(kSplitTwo, kOpenTwo, kWideTwo) > 0) return kOpenOne;
    return ways_to(kTwo) > 0 ? kOne : kDead;
  }

  // Whether one white stone leaves Black no five. In caro it need not stand on the gap.
  bool CanBeBlocked(Line four) const {
    for (int offset = -kSight; offset <= kSight; ++offset) {
      if (four.IsEmpty(offset) && !ThreatensFive(four.With(offset, kWhite))) return true;
    }
    return false;
  }

  bool ThreatensFive(Line line) const {
    const auto completes = [&](int end) {
      return line.IsEmpty(end) && MakesFive(line.With(end, kBlack), kBlack, goal_);
    };
    const Run run = line.RunOf(kBlack);
    return completes(run.before) || completes(run.after);
  }

  const Goal goal_;
  ShapeTable table_{};
  std::bitset<std::tuple_size_v<ShapeTable>> known_;
};

template <Goal kGoal>
const ShapeTable& SharedShapes() {
  static const ShapeTable table = ShapeBuilder(kGoal).Build();
  return table;
}

}  // namespace

const ShapeTable& ShapesFor(Goal goal) {
  using enum Goal;
  static constexpr std::array kTables = {
      SharedShapes<kFiveOrMore>, SharedShapes<kExactFive>, SharedShapes<kUnblockedFive>,
      SharedShapes<kUnblockedFiveOrMore>, SharedShapes<kFiveWithoutFouls>};
  return kTables[static_cast<int>(goal)]();
}

}  // namespace qiyuan::inline QIYUAN_ISA::gomoku
