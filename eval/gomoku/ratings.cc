#include "eval/gomoku/ratings.h"

#include <algorithm>
#include <array>
#include <memory>

#include "eval/gomoku/weights.h"
#include "rules/gomoku/board.h"

namespace qiyuan::inline QIYUAN_ISA::gomoku {
namespace {

using enum Shape;

// From the weakest to the strongest.
using SortedShapes = std::array<Shape, kDirections>;

constexpr Threats kFourThreats = kMakesFour | kLively;
constexpr Threats kFourPlusThreats = kMakesFourPlus | kFourThreats;
constexpr Threats kFourThreeThreats = kMakesFourThree | kFourPlusThreats;
constexpr Threats kOpenFourThreats = kMakesOpenFour | kFourThreeThreats;

constexpr Rating kFiveRating = {0, 0, 255, 200, kMakesFive | kOpenFourThreats};
constexpr Rating kFoulRating = {kFoulValue, kFoulValue, 0, 0, kMayBeFoul};

Threats ThreatsOf(Shape best, Shape second) {
  if (best == kOpenFour || second == kFour) return kOpenFourThreats;
  if (best == kFour) {
    if (second >= kSplitThree) return kFourThreeThreats;
    return second >= kSplitTwo ? kFourPlusThreats : kFourThreats;
  }
  if (second >= kSplitThree) return kMakesDoubleThree | kLively;
  return best >= kSplitTwo || second == kTwo ? kLively : 0;
}

int SumOverPairs(const PairWeights& weights, const SortedShapes& shapes) {
  int sum = 0;
  for (int stronger = 1; stronger < kDirections; ++stronger) {
    for (int weaker = 0; weaker < stronger; ++weaker) {
      sum += weights[static_cast<int>(shapes[stronger])][static_cast<int>(shapes[weaker])];
    }
  }
  return sum;
}

Rating RateWithoutFouls(const SortedShapes& shapes) {
  if (shapes.back() == kFive) return kFiveRating;
  const auto appeal = [&](const PairWeights& weights) {
    return static_cast<std::uint8_t>(
        std::clamp(SumOverPairs(weights, shapes) / kAppealUnits, 0, 200));
  };
  return {static_cast<std::int16_t>(SumOverPairs(kMovingValues, shapes)),
          static_cast<std::int16_t>(SumOverPairs(kWaitingValues, shapes)), appeal(kAttackAppeal),
          appeal(kDefenceAppeal), ThreatsOf(shapes[3], shapes[2])};
}

// Two open threes are forbidden unless one proves false, so such a point counts for only one.
Rating RateWithFouls(SortedShapes shapes) {
  if (std::count(shapes.begin(), shapes.end(), kFive) > 0) return kFiveRating;
  if (shapes[3] == kFoul || shapes[2] >= kFour) return kFoulRating;
  const int three = shapes[3] >= kFour ? 2 : 3;
  if (shapes[three - 1] < kSplitThree) return RateWithoutFouls(shapes);
  for (int index = 0; index < three; ++index) {
    if (shapes[index] >= kSplitThree) shapes[index] = kDead;
  }
  std::sort(shapes.begin(), shapes.end());
  Rating rating = RateWithoutFouls(shapes);
  rating.threats |= kMayBeFoul;
  return rating;
}

// Steps to the next way of choosing four shapes; false after the last.
bool NextChoice(SortedShapes& shapes, Shape strongest) {
  auto* const place = std::lower_bound(shapes.begin(), shapes.end(), strongest);
  if (place == shapes.begin()) return false;
  std::fill(place - 1, shapes.end(), static_cast<Shape>(static_cast<int>(place[-1]) + 1));
  return true;
}

std::unique_ptr<const RatingTable> BuildRatings(bool has_fouls) {
  auto table = std::make_unique<RatingTable>();
  SortedShapes shapes{};
  do {
    const Rating rating = has_fouls ? RateWithFouls(shapes) : RateWithoutFouls(shapes);
    do {
      Crossing crossing{};
      for (int direction = 0; direction < kDirections; ++direction) {
        crossing = crossing.With(direction, shapes[direction]);
      }
      (*table)[crossing.index()] = rating;
    } while (std::next_permutation(shapes.begin(), shapes.end()));
  } while (NextChoice(shapes, has_fouls ? kFoul : kFive));
  return table;
}

template <bool kHasFouls>
const RatingTable& SharedRatings() {
  static const std::unique_ptr<const RatingTable> table = BuildRatings(kHasFouls);
  return *table;
}

}  // namespace

const RatingTable& RatingsFor(bool has_fouls) {
  return has_fouls ? SharedRatings<true>() : SharedRatings<false>();
}

}  // namespace qiyuan::inline QIYUAN_ISA::gomoku
