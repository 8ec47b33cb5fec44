#include <algorithm>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "eval/go/knowledge.h"
#include "eval/go/ownership.h"
#include "eval/go/tactics.h"
#include "rules/common/text.h"
#include "rules/go/vertex.h"

namespace qiyuan::inline QIYUAN_ISA::go {
namespace {

std::string ChainsText(const Board& board, const Ownership& ownership, Status status) {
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

std::string BoardText(const Board& board, const auto& value_at) {
  std::string text;
  for (int row = board.size() - 1; row >= 0; --row) {
    for (int column = 0; column < board.size(); ++column) {
      absl::StrAppendFormat(&text, "%s%.2f", column == 0 ? "" : " ",
                            value_at(PointAt(column, row)));
    }
    if (row > 0) text += '\n';
  }
  return text;
}

// The open points beside chains in seki, which are no territory.
PointSet EyesInSeki(const Board& board, const Ownership& ownership) {
  PointSet eyes = {};
  std::vector<Point> open;
  board.ForEachPoint([&](Point point) {
    if (board.Head(point) == point && ownership.StatusOf(point) == Status::kSeki)
      board.ForEachStone(point, [&](Point stone) { open.push_back(stone); });
  });
  while (!open.empty()) {
    const Point point = open.back();
    open.pop_back();
    for (const int side : kSides) {
      const Point beside = point + side;
      if (eyes[beside] || (board[beside] != kEmpty && !ownership.dead()[beside])) continue;
      eyes[beside] = true;
      open.push_back(beside);
    }
  }
  return eyes;
}

// With the dead stones taken off.
struct FinalCount {
  PointMap<Colour> owners;
  float black_lead;
};

FinalCount CountOf(const Position& position, const Ownership& ownership) {
  const Board& board = position.board();
  const auto [black, white] = position.ledger().Count(board, ownership.dead());
  FinalCount count{Owners(board, ownership.dead()), black - white};
  if (position.ledger().scoring == Scoring::kArea) return count;
  const PointSet eyes = EyesInSeki(board, ownership);
  board.ForEachPoint([&](Point point) {
    if (!eyes[point]) return;
    count.black_lead -= SignOf(count.owners[point]);
    count.owners[point] = kEmpty;
  });
  return count;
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

const char* Ending(const Position& position, const Ownership& ownership) {
  const bool confirmed = ownership.ConfirmsCount();
  const bool won = SignOf(position.mover()) * CountOf(position, ownership).black_lead > 0;
  // Neutral points do not matter to a winner whose pass ends the game.
  if (confirmed && won && position.turn().passes > 0) return "won";
  if (HasWorkLeft(position, ownership)) return "open";
  if (!confirmed) return "unclear";
  return won ? "won" : "lost";
}

}  // namespace

// Copies of the knowledge may be on other threads, so none shares it.
NetworkEvaluator& Knowledge::JudgeFor(const Position& position) {
  if (judge_.use_count() != 1 || judge_->size() != position.board().size())
    judge_ = std::make_shared<NetworkEvaluator>(NewEvaluator(position));
  return *judge_;
}

std::optional<std::string> Knowledge::OpinionOfNetwork(
    Query<Position> query, const std::vector<absl::string_view>& words) {
  if (!has_network_) return std::nullopt;
  NetworkEvaluator& judge = JudgeFor(query.position());
  if (words[0] == "network") return judge.name();
  if (words[0] == "inputs") return judge.InputsText(query);
  float optimism = NetworkEvaluator::kRootOptimism;
  if (words.size() < 2 || !absl::SimpleAtoi(words[1], &query.symmetry) ||
      (words.size() > 2 && !absl::SimpleAtof(words[2], &optimism))) {
    return std::nullopt;
  }
  return judge.RawText(query, optimism);
}

// Stones may follow a question about the count, to overrule the judgement of their chains.
std::optional<std::string> Knowledge::Opinion(const Query<Position>& query,
                                              const std::string& question) {
  const Position& position = query.position();
  const Board& board = position.board();
  const std::string topic = question.substr(0, question.find(' '));
  if (topic == "raw-nn" || topic == "inputs" || topic == "network")
    return OpinionOfNetwork(query, Words(question));
  Ownership ownership(board, UsesNetwork(position) ? SharesByNetwork(position, JudgeFor(position))
                                                   : SharesByPlayouts(board));
  for (const absl::string_view word : Words(absl::string_view(question).substr(topic.size()))) {
    const absl::StatusOr<Point> stone = ParseVertex(word, board.size());
    if (!stone.ok() || !IsStone(board[*stone])) return std::nullopt;
    ownership.Overrule(*stone);
  }
  if (topic == "alive") return ChainsText(board, ownership, Status::kAlive);
  if (topic == "dead") return ChainsText(board, ownership, Status::kDead);
  if (topic == "seki") return ChainsText(board, ownership, Status::kSeki);
  if (topic == "lead") return absl::StrCat(CountOf(position, ownership).black_lead);
  if (topic == "ending") return Ending(position, ownership);
  if (topic == "ownership")
    return BoardText(board, [&](Point point) { return ownership.At(point); });
  if (topic == "territory") {
    const FinalCount count = CountOf(position, ownership);
    return BoardText(board,
                     [&](Point point) { return static_cast<float>(SignOf(count.owners[point])); });
  }
  return std::nullopt;
}

}  // namespace qiyuan::inline QIYUAN_ISA::go
