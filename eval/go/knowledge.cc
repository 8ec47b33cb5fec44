#include "eval/go/knowledge.h"

#include <algorithm>
#include <cmath>

#include "eval/go/priors.h"
#include "eval/go/tactics.h"

namespace qiyuan::inline QIYUAN_ISA::go {
namespace {

// With more safe moves than this, one of them is as good as a pass.
constexpr int kFewMoves = 8;

// The part of a reward that follows the margin. It keeps play purposeful when nearly every playout
// is won, or lost.
constexpr float kMarginShare = 0.06F;

bool WinsByPassing(const Position& position) {
  return position.turn().passes == 1 && position.Lead(position.mover()) > 0;
}

}  // namespace

Coverage Knowledge::GenerateCandidates(const Position& position, Position::MoveList& moves) {
  if (WinsByPassing(position)) {
    moves.Add(kPass);
    return Coverage::kComplete;
  }
  const Board& board = position.board();
  int safe_moves = 0;
  for (const Point point : board.empties()) {
    if (!position.IsLegal(point) || FillsEye(board, point, position.mover())) continue;
    moves.Add(Move::At(point));
    safe_moves += !IsSelfAtari(board, point, position.mover());
  }
  if (safe_moves <= kFewMoves || position.turn().passes == 1) moves.Add(kPass);
  return Coverage::kPruned;
}

int Knowledge::Order(const Position& position, Move move) {
  return static_cast<int>(100 * MoveWeight(position, move));
}

std::optional<Score> Knowledge::Probe(const Position& position) {
  if (WinsByPassing(position)) return WinIn(1);
  return std::nullopt;
}

void Knowledge::WeighMoves(const Position& position, std::span<const Move> moves,
                           std::span<float> weights) {
  std::transform(moves.begin(), moves.end(), weights.begin(),
                 [&](Move move) { return MoveWeight(position, move); });
}

// Playouts fill their own territory, so they can only be counted by area. A lead in territory is
// the lead in area less the lead in stones played, which from here on changes only if the mover
// also gets the last stone. The mover assumes the worse case.
void Knowledge::PrepareSearch(const Position& root) {
  const Ledger& ledger = root.ledger();
  playout_bonus_ = ledger.WhiteBonus();
  if (ledger.scoring == Scoring::kArea) return;
  int stones_lead = ledger.prisoners[1] - ledger.prisoners[0] + SignOf(root.mover());
  root.board().ForEachPoint([&](Point point) { stones_lead += SignOf(root.board()[point]); });
  playout_bonus_ += stones_lead;
}

Rewards Knowledge::Reward(const Position& position) const {
  const Board& board = position.board();
  const float lead =
      position.IsOver() ? position.Lead(kBlack) : PlayoutAreaLead(board) - playout_bonus_;
  const float sign = (lead > 0) - (lead < 0);
  const float margin = lead / (std::abs(lead) + board.area() / 4.0F);
  const float black = 0.5F + 0.5F * ((1 - kMarginShare) * sign + kMarginShare * margin);
  return {black, 1 - black};
}

}  // namespace qiyuan::inline QIYUAN_ISA::go
