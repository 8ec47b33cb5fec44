#include "eval/junqi/greedy.h"

#include <algorithm>

namespace qiyuan::inline QIYUAN_ISA::junqi {
namespace {

constexpr PerKind<int> kWorth = {100, 70, 45, 30, 20, 12, 7, 4, 12, 15, 35, 1000};
constexpr double kPerLink = 0.1;
constexpr double kFlipScore = 0.5;

using Goals = MoveList<Point, kArmySize>;

double AttackScore(Kind attacker, KindSet defenders) {
  int sum = 0;
  int pieces = 0;
  for (const Kind kind : Members<Kind>(defenders)) {
    sum += kArmyCounts[kind] * Gain(FightOf(attacker, kind), kWorth[attacker], kWorth[kind]);
    pieces += kArmyCounts[kind];
  }
  return static_cast<double>(sum) / pieces;
}

double ApproachScore(const Board& board, Move move, const Goals& goals) {
  const auto distance = [&](Point from) {
    int least = kMaxPoints;
    for (const Point goal : goals) least = std::min(least, board.Distance(from, goal));
    return least;
  };
  return kPerLink * (distance(move.from) - distance(move.to));
}

// It remembers no fights.
KindSet Suspected(const View& view, PieceId piece) {
  if (view.seen()[piece] != kUnknown) return Only(view.seen()[piece]);
  if (view.HasMoved(piece)) return kMovable;
  return DeployableOn(view.field().board(), OwnerOf(piece), view.field().PointOf(piece));
}

}  // namespace

double ScoreGreedily(const View& view, Move move) {
  const Field& field = view.field();
  if (!field.IsEmpty(move.to)) {
    return AttackScore(view.seen()[field.At(move.from)], Suspected(view, field.At(move.to)));
  }
  Goals goals;
  for (const Seat enemy : Members(field.Enemies(field.ToMove()))) {
    for (const Point point : field.board().Headquarters(enemy)) {
      if (OwnerOf(field.At(point)) == enemy) goals.Add(point);
    }
  }
  return ApproachScore(field.board(), move, goals);
}

double ScoreGreedily(const FlipView& view, Move move) {
  if (IsFlip(move)) return kFlipScore;
  const Kind kind = view.KindAt(move.from);
  if (Has(view.Occupied(), move.to)) return AttackScore(kind, Only(view.KindAt(move.to)));
  const Colour colour = view.ColourOf(view.ToMove());
  Goals goals;
  for (const Point point : Members<Point>(view.FaceUp(1 - colour))) {
    const Kind prey = view.KindAt(point);
    const bool exposed = !view.board().IsCamp(point) && Has(view.Targets(colour, kind), prey);
    if (exposed && FightOf(kind, prey) == Fight::kWon) goals.Add(point);
  }
  return ApproachScore(view.board(), move, goals);
}

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
