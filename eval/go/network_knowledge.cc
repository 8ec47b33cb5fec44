// The members of Knowledge that serve MCTS with a network.

#include <algorithm>

#include "eval/go/knowledge.h"
#include "eval/learn/weights.h"
#include "rules/common/status.h"

namespace qiyuan::inline QIYUAN_ISA::go {

absl::string_view Knowledge::BuiltInNetworkFile() {
  return std::ranges::find(EmbeddedWeights(), "go-network", &EmbeddedFile::name)->bytes;
}

absl::Status Knowledge::LoadNetwork(absl::string_view bytes) {
  std::shared_ptr<const resnet::Network> loaded;
  if (!bytes.empty()) {
    QIYUAN_ASSIGN_OR_RETURN(resnet::Model model, resnet::Model::Parse(bytes));
    loaded = std::make_shared<const resnet::Network>(std::move(model));
  }
  loaded_network_ = std::move(loaded);
  has_network_ = true;
  judge_.reset();
  return absl::OkStatus();
}

void Knowledge::DropNetwork() {
  loaded_network_.reset();
  has_network_ = false;
  judge_.reset();
}

bool Knowledge::UsesNetwork(const Position& position) const {
  // The built-in one was taught no smaller board, and there playouts see to the end.
  constexpr int kSmallestTaught = 7;
  return loaded_network_ || (has_network_ && position.board().size() >= kSmallestTaught);
}

NetworkEvaluator Knowledge::NewEvaluator(const Position& position) const {
  if (loaded_network_) return {loaded_network_, position.board().size()};
  static const auto built_in =
      std::make_shared<const resnet::Network>(*resnet::Model::Parse(BuiltInNetworkFile()));
  return {built_in, position.board().size()};
}

Evaluation<Move> Knowledge::FinalOutlook(const Position& position) {
  const Board& board = position.board();
  const float lead = position.Lead(position.mover());
  Evaluation<Move> evaluation = {.outlook = {lead == 0  ? 0.5F
                                             : lead > 0 ? 1.0F
                                                        : 0.0F,
                                             lead, lead, lead * lead},
                                 .ownership = std::vector<std::int8_t>(board.area())};
  const PointMap<Colour> owners = Owners(board);
  board.ForEachPoint([&](Point point) {
    evaluation.ownership[CellOf(point, board.size())] =
        SignOf(owners[point]) * SignOf(position.mover()) * Evaluation<Move>::kOwned;
  });
  return evaluation;
}

// Against dragging out a finished game with moves inside either side's territory, and under
// territory scoring against passing before the neutral points are filled.
float Knowledge::RootBonus(const Position& position, Move move, const Evaluation<Move>& root) {
  constexpr float kPenalty = -0.5F;
  constexpr float kCertain = 0.9F * Evaluation<Move>::kOwned;
  const Board& board = position.board();
  if (move == kPass) return position.ledger().scoring == Scoring::kTerritory ? kPenalty * 2 / 3 : 0;
  const float share = root.ownership[CellOf(move.point, board.size())];
  if (position.turn().ko != kNoPoint || std::abs(share) < kCertain) return 0;
  const Colour enemy = Opposite(position.mover());
  const bool has_purpose = std::ranges::any_of(kSides, [&](int side) {
    const Point beside = move.point + side;
    if (share < 0) return board.IsInAtari(beside, enemy);
    return board[beside] == enemy || board.IsInAtari(beside, position.mover());
  });
  return has_purpose ? 0 : kPenalty;
}

}  // namespace qiyuan::inline QIYUAN_ISA::go
