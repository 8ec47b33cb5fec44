#include "eval/go/network_inputs.h"

#include <algorithm>
#include <cmath>

#include "eval/go/pass_alive.h"

namespace qiyuan::inline QIYUAN_ISA::go {
namespace {

// Those left out serve KataGo's phases after two passes, its button and its handicap of playouts.
enum InputPlane {
  kOwnStone = 1,
  kEnemyStone,
  kOneLiberty,  // Then two and three.
  kKoBan = 6,
  kLatestMove = 9,  // Then the four before it.
  kCaught = 14,     // Then the same one and two moves ago.
  kCatching = 17,
  kOwnArea,
  kEnemyArea,
};
enum GlobalInput {
  kLatestWasPass,  // Then the four before it.
  kOwnKomi = 5,
  kHasSuperko,
  kKindOfSuperko,
  kSuicideAllowed,
  kByTerritory,
  kSekiHasNoTerritory,
  kPassEnds = 14,
  kKomiParity = 18,
};

using PlaneBits = PointMap<std::uint32_t>;

// How many of the latest moves are known, and were played in turn.
int KnownMoves(std::span<const Position> history) {
  int known = 0;
  for (auto after = history.rbegin(); known < kMovesOfHistory && after + 1 != history.rend();
       ++after) {
    if (after->last() == kNoPoint && after->turn().passes == 0) break;
    ++known;
    if (after[1].mover() == after->mover()) break;
  }
  return known;
}

void MarkStones(const Position& position, PlaneBits& planes) {
  const Board& board = position.board();
  board.ForEachPoint([&](Point point) {
    if (board[point] == kEmpty) return;
    planes[point] |= 1 << (board[point] == position.mover() ? kOwnStone : kEnemyStone);
    if (board.Liberties(point) <= 3)
      planes[point] |= 1 << (kOneLiberty + board.Liberties(point) - 1);
  });
}

void MarkKoBans(const Query<Position>& query, PlaneBits& planes) {
  const Position& position = query.position();
  if (position.IsOver()) return;
  PointSet allowed = {};
  for (const Move move : query.moves) allowed[move.point] = true;
  for (const Point point : position.board().empties()) {
    if (allowed[point]) continue;
    if (!position.board().IsSuicide(point, position.mover()) || position.IsAllowedSuicide(point))
      planes[point] |= 1 << kKoBan;
  }
}

void MarkLadders(std::span<const Position> history, int known_moves, LadderReader& reader,
                 PlaneBits& planes) {
  for (int ago = 0; ago < 3; ++ago) {
    const Ladders& ladders = reader.Read(history.rbegin()[std::min(ago, known_moves)]);
    if (ladders.caught.none()) continue;
    history.back().board().ForEachPoint([&](Point point) {
      if (ladders.caught[point]) planes[point] |= 1 << (kCaught + ago);
      if (ago == 0 && ladders.catching[point]) planes[point] |= 1 << kCatching;
    });
  }
}

// The count as it stands, but without the stones that are dead beyond doubt.
void MarkArea(const Position& position, bool allows_suicide, PlaneBits& planes) {
  const PointMap<Colour> certain = PassAliveArea(position.board(), allows_suicide);
  const PointMap<Colour> counted = Owners(position.board());
  position.board().ForEachPoint([&](Point point) {
    const Colour owner = certain[point] != kEmpty ? certain[point] : counted[point];
    if (owner != kEmpty) planes[point] |= 1 << (owner == position.mover() ? kOwnArea : kEnemyArea);
  });
}

// The networks think in area, so under territory scoring each stone played costs a point.
float OwnKomi(const Position& position) {
  constexpr int kBeyondTheBoard = 20;
  const Ledger& ledger = position.ledger();
  float komi = ledger.WhiteBonus();
  if (ledger.scoring == Scoring::kTerritory) komi += position.BlackLeadInStonesPlayed();
  const auto widest = static_cast<float>(position.board().area() + kBeyondTheBoard);
  return std::clamp(-SignOf(position.mover()) * komi, -widest, widest);
}

// A triangular wave that rises through each komi at which a draw is likely.
float KomiParity(float komi, int area) {
  const float above_draw = komi - area % 2 - 2 * std::floor((komi - area % 2) / 2);
  return above_draw < 0.5F ? above_draw : above_draw < 1.5F ? 1 - above_draw : above_draw - 2;
}

void SetRuleInputs(const Position& position, resnet::Inputs& inputs) {
  const Ledger& ledger = position.ledger();
  const bool by_territory = ledger.scoring == Scoring::kTerritory;
  const float komi = OwnKomi(position);
  inputs.globals[kOwnKomi] = komi / 20;
  if (ledger.ko_rule != KoRule::kSimple) {
    inputs.globals[kHasSuperko] = 1;
    inputs.globals[kKindOfSuperko] = ledger.ko_rule == KoRule::kPositional ? 0.5F : -0.5F;
  }
  inputs.globals[kSuicideAllowed] = ledger.allows_suicide;
  inputs.globals[kByTerritory] = inputs.globals[kSekiHasNoTerritory] = by_territory;
  if (!by_territory) inputs.globals[kKomiParity] = KomiParity(komi, position.board().area());
}

}  // namespace

resnet::Inputs NetworkInputs(const Query<Position>& query, bool assumes_suicide,
                             LadderReader& ladders) {
  const Position& position = query.position();
  const Board& board = position.board();
  const bool by_area = position.ledger().scoring == Scoring::kArea;
  // Told that a pass ends the game, a network expects dead stones to be counted as alive.
  const bool hides_passes =
      position.IsOver() || (position.turn().passes > 0 && by_area && query.ends_by_agreement);
  const int known_moves = hides_passes ? 0 : KnownMoves(query.history);

  resnet::Inputs inputs = {std::vector<std::uint32_t>(board.area())};
  SetRuleInputs(position, inputs);
  inputs.globals[kPassEnds] = position.turn().passes > 0 && !hides_passes;
  PlaneBits planes = {};
  for (int ago = 0; ago < known_moves; ++ago) {
    const Point point = query.history.rbegin()[ago].last();
    planes[point] |= 1 << (kLatestMove + ago);
    inputs.globals[kLatestWasPass + ago] = point == kNoPoint;
  }
  MarkStones(position, planes);
  MarkKoBans(query, planes);
  MarkLadders(query.history, known_moves, ladders, planes);
  if (by_area) MarkArea(position, assumes_suicide || position.ledger().allows_suicide, planes);
  board.ForEachPoint([&](Point point) {
    inputs.cells[CellOf(point, board.size(), query.symmetry)] = planes[point];
  });
  return inputs;
}

}  // namespace qiyuan::inline QIYUAN_ISA::go
