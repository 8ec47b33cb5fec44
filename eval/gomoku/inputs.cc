#include "eval/gomoku/inputs.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>

namespace qiyuan::inline QIYUAN_ISA::gomoku {
namespace {

constexpr Force ForceOf(Shape shape) {
  if (shape < Shape::kSplitTwo || shape >= Shape::kFoul) return kNoForce;
  if (shape < Shape::kThree) return kTwoForce;
  if (shape == Shape::kThree) return kClosedThreeForce;
  return shape < Shape::kFour ? kThreeForce : kFourForce;
}

// Four bits for each direction, of which so many are set as its Force says. OR keeps the stronger.
using Forces = std::uint16_t;

constexpr auto kForcesOfTwoShapes = [] {
  const auto bits = [](int shape) { return (1 << ForceOf(static_cast<Shape>(shape))) - 1; };
  std::array<std::uint8_t, 256> forces = {};
  for (int both = 0; both < 256; ++both) forces[both] = bits(both % 16) | bits(both / 16) << 4;
  return forces;
}();

Forces ForcesOf(Crossing crossing) {
  return kForcesOfTwoShapes[crossing.index() & 255] | kForcesOfTwoShapes[crossing.index() >> 8]
                                                          << 8;
}

Force Strongest(unsigned forces) {
  forces |= forces >> 8;
  return static_cast<Force>(std::popcount((forces | forces >> 4) & 15));
}

// The points on one side that could share a five with a stone.
constexpr int kReach = 4;

// By the eight bits of their cells: sixteen ones for each up to the first that Black cannot use.
constexpr auto MakeRoomMasks(int sign) {
  std::array<std::uint64_t, 256> masks = {};
  for (std::uint64_t cells = 0; cells < 256; ++cells) {
    const Line line(sign > 0 ? cells << 2 : cells << 56);
    for (int index = 0; index < kReach; ++index) {
      if ((line.From(sign * (index + 1)).bits() & 1) == 0) break;
      masks[cells] |= std::uint64_t{0xFFFF} << 16 * index;
    }
  }
  return masks;
}
constexpr auto kRoomAhead = MakeRoomMasks(1);
constexpr auto kRoomBehind = MakeRoomMasks(-1);

// One colour's forces on every point. It is read without branches, which could not be foreseen.
class ForceMap {
 public:
  explicit ForceMap(int size) { std::fill_n(forces_.begin(), size * kStride + 2 * kMargin, 0); }

  Forces& At(Point point) { return forces_[kMargin + point]; }
  Forces At(Point point) const { return forces_[kMargin + point]; }

  // All those within reach along a line, where the lower bit of each cell says if it can be used.
  unsigned Beside(Point point, int step, std::uint64_t cells) const {
    std::uint64_t ahead = 0;
    std::uint64_t behind = 0;
#pragma GCC unroll 4
    for (int index = 0; index < kReach; ++index) {
      ahead |= std::uint64_t{At(point + (index + 1) * step)} << 16 * index;
      behind |= std::uint64_t{At(point - (index + 1) * step)} << 16 * index;
    }
    std::uint64_t all =
        (ahead & kRoomAhead[cells >> 2 & 0x55]) | (behind & kRoomBehind[cells >> 56 & 0x55]);
    all |= all >> 32;
    return static_cast<Forces>(all | all >> 16);
  }

 private:
  static constexpr int kMargin = kReach * (kStride + 1);

  std::array<Forces, kPoints + 2 * kMargin> forces_;
};

// One colour's inputs, before they are numbered for a view.
class Survey {
 public:
  Survey(const State& state, Colour colour)
      : state_(state), colour_(colour), map_(state.board().size()) {
    constexpr Forces kThreeOrMore = 0x1111 << (kThreeForce - 1);
    const Patterns& patterns = state.patterns();
    // Counts in members would go through memory at each point.
    int inputs = 0;
    int forcing = 0;
    patterns.ForEachPointWith(colour, kLively, [&](Point point) {
      const Forces forces = map_.At(point) = ForcesOf(patterns.CrossingAt(point, colour));
      const Force enemy = Strongest(ForcesOf(patterns.CrossingAt(point, Other(colour))));
      inputs_[inputs++] = PointInput(patterns.RatingAt(point, colour).grade, enemy);
      forcing_[forcing] = static_cast<std::int16_t>(point);
      forcing += (forces & kThreeOrMore) != 0;
    });
    input_count_ = inputs;
    forcing_count_ = forcing;
  }

  void FollowForcingPoints(const Survey& enemy) {
    const std::array<const ForceMap*, 2> maps = {&enemy.map_, &map_};
    int inputs = input_count_;
    for (const Point point : std::span(forcing_).first(forcing_count_)) {
      const Crossing crossing = state_.patterns().CrossingAt(point, colour_);
#pragma GCC unroll 4
      for (int direction = 0; direction < kDirections; ++direction) {
        const unsigned across = ~(15U << 4 * direction);
        const std::uint64_t cells = state_.board().LineAt(point, direction).bits() >> colour_;
        const Shape along = crossing.Along(direction);
        const Force first = Strongest(map_.At(point) & across);
        // Otherwise this is the one line that forces.
        const bool is_link = first >= kThreeForce;
        const ForceMap* const map = maps[is_link];
        const Force second = Strongest(map->Beside(point, kSteps[direction], cells) & across);
        inputs_[inputs] =
            std::array{CounterInput(along, second), LinkInput(first, along, second)}[is_link];
        inputs += (along != Shape::kDead) & (second != kNoForce);
      }
    }
    input_count_ = inputs;
  }

  // A crowded board may have more than fit.
  void AddTo(InputChanges& own, InputChanges& enemy) const {
    const int count = std::min(input_count_, InputChanges::kCapacity / 2);
    const int start = own.on.size();
    own.on.Resize(start + count);
    enemy.on.Resize(start + count);
    for (int index = 0; index < count; ++index) {
      own.on[start + index] = 2 * inputs_[index];
      enemy.on[start + index] = 2 * inputs_[index] + 1;
    }
  }

 private:
  const State& state_;
  Colour colour_;
  ForceMap map_;
  int input_count_;
  int forcing_count_;
  std::array<std::uint16_t, (1 + kDirections) * kMaxSize * kMaxSize> inputs_;
  std::array<std::int16_t, kPoints> forcing_;
};

}  // namespace

std::array<InputChanges, 2> InputsOf(const State& state) {
  Survey mover(state, state.mover());
  Survey waiter(state, state.waiter());
  mover.FollowForcingPoints(waiter);
  waiter.FollowForcingPoints(mover);
  std::array<InputChanges, 2> views;
  mover.AddTo(views[0], views[1]);
  waiter.AddTo(views[1], views[0]);
  return views;
}

}  // namespace qiyuan::inline QIYUAN_ISA::gomoku
