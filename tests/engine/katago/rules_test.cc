// The rule sets, as a referee and a record see them.

#include "engine/records/record.h"
#include "gmock/gmock.h"
#include "tests/engine/katago/conversation.h"
#include "tests/support/cause.h"

namespace qiyuan::katago {
namespace {

using RuleSets = NeedsGo;

std::unique_ptr<Game> Played(const std::string& settings, const char* position,
                             const std::string& moves) {
  std::unique_ptr<Game> game = NewGame("go:" + settings).value();
  EXPECT_TRUE(game->SetPosition(position).ok());
  EXPECT_EQ(Cause(game->PlayAll(moves)), "");
  return game;
}

TEST_F(RuleSets, SetOptionsThatAreNotGiven) {
  EXPECT_EQ(NewGame("go:rules=Japanese").value()->spec().Text(),
            "go:komi=6.5,scoring=territory,ko=simple");
  EXPECT_EQ(NewGame("go:ko=positional,rules=aga").value()->spec().Text(), "go:compensation=n-1");
  EXPECT_EQ(NewGame("go:rules=chinese").value()->spec().Text(), "go");
  EXPECT_THAT(Cause(NewGame("go:rules=french")), ::testing::HasSubstr("new-zealand"));
}

// It brings the board back with the other side to move.
TEST_F(RuleSets, DifferOnSendingTwoAndReturningOne) {
  const auto returning = [](const std::string& ko) {
    return Cause(Played("size=5,ko=" + ko, "...../...../...../OOXX./.X.X. X", "A1 C1")->Play("B1"));
  };
  EXPECT_EQ(returning("positional"), "superko");
  EXPECT_EQ(returning("situational"), "");
  EXPECT_EQ(returning("simple"), "");
}

TEST_F(RuleSets, DifferOnATripleKo) {
  constexpr char kTripleKo[] =
      ".XO....../XO.O...../.XO....../.XO....../X.XO...../.XO....../.XO....../XO.O...../.XO...... X";
  const std::string almost_round = "C8 B5 C2 B8 C5 ";
  EXPECT_EQ(Cause(Played("size=9,rules=aga", kTripleKo, almost_round)->Play("B2")), "superko");
  const std::unique_ptr<Game> game =
      Played("size=9,rules=japanese", kTripleKo, almost_round + "B2 " + almost_round);
  EXPECT_FALSE(game->Result().finished);
  ASSERT_TRUE(game->Play("B2").ok());
  EXPECT_TRUE(game->Result().IsDraw());
}

TEST_F(RuleSets, SurviveSgf) {
  for (const char* settings :
       {"rules=japanese", "rules=aga", "rules=tromp-taylor", "scoring=territory", "ko=simple"}) {
    const records::Record record = records::RecordOf(*Played(settings, "startpos", "D4"));
    const std::string sgf = records::WriteRecord(record, "sgf").value();
    EXPECT_EQ(records::ReadRecords(sgf).front().value().spec, record.spec);
  }
}

}  // namespace
}  // namespace qiyuan::katago
