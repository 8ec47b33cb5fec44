// What every game promises, checked along seeded random games.

#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "gmock/gmock.h"
#include "rules/common/rng.h"
#include "tests/support/specs.h"

namespace qiyuan::testing {
namespace {

using ::testing::IsEmpty;

constexpr int kMostPlies = 400;

// The random player also knows the moves that no list holds.
void PlayRandomMove(Session& session) {
  const auto report = session.Search({});
  ASSERT_TRUE(report.ok()) << report.status();
  const absl::Status status = session.game().Play(report->move());
  ASSERT_TRUE(status.ok()) << report->move() << ": " << status;
}

void PlayRandomMoves(Session& session, int plies) {
  while (session.game().Plies() < plies && !session.game().Result().finished) {
    ASSERT_NO_FATAL_FAILURE(PlayRandomMove(session));
  }
}

void ExpectTextRoundTrip(const Game& game) {
  const std::string text = game.PositionText().value();
  const auto copy = game.Clone();
  const absl::Status status = copy->SetPosition(text);
  ASSERT_TRUE(status.ok()) << text << ": " << status;
  EXPECT_EQ(copy->PositionText().value(), text);
  EXPECT_EQ(copy->ToMove(), game.ToMove());
  // The text has no history, so it can only allow more.
  const auto moves = game.LegalMoves();
  const auto copied_moves = copy->LegalMoves();
  const std::set<std::string> allowed(copied_moves.begin(), copied_moves.end());
  for (const std::string& move : moves) EXPECT_TRUE(allowed.contains(move)) << text << " " << move;
}

void ExpectSoundMoveList(Game& game, Rng& rng) {
  const std::vector<std::string> moves = game.LegalMoves();
  EXPECT_EQ(std::set(moves.begin(), moves.end()).size(), moves.size());
  EXPECT_EQ(game.Perft(1).value(), moves.size());
  if (moves.empty()) return;
  const std::string before = game.PositionText().value();
  const std::string move = rng.Pick(moves);
  ASSERT_TRUE(game.Play(absl::AsciiStrToUpper(move)).ok()) << before << " " << move;
  EXPECT_EQ(game.MoveAt(game.Plies() - 1), move);
  ASSERT_TRUE(game.Undo());
  EXPECT_EQ(game.PositionText().value(), before);
}

// What a seat's engine knows under a referee: its first view, and every report since.
std::unique_ptr<Game> AsSeenBy(const Game& game, Seat seat) {
  auto seen = NewGame(game.spec().Text(), /*seed=*/99).value();
  EXPECT_EQ(seen->SetView(seat, game.StartViewText(seat).value()), absl::OkStatus());
  for (int ply = 0; ply < game.Plies(); ++ply) {
    EXPECT_EQ(seen->Observe(game.ReportAt(ply, seat)), absl::OkStatus());
  }
  return seen;
}

SearchReport SearchAfresh(const Game& game, const std::string& player) {
  const auto session = NewSession(game.spec().Text(), player, /*seed=*/5);
  EXPECT_TRUE(session->AdoptGame(game.Clone()).ok());
  return session->Search({.limits = {.nodes = player == "mcts" ? 40U : 400U}}).value();
}

class Contract : public ::testing::TestWithParam<std::string> {};

TEST_P(Contract, HoldsAlongARandomGame) {
  const auto session = NewSession(GetParam(), "random", 1);
  Game& game = session->game();
  Rng rng(1);
  while (game.Plies() < kMostPlies && !game.Result().finished) {
    if (game.Plies() < 12 || game.Plies() % 5 == 0) {
      ASSERT_NO_FATAL_FAILURE(ExpectTextRoundTrip(game));
      ASSERT_NO_FATAL_FAILURE(ExpectSoundMoveList(game, rng));
    }
    ASSERT_NO_FATAL_FAILURE(PlayRandomMove(*session));
  }
  ExpectTextRoundTrip(game);
  EXPECT_EQ(game.Scores().ok(), game.Result().finished);
  if (game.Result().finished) {
    EXPECT_THAT(game.LegalMoves(), IsEmpty());
    EXPECT_STRNE(game.Result().reason, "");
  }
  const std::string ascii = game.Diagram(0, Glyphs::kAscii).value();
  EXPECT_TRUE(std::all_of(ascii.begin(), ascii.end(), absl::ascii_isascii)) << ascii;
  EXPECT_FALSE(absl::StrContains(game.Diagram(0, Glyphs::kUnicode).value(), "\n\n"));
}

TEST_P(Contract, DamagedTextIsRefusedOrPlayable) {
  const auto session = NewSession(GetParam(), "random", 2);
  PlayRandomMoves(*session, 14);
  const std::string sound = session->game().PositionText().value();
  Rng rng(2);
  for (int trial = 0; trial < 60; ++trial) {
    std::string text = sound;
    const int place = rng.Below(text.size());
    if (trial % 3 == 0) text.erase(place, 1 + rng.Below(3));
    if (trial % 3 == 1) text[place] = rng.Pick(sound);
    if (trial % 3 == 2) text.insert(place, 1, rng.Pick(std::string("09/ +-?\xff")));
    const auto game = session->game().Clone();
    if (game->SetPosition(text).ok()) {
      EXPECT_TRUE(game->Perft(1).ok()) << text;
      ExpectTextRoundTrip(*game);
    } else {
      EXPECT_EQ(game->PositionText().value(), sound) << text;
      EXPECT_FALSE(game->Play(text.substr(place % text.size()) + "#").ok());
    }
  }
}

// With secrets this sets two worlds with one view side by side: the true one, and whichever the
// seat's own copy has sampled.
TEST_P(Contract, ASearchDependsOnlyOnTheViewAndTheSeed) {
  const auto session = NewSession(GetParam(), "random", 3);
  // Where there are secrets, long enough for fights and passes to have told something.
  PlayRandomMoves(*session, session->game().HasSecrets() ? 45 : 13);
  Game& game = session->game();
  if (game.Result().finished) game.Undo();
  const auto seen = AsSeenBy(game, game.ToMove());
  EXPECT_EQ(seen->ViewText(game.ToMove()).value(), game.ViewText(game.ToMove()).value());
  EXPECT_EQ(seen->PositionText().ok(), !game.HasSecrets());
  for (const std::string player : {"alphabeta", "mcts", "greedy"}) {
    const SearchReport whole = SearchAfresh(game, player);
    const SearchReport partial = SearchAfresh(*seen, player);
    EXPECT_EQ(whole.lines[0].moves, partial.lines[0].moves) << player;
    EXPECT_EQ(whole.lines[0].win_rate, partial.lines[0].win_rate) << player;
    EXPECT_EQ(whole.nodes, partial.nodes) << player;
    EXPECT_EQ(game.Clone()->Play(whole.move()), absl::OkStatus()) << player;
  }
}

TEST_P(Contract, EachSeatFollowsTheGameFromItsReports) {
  const auto session = NewSession(GetParam(), "random", 4);
  PlayRandomMoves(*session, kMostPlies);
  const Game& game = session->game();
  for (Seat seat = 0; seat < (game.HasSecrets() ? game.Seats() : 1); ++seat) {
    const auto seen = AsSeenBy(game, seat);
    EXPECT_EQ(seen->ViewText(seat).value(), game.ViewText(seat).value());
    EXPECT_EQ(OutcomeText(seen->Result()), OutcomeText(game.Result()));
  }
}

INSTANTIATE_TEST_SUITE_P(AllGames, Contract, ::testing::ValuesIn(AllSpecs()), SpecAsTestName);

TEST(Threads, BothSearchersPlayEveryGameOnSeveral) {
  for (const GameInfo* info : ListGames()) {
    for (const std::string player : {"alphabeta", "mcts"}) {
      const auto session = NewSession(info->name, player);
      ASSERT_TRUE(session->SetOption("threads", "3").ok());
      for (int ply = 0; ply < 5; ++ply) {
        const auto report = session->Search({.limits = {.nodes = player == "mcts" ? 60U : 2000U}});
        ASSERT_EQ(session->game().Play(report.value().move()), absl::OkStatus()) << info->name;
      }
    }
  }
}

TEST(Options, AGameLooksForAFileOnlyIfTheOptionServesIt) {
  for (const GameInfo* info : ListGames()) {
    for (const std::string key : {"tables", "evaldir", "bookfile"}) {
      const absl::Status status = NewSession(info->name, "random")->SetOption(key, "no such file");
      EXPECT_FALSE(status.ok());
      EXPECT_EQ(absl::StrContains(status.message(), "no such file"), info->Uses(key))
          << info->name << " " << key;
    }
  }
}

TEST(Levels, TheLowestVariesItsMovesAndSearchesLess) {
  const std::string name = ListGames().front()->name;
  std::set<std::string> games;
  for (int seed = 0; seed < 6; ++seed) {
    const auto session = NewSession(name, "alphabeta", seed);
    ASSERT_TRUE(session->SetOption("level", "1").ok());
    for (int ply = 0; ply < 6; ++ply) {
      const SearchReport report = session->Search({}).value();
      EXPECT_LE(report.depth, 1);
      ASSERT_TRUE(session->game().Play(report.move()).ok());
    }
    games.insert(session->game().PositionText().value());
  }
  EXPECT_GT(games.size(), 2);
}

}  // namespace
}  // namespace qiyuan::testing
