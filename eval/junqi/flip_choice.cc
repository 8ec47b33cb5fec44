#include "eval/junqi/flip_choice.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "eval/junqi/flip_values.h"

namespace qiyuan::inline QIYUAN_ISA::junqi {
namespace {

// A threat of the flipper's counts for less, since the opponent moves first and may flee.
constexpr float kAnswerableShare = 0.4F;

using Neighbours = MoveList<Point, kArmySize>;

// The best that a piece turned up could gain by attacking its enemies around, and that they could
// gain by attacking it.
struct Threats {
  int made = 0;
  int faced = 0;
};

Threats ThreatsOf(const FlipView& view, Colour colour, Kind kind, const Neighbours& neighbours) {
  Threats threats;
  for (const Point point : neighbours) {
    if (!Has(view.FaceUp(1 - colour), point)) continue;
    const Kind enemy = view.KindAt(point);
    if (Has(kMovable, enemy) && Has(view.Targets(1 - colour, enemy), kind)) {
      threats.faced = std::max(threats.faced, FlipGain(enemy, kind));
    }
    if (Has(kMovable, kind) && !view.board().IsCamp(point) &&
        Has(view.Targets(colour, kind), enemy)) {
      threats.made = std::max(threats.made, FlipGain(kind, enemy));
    }
  }
  return threats;
}

}  // namespace

float ExpectedFlipGain(const FlipView& view, Point point) {
  const Colour own = view.ColourOf(view.ToMove());
  if (own == kNoColour) return 0;
  Neighbours neighbours;
  view.board().ForEachReach(
      point, false, [&](Point other) { return !Has(view.Occupied(), other); },
      [&](Point other) { neighbours.Add(other); });

  float sum = 0;
  for (const Kind kind : Members<Kind>(kAnyKind)) {
    const Threats ours = ThreatsOf(view, own, kind, neighbours);
    const Threats theirs = ThreatsOf(view, 1 - own, kind, neighbours);
    sum += view.Hidden(own)[kind] * (ours.faced > 0 ? -ours.faced : kAnswerableShare * ours.made);
    sum += view.Hidden(1 - own)[kind] *
           (theirs.made > 0 ? -theirs.made : kAnswerableShare * theirs.faced);
  }
  return sum / std::popcount(view.FaceDown());
}

void AddBestFlips(const FlipView& view, int count, float least_gain, FlipView::MoveList& moves) {
  MoveList<std::pair<float, Point>, 2 * kArmySize> flips;
  for (const Point point : Members<Point>(view.FaceDown())) {
    if (const float gain = ExpectedFlipGain(view, point); gain >= least_gain)
      flips.Add({gain, point});
  }
  std::sort(flips.begin(), flips.end(), std::greater());
  flips.Resize(std::min(count, flips.size()));
  for (const auto& [gain, point] : flips) moves.Add({point, point});
}

Move QuietestFlip(const FlipView& view) {
  Point quietest = kNowhere;
  int fewest = kMaxPoints;
  for (const Point point : Members<Point>(view.FaceDown())) {
    const auto& links = view.board().site(point).links;
    const int open = std::count_if(links.begin(), links.end(),
                                   [&](Point next) { return !Has(view.FaceDown(), next); });
    if (open == 0) return {point, point};
    if (open >= fewest) continue;
    quietest = point;
    fewest = open;
  }
  return {quietest, quietest};
}

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
