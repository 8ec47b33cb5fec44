#include <cmath>
#include <fstream>

#include "absl/strings/str_format.h"
#include "gmock/gmock.h"
#include "rules/common/text.h"
#include "tests/engine/katago/conversation.h"
#include "tests/support/paths.h"
#include "tests/support/tiny_model.h"

namespace qiyuan::katago {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;
using KataGtp = NeedsGo;

// Those after the key, with -1 for an illegal move.
std::vector<double> NumbersAfter(absl::string_view reply, absl::string_view key) {
  const std::vector<absl::string_view> words = Words(reply);
  std::vector<double> numbers;
  for (auto word = std::ranges::find(words, key) + 1; word < words.end(); ++word) {
    if (*word != "NAN" && !ParseNumber(*word, "", -1e9, 1e9).ok()) break;
    numbers.push_back(ParseNumber(*word, "", -1e9, 1e9).value_or(-1));
  }
  return numbers;
}

// Each cell has a weight of its own, so that a change anywhere shows.
double Digest(const std::vector<double>& numbers) {
  double sum = 0;
  for (std::size_t cell = 0; cell < numbers.size(); ++cell)
    sum += numbers[cell] * std::sin(cell + 1);
  return sum;
}

TEST_F(KataGtp, RawOutputsAreKataGosOwn) {
  std::ifstream file(testing::SourcePath("tests/engine/katago/raw_outputs.tsv"));
  int cases = 0;
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with('#')) continue;
    SCOPED_TRACE(line);
    const std::vector<std::string> fields = absl::StrSplit(line, '\t');
    const std::string reply =
        GtpReplies(testing::TinyModelPath(std::stoi(fields[0])), fields[1]).back();
    EXPECT_NEAR(NumbersAfter(reply, "whiteWin").at(0), std::stod(fields[2]), 0.001);
    EXPECT_NEAR(NumbersAfter(reply, "whiteLead").at(0), std::stod(fields[3]), 0.02);
    EXPECT_NEAR(NumbersAfter(reply, "policyPass").at(0), std::stod(fields[4]), 0.001);
    EXPECT_NEAR(Digest(NumbersAfter(reply, "policy")), std::stod(fields[5]), 0.001);
    EXPECT_NEAR(Digest(NumbersAfter(reply, "whiteOwnership")), std::stod(fields[6]), 0.02);
    ++cases;
  }
  EXPECT_GT(cases, 20);
}

TEST_F(KataGtp, SetsRulesByNameByObjectAndOneByOne) {
  const std::vector<std::string> replies = GtpReplies(
      "builtin",
      "komi 5; play b D4; kata-set-rules New_Zealand; kata-get-rules; kata-set-rule scoring "
      "TERRITORY;"
      R"(kata-get-rules; kata-set-rules {"ko": "SIMPLE", "suicide": false}; kata-get-rules; get_komi; undo;)"
      "kata-set-rules stone-scoring; kata-set-rules aga-button; kata-set-rules chess; "
      "kata-set-rule ko X");
  EXPECT_THAT(replies[3], AllOf(HasSubstr("SITUATIONAL"), HasSubstr(R"("suicide":true)")));
  EXPECT_THAT(replies[5],
              AllOf(HasSubstr("TERRITORY"), HasSubstr("SEKI"), HasSubstr("SITUATIONAL")));
  EXPECT_THAT(replies[7],
              AllOf(HasSubstr("AREA"), HasSubstr("SIMPLE"), HasSubstr(R"("suicide":false)")));
  EXPECT_THAT(std::vector(replies.begin() + 8, replies.end()),
              ElementsAre("= 5", "= ", StartsWith("? tax ALL"), StartsWith("? button"),
                          StartsWith("? unknown rules"), HasSubstr("SITUATIONAL")));
}

TEST_F(KataGtp, AnalysesWithLeadAndOwnership) {
  const std::string reply =
      GtpReplies(
          "builtin",
          "boardsize 7; kata-set-param maxVisits 20; set_position b C3 b C4 b C5 b E3 b E4 b E5;"
          "kata-search_analyze w maxmoves 2 rootInfo true ownership true")
          .back();
  EXPECT_THAT(reply,
              ContainsRegex("info move \\w+ visits [0-9]+ .* order 0 pv \\w+.*\nplay \\w+$"));
  EXPECT_THAT(reply, Not(HasSubstr("order 2")));
  const std::string root = reply.substr(reply.rfind("rootInfo"));
  EXPECT_THAT(NumbersAfter(root, "visits"), ElementsAre(20));
  EXPECT_LT(NumbersAfter(root, "scoreLead").at(0), -10);
  ASSERT_EQ(NumbersAfter(root, "ownership").size(), 49);
  EXPECT_LT(NumbersAfter(root, "ownership")[24], -0.8);
}

TEST_F(KataGtp, TakesKeysInAnyLetterCase) {
  Settings settings;
  for (const auto& [key, value] : SplitSettings("RULES=Japanese,korule=Situational,MaxVisits=5"))
    ASSERT_TRUE(settings.Set(key, value).ok()) << key;
  EXPECT_EQ(settings.MostVisits(), 5);
  EXPECT_EQ(settings.rules().Spec(9, 6),
            "go:size=9,komi=6,scoring=TERRITORY,compensation=0,suicide=0,ko=SITUATIONAL");
}

TEST_F(KataGtp, ReportsForTheSideThatItsSettingsName) {
  Settings settings;
  ASSERT_TRUE(settings.Set("reportAnalysisWinratesAs", "black").ok());
  ASSERT_TRUE(settings.Set("maxVisits", "5").ok());
  const std::vector<std::string> replies = GtpReplies(
      "builtin", "boardsize 7; komi -30; kata-search_analyze b; kata-search_analyze w", settings);
  EXPECT_GT(NumbersAfter(replies[2], "winrate").at(0), 0.8);
  EXPECT_GT(NumbersAfter(replies[3], "winrate").at(0), 0.8);
}

}  // namespace
}  // namespace qiyuan::katago
