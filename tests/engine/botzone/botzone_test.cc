#include <algorithm>
#include <array>
#include <numeric>
#include <sstream>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "engine/protocol/botzone/replay.h"
#include "engine/protocol/protocol.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "nlohmann/json.hpp"
#include "rules/common/rng.h"

namespace qiyuan::botzone {
namespace {

using Json = nlohmann::json;
using ::testing::HasSubstr;
using ::testing::UnorderedElementsAre;

std::string Converse(const std::string& lines) {
  std::istringstream input(lines);
  std::ostringstream output;
  EXPECT_TRUE(Speak("", "", input, output).ok());
  return output.str();
}

Json Line(const Json& requests, const Json& responses = Json::array()) {
  return {{"requests", requests}, {"responses", responses}, {"options", {{"nodes", 30}}}};
}

Json Reply(const Json& line) { return Json::parse(Converse(line.dump() + "\n")); }

class Pack {
 public:
  Pack() {
    for (int card = 0; card < kPackSize; ++card) left_.insert(card);
  }
  Cards Take(absl::string_view letters) {
    Cards cards = Spell(letters, left_);
    for (const int card : cards) left_.erase(card);
    return cards;
  }

 private:
  Cards left_;
};

// The bot is the seat after the landlord, whose first play it has to answer.
Json AfterLead(absl::string_view hand, absl::string_view lead) {
  Pack pack;
  const Cards played = pack.Take(lead);
  const Cards own = pack.Take(hand);
  const Json history = Json::array({Cards(), played});
  return Line(
      Json::array({{{"own", own}, {"publiccard", pack.Take("TJQ")}, {"history", history}}}));
}

std::vector<std::string> MovesFor(const Json& line) {
  return Replay(ParseRequest(line.dump()).value(), *NewGame("doudizhu").value()).value().moves;
}

// Referees one deal between three bots, by our own rules.
class Judge {
 public:
  explicit Judge(Rng& rng) {
    std::vector<int> pack(kPackSize);
    std::iota(pack.begin(), pack.end(), 0);
    rng.Shuffle(pack);
    for (int index = 0; index < kPackSize; ++index) {
      (index < kSeats * kDealtSize ? hands_[index % kSeats] : kitty_).insert(pack[index]);
    }
    EXPECT_TRUE(
        game_
            ->SetPosition(absl::StrCat(Letters(hands_[0]), "/", Letters(hands_[1]), "/",
                                       Letters(hands_[2]), " ", Letters(kitty_), " - 0 - 0 0/0/0"))
            .ok());
  }

  // False if all three pass.
  bool HoldAuction() {
    for (std::vector<int> bids; bids.size() < kSeats && stake_ < kHighestBid;) {
      const Seat seat = game_->ToMove();
      const int bid = bids.emplace_back(Ask(seat, {{"own", hands_[seat]}, {"bid", bids}}));
      EXPECT_TRUE(game_->Play(bid == 0 ? "pass" : absl::StrCat("bid", bid)).ok());
      stake_ = std::max(stake_, bid);
    }
    return stake_ > 0;
  }

  void PlayCards() {
    const Seat landlord = game_->ToMove();
    std::array<Cards, 2> history;
    for (int turn = 0; !game_->Result().finished; ++turn) {
      const Seat seat = game_->ToMove();
      Json request = {{"history", history}};
      if (turn < kSeats) {
        request.update({{"own", hands_[seat]},
                        {"publiccard", kitty_},
                        {"landlord", landlord},
                        {"pos", seat},
                        {"finalbid", stake_}});
        if (seat == landlord) hands_[seat].insert(kitty_.begin(), kitty_.end());
      }
      const auto play = Ask(seat, request).get<Cards>();
      for (const int card : play) ASSERT_EQ(hands_[seat].erase(card), 1);
      ASSERT_TRUE(game_->Play(play.empty() ? "pass" : Letters(play)).ok());
      history = {history[1], play};
    }
  }

 private:
  Json Ask(Seat seat, const Json& request) {
    requests_[seat].push_back(request);
    return responses_[seat].emplace_back(
        Reply(Line(requests_[seat], responses_[seat])).at("response"));
  }

  std::unique_ptr<Game> game_ = NewGame("doudizhu").value();
  std::array<Cards, kSeats> hands_;
  Cards kitty_;
  int stake_ = 0;
  std::array<std::vector<Json>, kSeats> requests_;
  std::array<std::vector<Json>, kSeats> responses_;
};

class Botzone : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!NewGame("doudizhu").ok()) GTEST_SKIP() << "this build leaves dou dizhu out";
  }
};

TEST_F(Botzone, ThreeBotsPlayWholeDeals) {
  Rng rng(1);
  for (int played = 0; played < 3;) {
    Judge judge(rng);
    if (!judge.HoldAuction()) continue;
    judge.PlayCards();
    ++played;
  }
}

TEST_F(Botzone, PlaysOnlyWhatBothRulesAllow) {
  for (const char* move : {"3555", "555KK", "33344458", "3334445588", "333358", "33335588",
                           "333444555666", "334455"}) {
    EXPECT_TRUE(BotzoneAllows(move)) << move;
  }
  for (const char* move : {"33344455", "333355", "333444555777", "QQQKKKAAA222", "333444555778"}) {
    EXPECT_FALSE(BotzoneAllows(move)) << move;
  }
  EXPECT_THAT(MovesFor(AfterLead("555666777888999KK", "3334445K")),
              ::testing::AllOf(::testing::Contains("6667779K"),
                               ::testing::Not(::testing::Contains("666777KK"))));
}

TEST_F(Botzone, AnswersBothJokersAsKickersInKind) {
  EXPECT_THAT(MovesFor(AfterLead("44556677889TJQKA2", "3333BR")), UnorderedElementsAre("pass"));
  EXPECT_THAT(MovesFor(AfterLead("5556667899TTJJQKA", "333444BR")),
              ::testing::Contains("55566678"));
}

TEST_F(Botzone, AnswersConsecutiveFoursOnlyWithBombs) {
  for (const char* lead : {"33334444", "3333444456QK"}) {
    const Json line = AfterLead("5667777888999AABR", lead);
    EXPECT_THAT(MovesFor(line), UnorderedElementsAre("pass", "7777", "BR"));
    EXPECT_TRUE(Reply(line).contains("response"));
  }
}

TEST_F(Botzone, PlaysOnAfterAForeignCombination) {
  Json line = AfterLead("5667778889TJQKAA2", "3333BR");
  line["responses"].push_back(Cards());
  line["requests"].push_back({{"history", Json::array({Cards(), Pack().Take("44")})}});
  EXPECT_THAT(MovesFor(line), UnorderedElementsAre("pass", "66", "77", "88", "AA"));
}

TEST_F(Botzone, PassesAfterTheHighestBid) {
  const Json request = {{"own", Pack().Take("TJJQQKKAAAA2222BR")}, {"bid", {3}}};
  EXPECT_EQ(Reply(Line(Json::array({request}))), (Json{{"response", 0}}));
}

TEST_F(Botzone, RefusesBadLinesAndGoesOn) {
  const Json good = AfterLead("44556677889TJQKA2", "3");
  const auto refusal = [&](const char* pointer, const Json& value) {
    Json line = good;
    line[Json::json_pointer(pointer)] = value;
    return Reply(line).value("error", "accepted");
  };
  EXPECT_THAT(refusal("/responses/0", Cards()), HasSubstr("one request unanswered"));
  EXPECT_THAT(refusal("/requests/0/own/0", 54), HasSubstr("from 0 to 53"));
  EXPECT_THAT(refusal("/requests/0/own/0", 5), HasSubstr("twice"));
  EXPECT_THAT(refusal("/requests/0/own", Cards{9}), HasSubstr("17 cards"));
  EXPECT_THAT(refusal("/requests/0/history", "x"), HasSubstr("two lists"));
  EXPECT_THAT(refusal("/requests/0/history/1/0", 4), HasSubstr("cannot hold card 4"));
  EXPECT_THAT(refusal("/options/playr", "rule"), HasSubstr("player"));
  EXPECT_THAT(Converse("{\xff\n" + good.dump() + "\n"),
              ::testing::AllOf(HasSubstr("not a JSON object"), HasSubstr("\"response\"")));
}

}  // namespace
}  // namespace qiyuan::botzone
