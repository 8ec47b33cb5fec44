// `solve` in the real games, against brute force that knows only their rules.

#include <algorithm>
#include <map>

#include "absl/strings/str_cat.h"
#include "gtest/gtest.h"
#include "rules/common/rng.h"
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

// Solves the position, and compares with a search to the end of the game. Returns the true value.
int ExpectAgreesWithForce(Game& game, int plies = 100) {
  SCOPED_TRACE(game.PositionText().value());
  const int truth = ValueByForce(game, game.ToMove(), plies);
  const Solution solution = Solve(game, {.nodes = 2'000'000});
  EXPECT_EQ(solution.Value(), truth == 0 ? "draw" : truth > 0 ? "win" : "loss");
  if (truth != 0 && solution.verdict != Verdict::kUnknown) ExpectLineWins(game, solution);
  return truth;
}

TEST(Solving, EqualsBruteForceNearALimitOnQuietMoves) {
  if (!NewGame("xiangqi").ok()) GTEST_SKIP() << "needs xiangqi";
  const std::unique_ptr<Game> game = NewGame("xiangqi").value();
  const auto set_up = [&](const std::string& board, int quiet_plies) {
    ASSERT_EQ(game->SetPosition(absl::StrCat(board, " - - ", quiet_plies, " 90")),
              absl::OkStatus());
  };
  // The shortest win takes nine plies.
  for (const int quiet_plies : {111, 112}) {
    set_up("9/2P1k4/9/9/9/9/9/9/9/3K5 w", quiet_plies);
    EXPECT_EQ(ExpectAgreesWithForce(*game), quiet_plies == 111 ? 1 : 0);
  }
  // Here Black is forced to take a soldier on the last ply, and the count starts again.
  set_up("4k4/8P/9/9/P8/9/9/3K5/9/9 w", 112);
  const Solution restarted = Solve(*game, {.nodes = 2'000'000});
  EXPECT_EQ(restarted.verdict, Verdict::kWon);
  ExpectLineWins(*game, restarted);

  Rng rng(3);
  std::map<int, int> seen;
  for (int trial = 0; trial < 30; ++trial) {
    set_up("9/2P1k4/9/9/9/9/9/9/9/3K5 w", 0);
    for (int ply = trial % 5 * 2; ply > 0 && !game->Result().finished; --ply) {
      ASSERT_TRUE(game->Play(rng.Pick(game->LegalMoves())).ok());
    }
    if (game->Result().finished) continue;
    const std::string text = game->PositionText().value();
    set_up(text.substr(0, text.find(" - ")), 112 + static_cast<int>(rng.Below(4)));
    if (!game->Result().finished) ++seen[ExpectAgreesWithForce(*game)];
  }
  EXPECT_GT(seen.size(), 1);
}

TEST(Solving, EqualsBruteForceNearTheOtherGamesLimits) {
  // A quiet limit that removals restart, and a limit on all plies that ends in a race or a draw.
  for (const std::string spec :
       {"dasanqi:stones=4,quiet=4,minstones=3", "chinese-checkers:rounds=3",
        "chinese-checkers:rounds=3,limit=draw"}) {
    if (!NewGame(spec).ok()) continue;
    Rng rng(5);
    std::map<int, int> seen;
    for (int trial = 0; trial < 12; ++trial) {
      ++seen[ExpectAgreesWithForce(*NearItsEnd(spec, 1 + trial % 3, rng))];
    }
    EXPECT_GT(seen.size(), spec.ends_with("draw") ? 0 : 1) << spec;
  }
}

TEST(Solving, EqualsBruteForceInOpenJunqi) {
  if (!NewGame("junqi").ok()) GTEST_SKIP() << "needs junqi";
  const std::unique_ptr<Game> game = NewGame("junqi:open=true").value();
  // The flag is two steps away, and taking it on the last ply still wins.
  for (const int quiet_plies : {67, 68}) {
    ASSERT_EQ(game->SetPosition(absl::StrCat(".1l.../0f..../...../...../...../...../...../...../"
                                             "...../...../....1h/.0l... 0 ",
                                             quiet_plies, " 00")),
              absl::OkStatus());
    ExpectAgreesWithForce(*game);
  }
}

TEST(Solving, EqualsBruteForceInOthelloEndings) {
  if (!NewGame("othello").ok()) GTEST_SKIP() << "needs Othello";
  Rng rng(6);
  for (int trial = 0; trial < 20; ++trial) {
    const std::unique_ptr<Game> game = NearItsEnd("othello", 1 + trial % 7, rng);
    const Seat mover = game->ToMove();
    const Solution solution = Solve(*game, {});
    const int margin = solution.margin.value_or(1000);
    EXPECT_EQ(std::clamp(margin, -1, 1), ValueByForce(*game, mover, 100));
    for (const std::string& move : solution.line) ASSERT_EQ(game->Play(move), absl::OkStatus());
    const std::vector<double> discs = game->Scores().value();
    EXPECT_EQ(discs[mover] - discs[1 - mover], margin);
  }
}

TEST(Solving, EndsAWinByDeclarationWithTheClaim) {
  if (!NewGame("shogi").ok()) GTEST_SKIP() << "needs shogi";
  const std::unique_ptr<Game> game = NewGame("shogi").value();
  ASSERT_EQ(game->SetPosition("1+S4+R2/1K2+B3+P/2+SS+PG1+P+R/5s3/4G3G/9/9/9/+p7k b GN4Pb3n4l10p 1"),
            absl::OkStatus());
  const Solution solution = Solve(*game, {.nodes = 100'000});
  EXPECT_EQ(solution.verdict, Verdict::kWon);
  ExpectLineWins(*game, solution);
}

TEST(Solving, EqualsBruteForceUnderSuperko) {
  if (!NewGame("go").ok()) GTEST_SKIP() << "needs Go";
  Rng rng(4);
  std::map<int, int> seen;
  for (int trial = 0; trial < 30; ++trial) {
    const auto game =
        NearItsEnd(trial % 2 == 0 ? "go:size=2,komi=0.5" : "go:size=2,komi=0", 1 + trial % 4, rng);
    // Without a win in sight, brute force takes minutes even on this board.
    if (ValueByForce(*game, game->ToMove(), 9) == 0) continue;
    ++seen[ExpectAgreesWithForce(*game, 9)];
  }
  EXPECT_GT(seen.size(), 1);

  const std::unique_ptr<Game> game = NewGame("go:size=3,komi=1,scoring=territory").value();
  ASSERT_EQ(game->PlayAll("C1 C2 A2"), absl::OkStatus());
  const Solution solution = Solve(*game, {.nodes = 1'000'000});
  if (!solution.line.empty()) ExpectLineWins(*game, solution);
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
      if (mates_in_three) {
        const Solution shortest = Solve(*game, {.nodes = 300'000, .shortest = true});
        const bool mates_at_once = ValueByForce(*game, game->ToMove(), 1, 0, 1) > 0;
        EXPECT_EQ(shortest.line.size(), mates_at_once ? 1 : 3) << game->PositionText().value();
        ExpectLineWins(*game, shortest);
      }
      ++seen[Solve(*game, {.nodes = 30'000, .threats_only = true}).verdict];
    }
    EXPECT_GT(seen[Verdict::kWon], 0) << spec;
    EXPECT_GT(seen[Verdict::kNoWinByThreats] + seen[Verdict::kUnknown], 0) << spec;
  }
}

}  // namespace
}  // namespace qiyuan::testing
