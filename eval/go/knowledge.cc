#include "eval/go/knowledge.h"

#include <algorithm>
#include <cmath>

#include "eval/go/tactics.h"

namespace qiyuan::inline QIYUAN_ISA::go {
namespace {

// With more safe moves than this, one of them is as good as a pass.
constexpr int kFewMoves = 8;

// The part of a reward that follows the margin. It keeps play purposeful when nearly every playout
// is won, or lost.
constexpr float kMarginShare = 0.06F;

// Dynamic komi (Baudiš, 2011). Playouts see a handicap game as decided from the start, and then
// tell no moves apart. So White gets the stones' worth as komi, less and less as the board fills.
float DynamicKomi(const Position& root) {
  constexpr float kPointsPerStone = 8;
  constexpr float kCoverAtWhichItEnds = 0.55F;
  const Board& board = root.board();
  const float cover = 1 - static_cast<float>(board.empties().size()) / board.area();
  const float allowance = kPointsPerStone * root.ledger().handicap;
  return std::round(allowance * std::max(0.0F, 1 - cover / kCoverAtWhichItEnds));
}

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

FeatureVector Knowledge::DescribeMove(const Position& position, Move move) {
  return move == kPass ? FeatureVector{} : MovePolicy::Describe(position, move.point);
}

int Knowledge::Order(const Position& position, Move move) const {
  return move == kPass ? 0 : move_policy_->Of(position, move.point);
}

std::optional<Score> Knowledge::Probe(const Position& position) {
  if (WinsByPassing(position)) return WinIn(1);
  return std::nullopt;
}

void Knowledge::WeighMoves(const Position& position, std::span<const Move> moves,
                           std::span<float> weights) const {
  constexpr float kWidestLogit = 20;
  float sum = 0;
  for (std::size_t index = 0; index < moves.size(); ++index) {
    const float logit = static_cast<float>(Order(position, moves[index])) / MovePolicy::kLogit;
    sum += weights[index] = std::exp(std::clamp(logit, -kWidestLogit, kWidestLogit));
  }
  // Records leave passes out, so they teach nothing about them. One counts as an average move.
  const auto pass = std::find(moves.begin(), moves.end(), kPass);
  if (pass != moves.end()) weights[pass - moves.begin()] = sum / static_cast<float>(moves.size());
}

// Playouts fill their own territory, so they can only be counted by area. A lead in territory is
// the lead in area less the lead in stones played, which from here on changes only if the mover
// also gets the last stone. The mover assumes the worse case.
void Knowledge::PrepareSearch(const Position& root) {
  const Ledger& ledger = root.ledger();
  dynamic_komi_ = DynamicKomi(root);
  playout_bonus_ = ledger.WhiteBonus();
  if (ledger.scoring == Scoring::kArea) return;
  playout_bonus_ += root.BlackLeadInStonesPlayed() + SignOf(root.mover());
}

std::optional<Rewards> Knowledge::RealReward(const Position& position) const {
  if (dynamic_komi_ == 0) return std::nullopt;
  return RewardWith(position, playout_bonus_);
}

Rewards Knowledge::RewardWith(const Position& position, float white_bonus) {
  const Board& board = position.board();
  const float lead =
      position.IsOver() ? position.Lead(kBlack) : PlayoutAreaLead(board) - white_bonus;
  const float sign = (lead > 0) - (lead < 0);
  const float margin = lead / (std::abs(lead) + board.area() / 4.0F);
  const float black = 0.5F + 0.5F * ((1 - kMarginShare) * sign + kMarginShare * margin);
  return {black, 1 - black};
}

}  // namespace qiyuan::inline QIYUAN_ISA::go
