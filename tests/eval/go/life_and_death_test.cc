#include "eval/go/knowledge.h"
#include "eval/go/pass_alive.h"
#include "gmock/gmock.h"
#include "tests/rules/go/diagrams.h"
#include "tests/support/cause.h"

namespace qiyuan::inline QIYUAN_ISA::go {
namespace {

// `rows` are the lowest of a board of 9.
absl::StatusOr<Proof<Move>> Solved(std::string rows, const char* mover, const char* target = "") {
  while (rows.size() < 89) rows.insert(0, "........./");
  std::vector<std::byte> memory(1 << 20);
  const SearchControl control;
  SearchLimiter limiter(control, 3'000'000);
  return Knowledge::SolveLifeAndDeath(Parse(rows + " " + mover).value(),
                                      {target, memory, 1, limiter});
}

// The verdict, the status, and the first move unless the side to move has lost.
std::string Answer(const std::string& rows, const char* mover, const char* target = "") {
  const Proof<Move> proof = Solved(rows, mover, target).value();
  if (proof.verdict == Verdict::kLost) return "loss " + proof.status;
  return absl::StrCat(proof.verdict == Verdict::kKo ? "" : "win ", proof.status, " ",
                      proof.line.at(0) == kPass ? "pass" : VertexText(proof.line.at(0).point));
}

TEST(LifeAndDeath, KnowsTheSmallEyeSpaces) {
  constexpr char kStraightThree[] = "XXXXX..../OOOOX..../...OX....";
  EXPECT_EQ(Answer(kStraightThree, "X"), "win dead B1");
  EXPECT_EQ(Answer(kStraightThree, "O"), "win alive B1");
  EXPECT_EQ(Answer("XXXXXX.../OOOOOX.../....OX...", "X"), "loss alive");
  EXPECT_EQ(Answer("XXXX...../OOOX...../..OX...../..OX.....", "O"), "loss dead");
  constexpr char kBulkyFive[] = "XXXXX..../OOOOX..../..OOX..../...OX....";
  EXPECT_EQ(Answer(kBulkyFive, "X"), "win dead B1");
  EXPECT_EQ(Answer("XXXXX..../OOOOX..../..OOX..../.X.OX....", "O"), "loss dead");
}

TEST(LifeAndDeath, TellsKoAndSeki) {
  // Bent four in the corner, without and with two outside liberties.
  EXPECT_EQ(Answer("XXX....../OOXXX..../.OOOX..../...OX....", "X"), "ko B1");
  EXPECT_EQ(Answer("XXXX...../..XXX..../OOOOX..../.OOOX..../...OX....", "X"), "loss alive");
  EXPECT_EQ(Answer("XXXXXXX../OOOOOOX../.XXX.OX..", "X"), "loss seki");
}

TEST(LifeAndDeath, LetsAGroupGiveUpItsLargestChainUnlessThatIsNamed) {
  constexpr char kLongTail[] = "XXXXXXXXX/OOOOXOOOO/.O.O.OOOO";
  EXPECT_EQ(Answer(kLongTail, "X", "G1"), "win dead E1");
  EXPECT_EQ(Answer(kLongTail, "X"), "loss alive");
}

TEST(LifeAndDeath, RefusesAGroupThatIsNotEnclosed) {
  constexpr char kOpen[] = "XX.XX..../OOOOX..../...OX....";
  EXPECT_THAT(Cause(Solved(kOpen, "X", "A2")), ::testing::HasSubstr("not enclosed"));
  EXPECT_THAT(Cause(Solved(kOpen, "X", "A1")), ::testing::HasSubstr("no stone on A1"));
  EXPECT_THAT(Cause(Solved(".........", "X")), ::testing::HasSubstr("no group is enclosed"));
}

TEST(PassAlive, NeedsTwoEyesThatTheEnemyCannotEmpty) {
  const auto owner = [](const char* text, bool allows_suicide) {
    return PassAliveArea(Parse(text).value().board(), allows_suicide)[At("A3")];
  };
  EXPECT_EQ(owner("...../...../XXXXX/XXXXX/.X.XX X", false), kBlack);
  EXPECT_EQ(owner("...../...../XXXXX/XXXXX/..XXX X", false), kEmpty);
  EXPECT_EQ(owner("...../...../XXXXX/..X.X/O.XXX X", false), kBlack);
  EXPECT_EQ(owner("...../...../XXXXX/..X.X/O.XXX X", true), kEmpty);
}

}  // namespace
}  // namespace qiyuan::inline QIYUAN_ISA::go
