// `solve` in the real games, against brute force that knows only their rules.

#include <algorithm>
#include <map>

#include "gtest/gtest.h"
#include "rules/rng.h"
#include "tests/support/specs.h"

namespace qiyuan::testing {
namespace {

// For the side of `seat`: 1, 0 or -1. A game that goes on beyond `plies` counts as drawn.
int ValueByForce(Game& game, Seat seat, int plies, int alpha = -1, int beta = 1) {
  if (const Outcome outcome = game.Result(); outcome.finished || plies == 0) {
    return outcome.winners == 0 ? 0 : outcome.WonBy(seat) ? 1 : -1;
  }
  const bool is_ours = game.Allied(seat, game.ToMove());
  for (const std::string& move : game.LegalMoves()) {
    EXPECT_TRUE(game.Play(move).ok());
    const int value = ValueByForce(game, seat, plies - 1, alpha, beta);
    game.Undo();
    (is_ours ? alpha : beta) = is_ours ? std::max(alpha, value) : std::min(beta, value);
    if (alpha >= beta) break;
  }
  return is_ours ? std::min(alpha, beta) : std::max(alpha, beta);
}

Solution Solve(const Game& game, const SolveLimits& limits) {
  const std::unique_ptr<Player> player = game.NewPlayer();
  EXPECT_TRUE(player->Configure({.hash_megabytes = 1}).ok());
  return player->Solve(game, limits, SearchControl()).value();
}

TEST(Solving, GivesUpOnAWholeGameCloseToItsLimit) {
  constexpr std::uint64_t kNodes = 20'000;
  for (const char* spec : {"othello", "shogi", "xiangqi", "gomoku", "renju", "dasanqi", "go:size=9",
                           "chinese-checkers"}) {
    const auto game = NewGame(spec);
    if (!game.ok()) continue;
    const Solution solution = Solve(**game, {.nodes = kNodes});
    EXPECT_EQ(solution.verdict, Verdict::kUnknown) << spec;
    EXPECT_LT(solution.nodes, 10 * kNodes) << spec;
  }
}

void ExpectLineWins(const Game& start, const Solution& solution) {
  const std::unique_ptr<Game> game = start.Clone();
  for (const std::string& move : solution.line) ASSERT_EQ(game->Play(move), absl::OkStatus());
  EXPECT_TRUE(game->Result().finished);
  EXPECT_EQ(game->Result().WonBy(start.ToMove()), solution.verdict == Verdict::kWon);
}

// So many plies before the end of a random game.
std::unique_ptr<Game> NearItsEnd(const std::string& spec, int plies, Rng& rng) {
  std::unique_ptr<Game> game = NewGame(spec, rng.Below(1000)).value();
  while (!game->Result().finished) EXPECT_TRUE(game->Play(rng.Pick(game->LegalMoves())).ok());
  while (plies-- > 0) game->Undo();
  return game;
}

TEST(Solving, EqualsBruteForceOnSmallBoardsAndHands) {
  for (const std::string spec : {"gomoku:size=5", "gomoku:size=6,rule=standard",
                                 "renju:size=6,pass=no", "doudizhu:open=true,bidding=false"}) {
    if (!NewGame(spec).ok()) continue;
    Rng rng(1);
    std::map<int, int> seen;
    for (int solved = 0; solved < 25;) {
      const std::unique_ptr<Game> game = NearItsEnd(spec, 1 + rng.Below(6), rng);
      const bool has_cards = game->Seats() == 3;
      const std::string text = game->PositionText().value();
      if (has_cards ? text.find(' ') > 12 : game->LegalMoves().size() > 6) continue;
      const int truth = ValueByForce(*game, game->ToMove(), 100);
      const Solution solution = Solve(*game, {});
      ASSERT_EQ(solution.Value(), truth == 0 ? "draw" : truth > 0 ? "win" : "loss") << text;
      if (truth != 0) ExpectLineWins(*game, solution);
      ++seen[truth];
      ++solved;
    }
    EXPECT_GT(seen.size(), 1) << spec;
  }
}

TEST(Solving, FindsEveryShortMateAndClaimsNoOther) {
  const std::pair<const char*, const char*> starts[] = {
      {"shogi", "7k1/9/6S2/9/9/9/9/9/K8 b G 1"}, {"xiangqi", "3k5/4a4/9/9/9/9/9/9/R8/4K2N1 w"}};
  for (const auto& [spec, position] : starts) {
    if (!NewGame(spec).ok()) continue;
    Rng rng(2);
    std::map<Verdict, int> seen;
    for (int trial = 0; trial < 12; ++trial) {
      const std::unique_ptr<Game> game = NewGame(spec).value();
      ASSERT_EQ(game->SetPosition(position), absl::OkStatus());
      for (int ply = 0; ply < trial % 4 * 2 && !game->Result().finished; ++ply) {
        ASSERT_TRUE(game->Play(rng.Pick(game->LegalMoves())).ok());
      }
      if (game->Result().finished) continue;
      const Solution solution = Solve(*game, {.nodes = 30'000});
      const bool mates_in_three = ValueByForce(*game, game->ToMove(), 3, 0, 1) > 0;
      const bool is_won = solution.verdict == Verdict::kWon;
      ASSERT_TRUE(is_won || !mates_in_three) << game->PositionText().value();
      ASSERT_TRUE(!is_won || mates_in_three || solution.line.size() > 3);
      if (is_won) ExpectLineWins(*game, solution);
      ++seen[Solve(*game, {.nodes = 30'000, .threats_only = true}).verdict];
    }
    EXPECT_GT(seen[Verdict::kWon], 0) << spec;
    EXPECT_GT(seen[Verdict::kNoWinByThreats] + seen[Verdict::kUnknown], 0) << spec;
  }
}

}  // namespace
}  // namespace qiyuan::testing
