#include <algorithm>
#include <vector>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "eval/go/knowledge.h"
#include "eval/go/ownership.h"
#include "eval/go/tactics.h"
#include "rules/go/vertex.h"

namespace qiyuan::inline QIYUAN_ISA::go {
namespace {

std::string ChainsText(const Board& board, Status status) {
  const Ownership ownership(board);
  std::vector<std::string> chains;
  board.ForEachPoint([&](Point head) {
    if (board.Head(head) != head || ownership.StatusOf(head) != status) return;
    std::vector<std::string> stones;
    board.ForEachPoint([&](Point point) {
      if (board.Head(point) == head) stones.push_back(VertexText(point));
    });
    chains.push_back(absl::StrJoin(stones, " "));
  });
  return absl::StrJoin(chains, "\n");
}

std::string OwnershipText(const Board& board) {
  const Ownership ownership(board);
  std::string text;
  for (int row = board.size() - 1; row >= 0; --row) {
    for (int column = 0; column < board.size(); ++column) {
      absl::StrAppendFormat(&text, "%s%.2f", column == 0 ? "" : " ",
                            ownership.At(PointAt(column, row)));
    }
    if (row > 0) text += '\n';
  }
  return text;
}

float BlackLead(const Position& position, const Ownership& ownership) {
  const auto [black, white] = position.ledger().Count(position.board(), ownership.dead());
  return black - white;
}

// Whether the mover can safely play on or beside a point that is in doubt.
bool HasWorkLeft(const Position& position, const Ownership& ownership) {
  const Board& board = position.board();
  return std::any_of(board.empties().begin(), board.empties().end(), [&](Point point) {
    bool matters = ownership.IsInDoubt(point);
    for (const int side : kSides) matters |= ownership.IsInDoubt(point + side);
    return matters && position.IsLegal(point) && !FillsEye(board, point, position.mover()) &&
           !IsSelfAtari(board, point, position.mover());
  });
}

const char* Ending(const Position& position) {
  const Ownership ownership(position.board());
  const bool confirmed = ownership.ConfirmsCount();
  const bool won = SignOf(position.mover()) * BlackLead(position, ownership) > 0;
  // Neutral points do not matter to a winner whose pass ends the game.
  if (confirmed && won && position.turn().passes > 0) return "won";
  if (HasWorkLeft(position, ownership)) return "open";
  if (!confirmed) return "unclear";
  return won ? "won" : "lost";
}

}  // namespace

std::optional<std::string> Knowledge::Opinion(const Position& position, const std::string& question,
                                              Rng& /*rng*/) {
  const Board& board = position.board();
  if (question == "alive") return ChainsText(board, Status::kAlive);
  if (question == "dead") return ChainsText(board, Status::kDead);
  if (question == "seki") return ChainsText(board, Status::kSeki);
  if (question == "lead") return absl::StrCat(BlackLead(position, Ownership(board)));
  if (question == "ending") return Ending(position);
  if (question == "ownership") return OwnershipText(board);
  return std::nullopt;
}

}  // namespace qiyuan::inline QIYUAN_ISA::go
