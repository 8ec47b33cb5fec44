#include <nlohmann/json.hpp>

#include "engine/protocol/katago/analysis_engine.h"
#include "gmock/gmock.h"
#include "tests/engine/katago/conversation.h"
#include "tests/support/tiny_model.h"

namespace qiyuan::katago {
namespace {

using nlohmann::json;
using KataAnalysis = NeedsGo;

json QueryWith(const json& changes) {
  json query = {{"id", "q"},       {"rules", "japanese"},
                {"boardXSize", 5}, {"boardYSize", 5},
                {"maxVisits", 8},  {"moves", json::parse(R"js([["B","C3"],["W","(0,0)"]])js")}};
  query.merge_patch(changes);
  return query;
}

std::vector<json> AnswersTo(const std::vector<json>& lines) {
  std::stringstream input;
  for (const json& line : lines) input << PlainText(line) << '\n';
  std::stringstream stream;
  Output output(stream);
  Settings settings;
  EXPECT_TRUE(settings.Set("numAnalysisThreads", "1").ok() &&
              settings.Set("numSearchThreads", "1").ok());
  Converse(*NewAnalysisEngine(testing::TinyModelPath(8), settings, output).value(), input);
  std::vector<json> answers;
  for (std::string line; std::getline(stream, line);) answers.push_back(json::parse(line));
  return answers;
}

TEST_F(KataAnalysis, AnswersEachTurnByItsPriority) {
  const std::vector<json> answers = AnswersTo({QueryWith({{"analyzeTurns", {0, 1, 2}},
                                                          {"priorities", {0, 5, 1}},
                                                          {"includePolicy", true},
                                                          {"includeOwnership", true},
                                                          {"includeMovesOwnership", true}})});
  ASSERT_EQ(answers.size(), 3);
  EXPECT_EQ(answers[0]["rootInfo"]["currentPlayer"], "W");
  const json& last = answers[1];
  EXPECT_EQ(last["turnNumber"], 2);
  EXPECT_EQ(last["rootInfo"]["visits"], 8);
  EXPECT_EQ(last["policy"].size(), 26);
  EXPECT_EQ(last["policy"][0], -1);
  EXPECT_EQ(last["policy"][12], -1);
  EXPECT_GT(last["policy"][20], 0);
  EXPECT_EQ(last["ownership"].size(), 25);
  EXPECT_EQ(last["moveInfos"][0]["ownership"].size(), 25);
}

TEST_F(KataAnalysis, KeepsToTheAllowedMoves) {
  const json allowed = json::parse(R"([{"player":"B","moves":["e1"],"untilDepth":1}])");
  const json moves = AnswersTo({QueryWith({{"allowMoves", allowed}})}).at(0)["moveInfos"];
  ASSERT_EQ(moves.size(), 1);
  EXPECT_EQ(moves[0]["move"], "E1");
}

TEST_F(KataAnalysis, NamesTheFieldThatIsWrong) {
  for (const json& change : {json{{"boardXSize", 25}},
                             {{"boardYSize", 7}},
                             {{"rules", nullptr}},
                             {{"rules", {{"ko", "none"}}}},
                             {{"komi", 0.3}},
                             {{"moves", nullptr}},
                             {{"moves", {1}}},
                             {{"moves", json::parse(R"([["B","C3"],["W","C3"]])")}},
                             {{"analyzeTurns", {3}}},
                             {{"initialStones", json::parse(R"([["B","Z9"]])")}},
                             {{"maxVisits", 0}},
                             {{"avoidMoves", {3}}},
                             {{"overrideSettings", {{"maxTime", "soon"}}}},
                             {{"includePolicy", "perhaps"}},
                             {{"action", "dance"}}}) {
    const std::vector<json> answers = AnswersTo({QueryWith(change)});
    ASSERT_EQ(answers.size(), 1) << change;
    EXPECT_TRUE(answers[0].contains("error")) << change;
    EXPECT_EQ(answers[0]["field"], change.begin().key());
  }
  for (const json& answer : AnswersTo({"{", "[]", "{}", std::string(100'000, '[')}))
    EXPECT_TRUE(answer.contains("error"));
}

TEST_F(KataAnalysis, WarnsOfWhatItLacksAndGoesOn) {
  const std::vector<json> answers =
      AnswersTo({QueryWith({{"rules", "stone_scoring"}, {"colour", 1}})});
  ASSERT_EQ(answers.size(), 3);
  EXPECT_EQ(answers[0]["field"], "rules");
  EXPECT_EQ(answers[1]["field"], "colour");
  EXPECT_TRUE(answers[2].contains("moveInfos"));
}

TEST_F(KataAnalysis, GivesEveryTerminatedTurnItsLastAnswer) {
  const std::vector<json> answers =
      AnswersTo({QueryWith({{"maxVisits", 1'000'000'000}, {"analyzeTurns", {0, 1, 2}}}),
                 {{"id", "t"}, {"action", "terminate"}, {"terminateId", "q"}}});
  const auto count = [&](const char* key) {
    return std::ranges::count_if(answers, [&](const json& answer) { return answer.contains(key); });
  };
  EXPECT_EQ(count("turnNumber"), 3);
  EXPECT_GE(count("noResults"), 2);
  EXPECT_EQ(count("terminateId"), 1);
}

}  // namespace
}  // namespace qiyuan::katago
