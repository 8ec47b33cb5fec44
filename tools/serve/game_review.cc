#include "tools/serve/game_review.h"

namespace qiyuan::serve {

GameReview::GameReview(const Table& table, NodeId first)
    : table_(table), path_(table.tree().PathTo(table.head())), place_(table.tree()[first].ply) {
  SkipToWork();
}

std::vector<std::string> GameReview::OnlyMoves() const {
  return best_ && !IsDuel() ? std::vector{NextMove()->text} : std::vector<std::string>();
}

void GameReview::Take(const ReportedLine* found, std::map<NodeId, Verdict>& verdicts) {
  const bool was_held = best_ && !IsDuel();
  if (best_ && found != nullptr) {
    const NodeId judged = path_[place_ + was_held];
    const bool is_movers = table_.tree()[judged].move.seat == mover_;
    const double loss = best_->win_rate - (is_movers ? found->win_rate : 1 - found->win_rate);
    const review::Grade grade = review::GradeOfLoss(loss);
    std::optional<double> points;
    if (best_->forecast && found->forecast)
      points = std::max(0.0F, best_->forecast->outlook.lead -
                                  (is_movers ? 1 : -1) * found->forecast->outlook.lead);
    if (grade != review::Grade::kSound) verdicts[judged] = {grade, loss, *best_, points};
  }
  best_.reset();
  const records::RecordedMove* next = NextMove();
  if (!was_held && found != nullptr && next != nullptr && next->IsLegalMove() &&
      next->seat == mover_ && next->position.empty() && next->text != found->moves.front()) {
    best_ = *found;
  }
  if (best_ && !IsDuel()) return;
  ++place_;
  SkipToWork();
}

const records::RecordedMove* GameReview::NextMove() const {
  return place_ + 1 < path_.size() ? &table_.tree()[path_[place_ + 1]].move : nullptr;
}

void GameReview::SkipToWork() {
  for (; !IsDone(); ++place_, best_.reset()) {
    const std::unique_ptr<Game> game = table_.tree().GameAt(node());
    mover_ = game->ToMove();
    if (table_.MayKnowSecretsOf(mover_) && !game->LegalMoves().empty()) return;
  }
}

}  // namespace qiyuan::serve
