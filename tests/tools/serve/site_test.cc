#include "tools/serve/site.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdio>
#include <nlohmann/json.hpp>
#include <thread>

#include "absl/strings/escaping.h"
#include "absl/strings/str_replace.h"
#include "engine/io/files.h"
#include "tests/support/paths.h"

namespace qiyuan::serve {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

constexpr char kHost[] = "127.0.0.1:8361";
constexpr char kJsonType[] = "application/json";

Json Person() { return {{"player", "person"}}; }
Json Engine(int level = 1) { return {{"player", "engine"}, {"level", level}}; }

class Visitor {
 public:
  explicit Visitor(const SiteSettings& settings = {}) : site_(settings) {}

  Reply Send(const Request& request) { return site_.Answer(request); }
  Reply Get(const std::string& route) {
    return Send({.method = "GET", .path = "/api/v1/" + route, .host = kHost});
  }
  Reply PostText(const std::string& route, const std::string& body) {
    return Send({"POST", "/api/v1/" + route, body, {}, kHost, {}, kJsonType});
  }
  Reply Post(const std::string& route, const Json& body = Json::object()) {
    return PostText(route, body.dump());
  }

  // The new game's route.
  std::string Open(const Json& body, const std::string& route = "tables") {
    const Reply reply = Post(route, body);
    EXPECT_EQ(reply.status, 200) << reply.body;
    return "tables/" + Json::parse(reply.body).value("id", "");
  }
  Json State(const std::string& table) { return Json::parse(Get(table).body); }
  Json Play(const std::string& table, const std::string& move) {
    return Json::parse(Post(table + "/move", {{"move", move}}).body);
  }
  Json Settled(const std::string& table) {
    while (State(table)["busy"] == true) std::this_thread::sleep_for(Milliseconds(2));
    return State(table);
  }

 private:
  Site site_;
};

void ExpectRefused(const Reply& reply, int status, const std::string& cause) {
  EXPECT_EQ(reply.status, status) << reply.body;
  EXPECT_THAT(Json::parse(reply.body).value("error", ""), HasSubstr(cause));
}

TEST(SiteTest, AnswersOnlyItsOwnPage) {
  Visitor visitor;
  for (const char* host : {"", "other.test", "127.0.0.1.other.test", "localhost:1.other.test"}) {
    ExpectRefused(visitor.Send({.method = "GET", .path = "/", .host = host}), 403, "Host");
  }
  for (const char* origin : {"", "null", "http://other.test", "http://127.0.0.1:1"}) {
    ExpectRefused(visitor.Send({"GET", "/", "", {}, kHost, origin}), 403, "Origin");
  }
  ExpectRefused(visitor.Send({"POST", "/api/v1/tables", "{}", {}, kHost, {}, "text/plain"}), 415,
                kJsonType);
  EXPECT_THAT(visitor.Send({"GET", "/", "", {}, "localhost:9", "http://localhost:9"}).body,
              HasSubstr("main.js"));
  ExpectRefused(visitor.Send({"GET", "/../package.json", "", {}, kHost}), 404, "no page");
}

TEST(SiteTest, SaysWhatIsWrongWithARequest) {
  Visitor visitor;
  const std::pair<std::string, const char*> bodies[] = {
      {"{", "not JSON"},
      {"[]", "object"},
      {std::string(5000, '['), "parts"},
      {"{}", "game must be a string"},
      {R"({"game":"chess"})", "othello"},
      {R"({"game":"go","file":"a.sgf"})", "no field"},
      {R"({"game":"go","position":"?"})", ""},
      {R"({"game":"go","seats":[]})", "2 seats"},
      {R"({"game":"go","seats":[1,2]})", "object"},
      {R"({"game":"go","seats":[{"player":"engine","level":11},{}]})", "level"},
      {R"({"game":"go","move_ms":1e99})", "move_ms"},
  };
  for (const auto& [body, cause] : bodies) {
    ExpectRefused(visitor.PostText("tables", body), 400, cause);
  }
  const std::string table = visitor.Open({{"game", "othello"}});
  ExpectRefused(visitor.Post(table + "/move", {{"move", "f5"}, {"ply", 1}}), 400, "ply");
  ExpectRefused(visitor.Post("records", {{"base64", "!"}}), 400, "base64");
  ExpectRefused(visitor.Get(table + "/move"), 405, "POST");
  ExpectRefused(visitor.Get("tables/0"), 404, "no longer open");
  ExpectRefused(visitor.Get("events/0"), 404, "no event");
  EXPECT_EQ(visitor.Play(table, "a1")["refusal"], "a1 flips no disc");
  EXPECT_EQ(visitor.Play(table, "f5")["state"]["ply"], 1);
}

TEST(SiteTest, CapsOpenGames) {
  const Json game = {{"game", "othello"}};
  Visitor busy({.limits = {.games = 1}});
  const std::string table = busy.Open(game);
  ExpectRefused(busy.Post("tables", game), 429, "at most 1");
  busy.Post(table + "/close");
  busy.Open(game);

  Visitor idle({.limits = {.games = 1, .idle = Milliseconds(0)}});
  const std::string first = idle.Open(game);
  idle.Open(game);
  EXPECT_EQ(idle.Get(first).status, 404);
}

TEST(SiteTest, ASearchWaitsForASlot) {
  Visitor visitor({.limits = {.searches = 1}});
  const auto open = [&](int level) {
    return visitor.Open({{"game", "othello"},
                         {"seats", Json::array({Engine(level), Person()})},
                         {"clock_ms", 36'000'000},
                         {"move_ms", 1}});
  };
  const auto is_thinking = [&](const std::string& table) {
    return visitor.State(table)["seats"][0]["clock"]["running"] == true;
  };
  const std::string slow = open(kFullStrength);
  const std::string quick = open(1);
  EXPECT_TRUE(is_thinking(slow));
  EXPECT_FALSE(is_thinking(quick));
  visitor.Post(slow + "/resign");
  EXPECT_EQ(visitor.Settled(quick)["ply"], 1);
}

TEST(SiteTest, UndoTakesBackTheEnginesReplyToo) {
  Visitor visitor;
  const std::string table = visitor.Open(
      {{"game", "othello"}, {"seats", Json::array({Person(), Engine()})}, {"move_ms", 20}});
  visitor.Play(table, "f5");
  EXPECT_EQ(visitor.Play(table, "d6")["refusal"], "it is not your turn");
  EXPECT_EQ(visitor.Settled(table)["ply"], 2);
  visitor.Post(table + "/undo");
  EXPECT_EQ(visitor.State(table)["ply"], 0);
}

TEST(SiteTest, DealsThatDifferInSecretsGetTheSameReplies) {
  const auto replies = [](const std::string& others) {
    Visitor visitor;
    const std::string table =
        visitor.Open({{"game", "doudizhu"},
                      {"position", "3459/" + others + " - 3 0 - 0 1/1/1"},
                      {"seats", Json::array({Person(), Engine(), Engine()})}});
    std::string text = visitor.Get(table).body;
    text += visitor.Play(table, "K").dump();
    text += visitor.Play(table, "3").dump();
    ExpectRefused(visitor.Get(table + "/record"), 403, "secret");
    ExpectRefused(visitor.Post(table + "/viewer", {{"seat", 1}}), 403, "secret");
    EXPECT_THAT(visitor.Post(table + "/advice", {{"kind", "hint"}}).body, HasSubstr("secrets\"}"));
    return text;
  };
  EXPECT_EQ(replies("66K/78A"), replies("68A/67K"));
}

TEST(SiteTest, AnEnginesOwnOpinionOfItsSecretsStaysOffTheGraph) {
  Visitor visitor;
  const std::string table = visitor.Open({{"game", "doudizhu:bidding=false"},
                                          {"seats", Json::array({Engine(), Person(), Engine()})},
                                          {"move_ms", 20}});
  const Json state = visitor.Settled(table);
  EXPECT_EQ(state["ply"], 1);
  EXPECT_EQ(state["graph"], Json::array());
}

TEST(SiteTest, GivesTheRouteOfAChainOfHops) {
  Visitor visitor;
  const std::string table = visitor.Open({{"game", "chinese-checkers"}});
  for (const char* move : {"k4-k5", "e14-e13"}) visitor.Play(table, move);
  const std::string routes = visitor.State(table)["now"].value("routes", "");
  EXPECT_THAT(routes, HasSubstr("m2 k4 k6\n"));
  EXPECT_THAT(routes, HasSubstr("k5 k6\n"));
}

TEST(SiteTest, EveryGameIsSavedAndOpenedWithItsResult) {
  Visitor visitor;
  for (const GameInfo* info : ListGames()) {
    SCOPED_TRACE(info->name);
    const std::string table = visitor.Open({{"game", info->name}});
    const Json legal = visitor.State(table)["legal"];
    if (!legal.empty()) visitor.Play(table, legal[0]);
    visitor.Post(table + "/viewer", {{"seat", visitor.State(table).value("curtain", 0)}});
    visitor.Post(table + "/resign");
    const Reply saved = visitor.Get(table + "/record");
    ASSERT_EQ(saved.status, 200) << saved.body;
    const std::string copy =
        visitor.Open({{"base64", Json::parse(saved.body)["base64"]}}, "records");
    EXPECT_EQ(visitor.State(copy)["moves"], visitor.State(table)["moves"]);
    EXPECT_EQ(visitor.State(copy)["result"]["winners"], visitor.State(table)["result"]["winners"]);
  }
}

TEST(SiteTest, AMoveFromAnEarlierPlyBecomesTheMainLineAndLosesNothing) {
  Visitor visitor;
  const std::string table = visitor.Open({{"game", "othello"}});
  for (const char* move : {"f5", "d6", "c3"}) visitor.Play(table, move);
  visitor.Post(table + "/move", {{"move", "f6"}, {"ply", 1}});
  EXPECT_EQ(visitor.State(table)["moves"].back()["text"], "f6");
  std::string text;
  ASSERT_TRUE(
      absl::Base64Unescape(visitor.State(table + "/record")["base64"].get<std::string>(), &text));
  EXPECT_THAT(text, HasSubstr("3. c3"));
}

class KeptTables : public ::testing::Test {
 protected:
  void TearDown() override { std::filesystem::remove_all(settings_.data_folder); }

  const SiteSettings settings_ = {.data_folder = ::testing::TempDir() + "qiyuan-kept-tables"};
};

TEST_F(KeptTables, EveryGameComesBackAsItWas) {
  for (const GameInfo* info : ListGames()) {
    SCOPED_TRACE(info->name);
    Visitor first(settings_);
    const std::string table = first.Open({{"game", info->name}});
    if (const Json legal = first.State(table)["legal"]; !legal.empty())
      first.Play(table, legal.back());
    first.Post(table + "/viewer", {{"seat", first.State(table).value("curtain", 0)}});
    while (!first.Settled(table).contains("result")) first.Post(table + "/resign");
    first.Post(table + "/note", {{"comment", std::string("qiyuan-record 9\r\n\0(", 19)}});
    Json before = first.State(table);
    Json after = Visitor(settings_).State(table);
    for (const char* key : {"version", "tree_version"}) before[key] = after[key];
    EXPECT_EQ(after, before);
  }
}

TEST_F(KeptTables, TwoServersShareAFolder) {
  Visitor one(settings_);
  Visitor other(settings_);
  const std::string table = one.Open({{"game", "othello"}});
  one.Play(table, "f5");
  // Files' times are only so fine.
  std::this_thread::sleep_for(Milliseconds(20));
  other.Play(table, "d6");
  EXPECT_EQ(one.Play(table, "c3")["state"]["ply"], 3);
  one.Post(table + "/delete");
  EXPECT_EQ(other.Get(table).status, 404);
}

TEST_F(KeptTables, WhatCannotBeReadOrKeptIsRefused) {
  Visitor visitor(settings_);
  const std::string table = visitor.Open({{"game", "othello"}});
  const std::string file = settings_.data_folder + "/" + table + ".jsonl";
  ASSERT_EQ(io::WriteAtomically(file, R"({"format":"qiyuan-table","version":9})"
                                      "\n"),
            absl::OkStatus());
  ExpectRefused(Visitor(settings_).Get(table), 400, "version");
  ExpectRefused(Visitor({.data_folder = file}).Post("tables", {{"game", "othello"}}), 500,
                "cannot");
}

TEST_F(KeptTables, ReadsVersionOne) {
  std::filesystem::copy(testing::SourcePath("tests/tools/serve/data-v1"), settings_.data_folder,
                        std::filesystem::copy_options::recursive);
  Visitor visitor(settings_);
  EXPECT_EQ(visitor.State("armies")["armies"][0], "铁桶");
  const Json state =
      visitor.State("tables/" + visitor.State("tables")["tables"][0]["id"].get<std::string>());
  EXPECT_EQ(state["line"].dump(), "[0,1,3]");
  EXPECT_EQ(state["comment"], "好棋");
  EXPECT_EQ(state["result"]["winners"].dump(), "[1]");
}

TEST(SiteTest, ShowsAMatchButNotItsCommands) {
  Visitor visitor({.result_files = {testing::SourcePath("tests/tools/match/results-v1.jsonl")}});
  const std::string text = visitor.Get("events/0").body;
  EXPECT_THAT(text, Not(HasSubstr("build/bin")));
  EXPECT_EQ(Json::parse(text)["rankings"][0]["rows"][0]["name"], "qiyuan");
  const std::string table = visitor.Open({{"index", 1}}, "events/0/replay");
  EXPECT_EQ(visitor.State(table)["seats"][0]["name"], "ext");
  EXPECT_EQ(visitor.State(table)["result"]["winners"], Json::array({1}));
  ExpectRefused(visitor.Post("events/0/replay", {{"index", 99}}), 404, "no such game");
}

TEST(SiteTest, SaysHowTheSecondOfTwoJoinedMatchesDiffers) {
  const std::string first =
      io::ReadBytes(testing::SourcePath("tests/tools/match/results-v1.jsonl")).value();
  const std::string second = absl::StrReplaceAll(first, {{R"("seed":0)", R"("seed":7)"}});
  const std::string path = ::testing::TempDir() + "qiyuan-joined-matches.jsonl";
  ASSERT_EQ(io::WriteAtomically(path, first + second), absl::OkStatus());
  Visitor visitor({.result_files = {path}});
  ExpectRefused(visitor.Get("events/0"), 400, "for /seed it has 7, not 0");
  std::remove(path.c_str());
}

TEST(SiteTest, ShowsATournamentAndReplaysItsEnginesGames) {
  Visitor visitor(
      {.result_files = {testing::SourcePath("tests/tools/tournament/results-v1.jsonl")}});
  const Json event = visitor.State("events/0");
  ASSERT_EQ(event.at("rankings").size(), 1);
  EXPECT_EQ(event["rankings"][0]["rows"].size(), 5);
  EXPECT_EQ(event["games"].back()["number"], "3.1");
  const std::string table = visitor.Open({{"index", 0}}, "events/0/replay");
  EXPECT_EQ(visitor.State(table)["ply"], 60);
}

}  // namespace
}  // namespace qiyuan::serve
