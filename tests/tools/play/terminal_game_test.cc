#include "tools/play/terminal_game.h"

#include <sstream>

#include "gmock/gmock.h"

namespace qiyuan {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

std::string Transcript(const std::string& spec, const std::string& typed,
                       std::vector<Seat> people = {0}, const std::string& opening = "",
                       Milliseconds time = Milliseconds(5)) {
  std::istringstream input(typed);
  std::ostringstream output;
  auto game = NewGame(spec, 1).value();
  EXPECT_EQ(game->PlayAll(opening), absl::OkStatus());
  const TerminalSettings settings{.people = std::move(people), .level = 2, .time = time};
  EXPECT_EQ(TerminalGame(std::move(game), settings, input, output).Run(), absl::OkStatus());
  return output.str();
}

TEST(TerminalGame, EveryGameAnswersEveryCommand) {
  for (const GameInfo* info : ListGames()) {
    // An auction could end the deal at the first move.
    const std::string spec = info->name == "doudizhu" ? "doudizhu:bidding=false" : info->name;
    EXPECT_THAT(Transcript(spec, "help\nmoves\nhint\nundo\nauto\nundo\nzz\nresign\n"),
                AllOf(HasSubstr("offer a draw"), HasSubstr("Hint: "), HasSubstr("no move to take"),
                      HasSubstr("Took back"), HasSubstr("Cannot play 'zz'"), HasSubstr("resigns")))
        << info->name;
  }
}

TEST(TerminalGame, TwoPeoplePlayToTheEndAndAreForgivenCaseAndSpacing) {
  EXPECT_THAT(Transcript("gomoku", "H8\na1\nh 9\na2\n h10\r\na3\nh11\na4\nh12\n", {0, 1}),
              HasSubstr("Seat 0 wins"));
}

TEST(TerminalGame, GoIsCountedWithoutDeadStones) {
  if (!NewGame("go").ok()) GTEST_SKIP() << "needs Go";
  EXPECT_THAT(Transcript("go:size=7,komi=0.5", "pass\npass\n", {0, 1},
                         "D1 E1 D2 E2 D3 E3 D4 E4 D5 E5 D6 E6 D7 E7 B2 F4 B6 G4 B4 A1"),
              AllOf(HasSubstr("Dead stones: A1."), HasSubstr("B+6.5")));
}

TEST(TerminalGame, SecretsAreShownOnlyAfterTheScreenIsHandedOver) {
  if (!NewGame("junqi").ok()) GTEST_SKIP() << "needs junqi";
  const std::string waiting = Transcript("junqi", "auto\n", {0, 1});
  EXPECT_THAT(
      waiting,
      ::testing::EndsWith("\033[3JHand the screen to seat 1, who then presses Enter.\nGoodbye.\n"));
  EXPECT_THAT(Transcript("junqi", "auto\n\n", {0, 1}), HasSubstr("seat 1> "));
}

TEST(TerminalGame, SaysWhyAMoveIsIllegal) {
  EXPECT_THAT(Transcript("renju", "j8\n", {0}, "h8 a1 i8 a3 j9 a5 j10 a7"),
              HasSubstr("double three"));
}

TEST(TerminalGame, WeighsADrawOffer) {
  constexpr Milliseconds kUnhurried(60'000);  // The level limits the search.
  EXPECT_THAT(Transcript("gomoku", "draw\n"), HasSubstr("declines"));
  EXPECT_THAT(Transcript("gomoku", "draw\n", {0}, "h8 a1 i8 a3 j8 a5 k8", kUnhurried),
              HasSubstr("drawn by agreement"));
  EXPECT_THAT(Transcript("junqi-flip", "draw\n"), HasSubstr("only after 20 moves"));
}

TEST(TerminalGame, KeepsTheEnginesDeploymentSecret) {
  const std::string transcript = Transcript("junqi", "quit\n", {1});
  EXPECT_THAT(transcript,
              AllOf(HasSubstr("Seat 0 plays @?."), HasSubstr("0????"), Not(HasSubstr("0军旗"))));
}

}  // namespace
}  // namespace qiyuan
