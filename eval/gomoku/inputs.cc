#include "eval/gomoku/inputs.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>

namespace qiyuan::inline QIYUAN_ISA::gomoku {
namespace {

constexpr Force ForceOf(Shape shape) {
  if (shape < Shape::kSplitTwo || shape >= Shape::kFoul) return kNoForce;
  if (shape < Shape::kThree) return kTwoForce;
  if (shape == Shape::kThree) return kClosedThreeForce;
  return shape < Shape::kFour ? kThreeForce : kFourForce;
}

// A byte for each direction, with four bits for each colour, of which so many are set as its Force
// says. OR keeps the stronger.
using Forces = std::uint32_t;

constexpr auto kForcesOfTwoShapes = [] {
  const auto bits = [](int shape) { return (1 << ForceOf(static_cast<Shape>(shape))) - 1; };
  std::array<std::uint16_t, 256> forces = {};
  for (int both = 0; both < 256; ++both) forces[both] = bits(both % 16) | bits(both / 16) << 8;
  return forces;
}();

Forces ForcesOf(Crossing crossing) {
  const Forces last_two = kForcesOfTwoShapes[crossing.index() >> 8];
  return kForcesOfTwoShapes[crossing.index() & 255] | last_two << 16;
}

Force ForceIn(unsigned byte, int colour) {
  return static_cast<Force>(std::popcount(byte >> 4 * colour & 15));
}

unsigned Strongest(Forces forces) {
  forces |= forces >> 16;
  return forces | forces >> 8;
}

// The points on one side that could share a five with a stone.
constexpr int kReach = 4;

// By the eight bits of their cells: a byte of ones for each up to the first that Black cannot use.
constexpr auto MakeRoomMasks(int sign) {
  std::array<Forces, 256> masks = {};
  for (std::uint64_t cells = 0; cells < 256; ++cells) {
    const Line line(sign > 0 ? cells << 2 : cells << 56);
    for (int index = 0; index < kReach; ++index) {
      if ((line.From(sign * (index + 1)).bits() & 1) == 0) break;
      masks[cells] |= Forces{255} << 8 * (sign > 0 ? index : kReach - 1 - index);
    }
  }
  return masks;
}
constexpr auto kRoomAhead = MakeRoomMasks(1);
constexpr auto kRoomBehind = MakeRoomMasks(-1);

// By point and direction, a place such that the points of each line lie side by side.
constexpr auto kPlaces = [] {
  std::array<std::array<std::uint16_t, kDirections>, kPoints> places = {};
  for (Point point = 0; point < kPoints; ++point) {
    for (int direction = 0; direction < kDirections; ++direction) {
      const int step = kSteps[direction];
      const int along = step == 1 ? ColumnOf(point) : RowOf(point);
      const int line = step == 1 ? RowOf(point) : (point - along * step) & (kStride - 1);
      places[point][direction] = kReach + (direction * kStride + line) * kStride + along;
    }
  }
  return places;
}();

// For each point and direction, the most that each colour would make across that direction. It is
// read without branches, which could not be foreseen.
class ForceMap {
 public:
  void Add(Point point, Forces forces) {
    const Forces across = std::rotl(forces, 8) | std::rotl(forces, 16) | std::rotl(forces, 24);
    for (int direction = 0; direction < kDirections; ++direction) {
      bytes_[kPlaces[point][direction]] |= across >> 8 * direction;
    }
  }

  unsigned At(Point point, int direction) const { return bytes_[kPlaces[point][direction]]; }

  // The most within reach along a line, where the lower bit of each cell says if it can be used.
  unsigned Beside(Point point, int direction, std::uint64_t cells) const {
    const int place = kPlaces[point][direction];
    return Strongest((FourFrom(place + 1) & kRoomAhead[cells >> 2 & 0x55]) |
                     (FourFrom(place - kReach) & kRoomBehind[cells >> 56 & 0x55]));
  }

 private:
  Forces FourFrom(int place) const {
    static_assert(std::endian::native == std::endian::little);
    Forces four = 0;
    std::memcpy(&four, &bytes_[place], sizeof four);
    return four;
  }

  std::array<std::uint8_t, kDirections* kStride* kStride + 2 * kReach> bytes_ = {};
};

// Both colours' inputs, before they are numbered for a view.
class ThreatMap {
 public:
  explicit ThreatMap(const State& state) : state_(state) {
    ListPoints<kBlack>();
    ListPoints<kWhite>();
    for (const Colour colour : {kBlack, kWhite}) FollowForcingPoints(colour);
  }

  // A crowded board may have more than fit.
  void AddTo(Colour colour, InputChanges& own, InputChanges& enemy) const {
    const Side& side = sides_[colour];
    const int count = std::min(side.input_count, InputChanges::kCapacity / 2);
    const int start = own.on.size();
    own.on.Resize(start + count);
    enemy.on.Resize(start + count);
    for (int index = 0; index < count; ++index) {
      own.on[start + index] = 2 * side.inputs[index];
      enemy.on[start + index] = 2 * side.inputs[index] + 1;
    }
  }

 private:
  struct Side {
    int input_count;
    int forcing_count;
    std::array<std::uint16_t, (1 + kDirections) * kMaxSize * kMaxSize> inputs;
    std::array<std::int16_t, kPoints> forcing;
  };

  template <Colour kColour>
  void ListPoints() {
    constexpr Forces kThreeOrMore = 0x01010101 << (kThreeForce - 1);
    const Patterns& patterns = state_.patterns();
    Side& side = sides_[kColour];
    // Counts in members would go through memory at each point.
    int inputs = 0;
    int forcing = 0;
    patterns.ForEachPointWith(kColour, kLively, [&](Point point) {
      const Forces forces = ForcesOf(patterns.CrossingAt(point, kColour));
      const Forces enemy = ForcesOf(patterns.CrossingAt(point, Other(kColour)));
      side.inputs[inputs++] =
          PointInput(patterns.RatingAt(point, kColour).grade, ForceIn(Strongest(enemy), 0));
      side.forcing[forcing] = static_cast<std::int16_t>(point);
      forcing += (forces & kThreeOrMore) != 0;
      map_.Add(point, forces << 4 * kColour);
    });
    side.input_count = inputs;
    side.forcing_count = forcing;
  }

  void FollowForcingPoints(Colour colour) {
    Side& side = sides_[colour];
    int inputs = side.input_count;
    for (const Point point : std::span(side.forcing).first(side.forcing_count)) {
      const Crossing crossing = state_.patterns().CrossingAt(point, colour);
#pragma GCC unroll 4
      for (int direction = 0; direction < kDirections; ++direction) {
        const std::uint64_t cells = state_.board().LineAt(point, direction).bits() >> colour;
        const Shape along = crossing.Along(direction);
        const Force first = ForceIn(map_.At(point, direction), colour);
        // Otherwise this is the one line that forces.
        const bool is_link = first >= kThreeForce;
        const Force second = ForceIn(map_.Beside(point, direction, cells), colour ^ !is_link);
        side.inputs[inputs] =
            std::array{CounterInput(along, second), LinkInput(first, along, second)}[is_link];
        inputs += (along != Shape::kDead) & (second != kNoForce);
      }
    }
    side.input_count = inputs;
  }

  const State& state_;
  ForceMap map_;
  std::array<Side, 2> sides_;
};

}  // namespace

std::array<InputChanges, 2> InputsOf(const State& state) {
  const ThreatMap threat_map(state);
  std::array<InputChanges, 2> views;
  threat_map.AddTo(state.mover(), views[0], views[1]);
  threat_map.AddTo(state.waiter(), views[1], views[0]);
  return views;
}

}  // namespace qiyuan::inline QIYUAN_ISA::gomoku
