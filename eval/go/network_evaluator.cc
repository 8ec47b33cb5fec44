#include "eval/go/network_evaluator.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "eval/go/pass_alive.h"

namespace qiyuan::inline QIYUAN_ISA::go {
namespace {

// A search of a million visits would not try a move below this.
constexpr float kLeastPrior = 1e-4F;

// Weights that are finite may still overflow, and no search could rank what comes of that.
float Sane(float output) { return std::isnan(output) ? 0 : std::clamp(output, -1e4F, 1e4F); }

struct Chances {
  float win;
  float loss;
  float no_result;
};

Chances ChancesOf(const resnet::Outputs& outputs, bool may_be_void) {
  const float win = Sane(outputs.outcome[0]);
  const float loss = Sane(outputs.outcome[1]);
  const float neither = may_be_void ? Sane(outputs.outcome[2]) : -INFINITY;
  const float most = std::max({win, loss, neither});
  const Chances odds = {std::exp(win - most), std::exp(loss - most), std::exp(neither - most)};
  const float sum = odds.win + odds.loss + odds.no_result;
  return {odds.win / sum, odds.loss / sum, odds.no_result / sum};
}

Outlook OutlookOf(const resnet::Outputs& outputs, Chances chances) {
  const float counted = 1 - chances.no_result;
  const float mean = Sane(outputs.score_mean);
  const float stdev = Sane(outputs.score_stdev);
  return {chances.win + chances.no_result / 2, counted * Sane(outputs.lead), counted * mean,
          counted * (mean * mean + stdev * stdev)};
}

// KataGo's networks have learnt to pass over stones in a pass-alive area, which our count takes as
// alive. If that count is no win, these are the moves that go towards capturing them.
std::vector<Move> CleaningMoves(const Query<Position>& query) {
  const Position& position = query.position();
  const Board& board = position.board();
  const bool is_late = 2 * std::ssize(board.empties()) < board.area() || position.turn().passes > 0;
  if (query.ends_by_agreement || !is_late || position.Lead(position.mover()) > 0) return {};
  const PointMap<Colour> area = PassAliveArea(board, position.ledger().allows_suicide);
  std::vector<Move> moves;
  for (const Move move : query.moves) {
    if (area[move.point] == position.mover() &&
        CountSides(board.Around(move.point), Opposite(position.mover())) > 0) {
      moves.push_back(move);
    }
  }
  return moves;
}

void AppendRows(int size, const auto& text_at, std::string& text) {
  for (int row = size - 1; row >= 0; --row) {
    for (int column = 0; column < size; ++column) text_at(PointAt(column, row));
    text += '\n';
  }
}

}  // namespace

NetworkEvaluator::Asked NetworkEvaluator::Note(const Query<Position>& query) {
  const Ledger& ledger = query.position().ledger();
  inputs_.push_back(NetworkInputs(query, runner_.model().assumes_suicide, ladders_));
  return {{query.moves.begin(), query.moves.end()},
          query.symmetry,
          query.is_root,
          ledger.ko_rule == KoRule::kSimple || ledger.scoring == Scoring::kTerritory,
          CleaningMoves(query)};
}

void NetworkEvaluator::Request(const Query<Position>& query) { asked_.push_back(Note(query)); }

std::vector<Evaluation<Move>> NetworkEvaluator::EvaluateRequests() {
  std::vector<Evaluation<Move>> evaluations;
  if (inputs_.empty()) return evaluations;
  for (const resnet::Outputs& outputs : runner_.Run(inputs_))
    evaluations.push_back(EvaluationOf(asked_[evaluations.size()], outputs));
  inputs_.clear();
  asked_.clear();
  return evaluations;
}

// In the order of the moves.
std::vector<Prior<Move>> NetworkEvaluator::PolicyOf(const Asked& asked,
                                                    const resnet::Outputs& outputs,
                                                    float optimism) const {
  const int size = runner_.size();
  std::vector<Prior<Move>> policy;
  policy.reserve(asked.moves.size());
  float most = -INFINITY;
  for (const Move move : asked.moves) {
    const int cell = move == kPass ? size * size : CellOf(move.point, size, asked.symmetry);
    float logit = outputs.policy[cell];
    if (!outputs.optimistic_policy.empty())
      logit += optimism * (outputs.optimistic_policy[cell] - logit);
    policy.push_back({move, Sane(logit)});
    most = std::max(most, policy.back().share);
  }
  float sum = 0;
  for (Prior<Move>& prior : policy) sum += prior.share = std::exp(prior.share - most);
  for (Prior<Move>& prior : policy) prior.share /= sum;
  return policy;
}

Evaluation<Move> NetworkEvaluator::EvaluationOf(const Asked& asked,
                                                const resnet::Outputs& outputs) const {
  Evaluation<Move> evaluation = {OutlookOf(outputs, ChancesOf(outputs, asked.may_be_void)),
                                 Sane(outputs.value_error) / 2, Sane(outputs.score_error)};
  std::vector<Prior<Move>> policy = PolicyOf(asked, outputs, asked.is_root ? kRootOptimism : 1);
  for (const Move move : asked.cleaning_moves) {
    std::ranges::find(policy, move, &Prior<Move>::move)->share +=
        0.9F * policy.back().share / asked.cleaning_moves.size();
  }
  if (!asked.cleaning_moves.empty()) policy.back().share *= 0.1F;
  std::erase_if(policy, [&](const Prior<Move>& prior) {
    return !asked.is_root && prior.share < kLeastPrior && prior.move != kPass;
  });
  std::ranges::stable_sort(policy, std::greater(), &Prior<Move>::share);
  evaluation.policy = {policy.begin(), policy.end()};

  const int size = runner_.size();
  evaluation.ownership.reserve(size * size);
  for (int row = size - 1; row >= 0; --row) {
    for (int column = 0; column < size; ++column) {
      const float share =
          Sane(outputs.ownership[CellOf(PointAt(column, row), size, asked.symmetry)]);
      evaluation.ownership.push_back(static_cast<std::int8_t>(share * Evaluation<Move>::kOwned));
    }
  }
  return evaluation;
}

std::string NetworkEvaluator::RawText(const Query<Position>& query, float optimism) {
  const Asked asked = Note(query);
  const resnet::Outputs outputs = runner_.Run(std::exchange(inputs_, {})).front();
  Chances chances = ChancesOf(outputs, asked.may_be_void);
  const Outlook outlook = OutlookOf(outputs, chances);
  const int sign = -SignOf(query.position().mover());
  if (sign < 0) std::swap(chances.win, chances.loss);
  std::string text = absl::StrFormat(
      "symmetry %d\nwhiteWin %.6f\nwhiteLoss %.6f\nnoResult %.6f\nwhiteLead %.3f\n"
      "whiteScoreSelfplay %.3f\nwhiteScoreSelfplaySq %.3f\nvarTimeLeft %.3f\n"
      "shorttermWinlossError %.3f\nshorttermScoreError %.3f\npolicy\n",
      query.symmetry, chances.win, chances.loss, chances.no_result, sign * outlook.lead,
      sign * outlook.margin, outlook.margin_squared, outputs.time_left, outputs.value_error,
      outputs.score_error);
  PointMap<std::optional<float>> shares = {};
  for (const auto [move, share] : PolicyOf(asked, outputs, optimism)) shares[move.point] = share;
  const auto append_share = [&](Point point) {
    if (shares[point]) absl::StrAppendFormat(&text, "%8.6f ", *shares[point]);
    if (!shares[point]) text += "    NAN ";
  };
  const auto append_owner = [&](Point point) {
    absl::StrAppendFormat(&text, "%9.7f ",
                          sign * outputs.ownership[CellOf(point, runner_.size(), query.symmetry)]);
  };
  AppendRows(runner_.size(), append_share, text);
  text += "policyPass ";
  append_share(kPass.point);
  text += "\nwhiteOwnership\n";
  AppendRows(runner_.size(), append_owner, text);
  return text;
}

std::string NetworkEvaluator::InputsText(const Query<Position>& query) {
  const resnet::Inputs inputs = NetworkInputs(query, runner_.model().assumes_suicide, ladders_);
  return absl::StrCat(absl::StrJoin(inputs.globals, " "), "\n", absl::StrJoin(inputs.cells, " "));
}

}  // namespace qiyuan::inline QIYUAN_ISA::go
