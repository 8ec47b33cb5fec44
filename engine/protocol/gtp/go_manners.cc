#include "engine/protocol/gtp/go_manners.h"

#include <algorithm>
#include <vector>

#include "engine/protocol/gtp/turns.h"
#include "engine/records/formats/go_setup.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::gtp {
namespace {

constexpr Seat kBlack = 0;
constexpr Seat kWhite = 1;

int Area(const Game& game) { return game.spec().Integer("size") * game.spec().Integer("size"); }

int StonesOnBoard(const Game& game) {
  const std::string rows = game.Ask("board").value_or("");
  return std::count(rows.begin(), rows.end(), 'X') + std::count(rows.begin(), rows.end(), 'O');
}

bool OpponentHasPassed(const Game& game) {
  const int last = game.Plies() - 1;
  return last >= 0 && game.MoveAt(last) == "pass" && game.MoverAt(last) != game.ToMove();
}

absl::StatusOr<bool> LeavesDeadEnemies(Session& judge, const Game& game) {
  QIYUAN_ASSIGN_OR_RETURN(const std::string dead, judge.Opinion(game, "dead"));
  QIYUAN_ASSIGN_OR_RETURN(const std::string position, game.PositionText());
  const std::vector<absl::string_view> stones = Words(dead);
  const std::vector<std::string> enemies =
      records::StonesIn(position, game.ToMove() == kBlack ? 'O' : 'X');
  return std::find_first_of(stones.begin(), stones.end(), enemies.begin(), enemies.end()) !=
         stones.end();
}

bool IsMoveOf(const Game& game, int ply, Seat seat) {
  return ply < game.Plies() && game.MoverAt(ply) == seat;
}

// Whether the black stones before that ply are a handicap: White answers them with a single move.
bool IsAnsweredAt(const Game& game, int ply, bool white_is_asked) {
  if (ply == game.Plies()) return white_is_asked;
  return IsMoveOf(game, ply, kWhite) && !IsMoveOf(game, ply + 1, kWhite);
}

}  // namespace

absl::StatusOr<std::unique_ptr<Game>> WithRealHandicap(const Game& game, const GuiState& gui,
                                                       bool white_is_asked) {
  const std::string stones = game.StartText();
  if (!gui.free_handicap.empty() && records::StonesIn(stones, 'X') == gui.free_handicap) {
    if (IsAnsweredAt(game, 0, game.ToMove() == kWhite)) return game.Clone();
    return Replay(game, game.spec().Text(), records::WithHandicap(stones, 0));
  }

  records::GoSetup run = {.is_handicap = true};
  int ply = 0;
  for (; IsMoveOf(game, ply, kBlack) && game.MoveAt(ply) != "pass"; ++ply) {
    run.black.push_back(game.MoveAt(ply));
  }
  if (ply < 2 || !IsAnsweredAt(game, ply, white_is_asked)) return game.Clone();

  const std::unique_ptr<Game> start = game.Clone();
  QIYUAN_RETURN_IF_ERROR(start->SetPosition(stones));
  if (StonesOnBoard(*start) > 0) return game.Clone();
  QIYUAN_RETURN_IF_ERROR(records::SetUp(*start, run));
  return Replay(game, game.spec().Text(), start->StartText(), ply);
}

absl::StatusOr<std::unique_ptr<Game>> GameToSearch(const Game& game, const GuiState& gui,
                                                   Seat seat) {
  QIYUAN_ASSIGN_OR_RETURN(std::unique_ptr<Game> turned, GiveTurn(game, seat));
  if (IsGo(game)) return WithRealHandicap(*turned, gui, seat != BlackSeat(game));
  return turned;
}

bool EndsByAgreement(const Game& game, const GuiState& gui) {
  return IsGo(game) && (gui.passes_politely || game.spec().Value("scoring") == "territory");
}

absl::StatusOr<PassAdvice> AdviseOnPassing(Session& judge, const Game& game, const GuiState& gui,
                                           bool cleanup) {
  if (cleanup) {
    QIYUAN_ASSIGN_OR_RETURN(const bool unfinished, LeavesDeadEnemies(judge, game));
    return unfinished ? PassAdvice::kForbidden : PassAdvice::kAsSearched;
  }
  if (!EndsByAgreement(game, gui)) return PassAdvice::kAsSearched;
  if (!OpponentHasPassed(game) && StonesOnBoard(game) < Area(game) / 4) return PassAdvice::kPlayOn;
  QIYUAN_ASSIGN_OR_RETURN(const std::string ending, judge.Opinion(game, "ending"));
  if (ending == "open") return PassAdvice::kForbidden;
  const bool concedes = ending == "lost" && OpponentHasPassed(game);
  return ending == "won" || concedes ? PassAdvice::kPass : PassAdvice::kPlayOn;
}

bool ShouldResign(const Game& game, const GuiState& gui, const ReportedLine& best) {
  // A network's first look tells more than a hundred playouts.
  const std::uint64_t fewest_visits = best.forecast ? 1 : 100;
  // White starts a handicap game far behind, and is meant to catch up.
  const bool catching_up = game.ToMove() == kWhite && records::HandicapIn(game.StartText()) > 0;
  return 100 * best.win_rate < gui.resign_percent && best.visits >= fewest_visits &&
         StonesOnBoard(game) >= Area(game) * (catching_up ? 0.55 : 0.3);
}

}  // namespace qiyuan::gtp
