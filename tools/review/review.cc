#include "tools/review/review.h"

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "absl/strings/str_format.h"
#include "engine/records/notes.h"
#include "engine/records/players_notation.h"
#include "rules/common/status.h"

namespace qiyuan::review {
namespace {

// The least loss of each grade after kSound.
constexpr std::array<double, 3> kGradeLosses = {0.05, 0.10, 0.20};
constexpr std::size_t kShownPlies = 8;

// 1 when winning, -1 when losing, 0 when level.
int Standing(double win_rate) { return (win_rate > 0.65) - (win_rate < 0.35); }

bool IsDuel(const Game& game) { return game.Seats() == 2 && !game.HasSecrets(); }

std::string EvaluationText(const Game& game, Score score) {
  if (game.info().points_of_score != nullptr && !IsDecisive(score)) {
    return absl::StrFormat("%+.2f", game.info().points_of_score(score));
  }
  if (IsDecisive(score) && !HasDistance(score)) return score > 0 ? "won" : "lost";
  return records::ScoreText(score);
}

class Reviewer {
 public:
  Reviewer(const Game& game, const Effort& effort) : effort_(effort), player_(game.NewPlayer()) {}

  absl::Status Prepare(const Game& game) {
    QIYUAN_RETURN_IF_ERROR(player_->Configure(effort_.options));
    return player_->Prepare(game);
  }

  absl::StatusOr<std::vector<Choice>> Weigh(const Game& game, std::vector<std::string> only_moves) {
    SearchLimits limits = effort_.limits;
    limits.only_moves = std::move(only_moves);
    limits.forecast.ends_by_agreement = game.info().records.ends_by_agreement;
    SearchControl control;
    if (effort_.time) control.StartBudget({*effort_.time, *effort_.time});
    QIYUAN_ASSIGN_OR_RETURN(const SearchReport report,
                            player_->Search(game, limits, control, nullptr));
    std::vector<Choice> choices;
    for (const ReportedLine& line : report.lines) {
      choices.push_back({{},
                         {},
                         line.score,
                         EvaluationText(game, line.score),
                         line.win_rate,
                         report.solved || IsDecisive(line.score),
                         line.forecast});
      if (line.forecast)
        choices.back().evaluation = absl::StrFormat("%+.1f", line.forecast->outlook.lead);
      SetLine(game, line.moves, choices.back());
    }
    return choices;
  }

  ReviewedMove ReviewMove(const Game& before, const records::RecordedMove& move) {
    ReviewedMove judged{.seat = move.seat, .move = move.text, .text = MoveText(before, move.text)};
    // What was learnt from one seat's view must not help another.
    if (before.HasSecrets()) player_->Clear();
    const auto best = Weigh(before, {});
    if (!best.ok()) return judged;
    const bool is_best = best->front().moves.front().text == move.text;
    if (before.HasSecrets() && before.LegalMoves().empty()) return judged;
    const auto played = is_best ? best : WeighPlayed(before, move.text, best->front().proved);
    if (!played.ok()) return judged;
    judged.played = played->front();
    if (const auto& forecast = judged.played->forecast)
      judged.points_lost =
          std::max(0.0F, best->front().forecast->outlook.lead - forecast->outlook.lead);
    // With all of the effort spent on it, the move played may turn out the better one.
    const bool is_better =
        judged.played->win_rate > best->front().win_rate && judged.points_lost.value_or(0) == 0;
    judged.best = is_better ? *judged.played : best->front();
    if (judged.grade() >= Grade::kMistake) {
      judged.diagram = before.Diagram(move.seat, effort_.glyphs).value_or("");
    }
    return judged;
  }

 private:
  // A search that is held to one move uses no solver, and its guess is no match for a proof. So
  // against a proved move, the one played is valued by a free search of the position after it.
  absl::StatusOr<std::vector<Choice>> WeighPlayed(const Game& before, const std::string& move,
                                                  bool against_proof) {
    const std::unique_ptr<Game> after = before.Clone();
    if (!against_proof || !IsDuel(before) || !after->Play(move).ok() || after->Result().finished) {
      return Weigh(before, {move});
    }
    QIYUAN_ASSIGN_OR_RETURN(const std::vector<Choice> replies, Weigh(*after, {}));
    Choice choice = replies.front();
    if (after->ToMove() != before.ToMove()) {
      choice.score = -choice.score;
      choice.win_rate = 1 - choice.win_rate;
    }
    choice.score = Delayed(choice.score, 1);
    choice.evaluation = EvaluationText(before, choice.score);
    choice.moves.insert(choice.moves.begin(), {before.ToMove(), move});
    choice.line.insert(choice.line.begin(), MoveText(before, move));
    return std::vector<Choice>{choice};
  }

  std::string MoveText(const Game& before, const std::string& move) const {
    return effort_.glyphs == Glyphs::kAscii ? move : records::PlayersNotation(before, move);
  }

  // With secrets, the rest of a line is played on a guess.
  void SetLine(const Game& start, const std::vector<std::string>& moves, Choice& choice) const {
    const std::unique_ptr<Game> game = start.Clone();
    for (const std::string& move : moves) {
      choice.moves.push_back({game->ToMove(), move});
      choice.line.push_back(MoveText(*game, move));
      if (start.HasSecrets() || choice.line.size() == kShownPlies || !game->Play(move).ok()) break;
    }
  }

  const Effort& effort_;
  std::unique_ptr<Player> player_;
};

}  // namespace

Grade GradeOfLoss(double loss) {
  return static_cast<Grade>(std::count_if(kGradeLosses.begin(), kGradeLosses.end(),
                                          [&](double least) { return loss >= least; }));
}

bool ReviewedMove::IsTurningPoint() const {
  return grade() >= Grade::kMistake && Standing(played->win_rate) < Standing(best->win_rate);
}

absl::StatusOr<Review> ReviewGame(const records::Record& record, const Effort& effort,
                                  const std::function<void()>& on_progress) {
  QIYUAN_ASSIGN_OR_RETURN(const std::unique_ptr<Game> start, records::StartOf(record));
  Reviewer reviewer(*start, effort);
  QIYUAN_RETURN_IF_ERROR(reviewer.Prepare(*start));
  Review review{record, IsDuel(*start)};
  const auto assess = [&](const Game& before, const records::RecordedMove& move) {
    if (!move.IsLegalMove()) return;
    // In Go a seat may move twice running.
    const auto turned = before.WithTurn(move.seat);
    review.moves.push_back(
        reviewer.ReviewMove(before.ToMove() != move.seat && turned.ok() ? **turned : before, move));
    review.moves.back().number = static_cast<int>(review.moves.size());
    review.moves.back().node = &move - record.moves.data();
    on_progress();
  };
  records::ForEachNode(*start, record.moves, assess);
  return review;
}

absl::StatusOr<std::vector<Choice>> ReviewPosition(const Game& game, const Effort& effort) {
  Reviewer reviewer(game, effort);
  QIYUAN_RETURN_IF_ERROR(reviewer.Prepare(game));
  return reviewer.Weigh(game, {});
}

const char* GradeName(Grade grade) {
  return std::array{"", "inaccuracy", "mistake", "blunder"}[static_cast<int>(grade)];
}

const char* GradeMark(Grade grade) {
  return std::array{"", "?!", "?", "??"}[static_cast<int>(grade)];
}

}  // namespace qiyuan::review
