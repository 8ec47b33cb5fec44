#include <gmock/gmock.h>

#include <cmath>
#include <memory>

#include "engine/player/practice.h"
#include "eval/learn/actor_critic.h"
#include "tests/support/shell_fixture.h"
#include "tests/support/specs.h"
#include "tools/train/fit/agent_fitter.h"

namespace qiyuan::train {
namespace {

// Two seats take one to three counters in turn, and whoever takes the last wins.
struct Heap {
  using Move = int;
  using MoveList = qiyuan::MoveList<int, 3>;

  static int Seats() { return 2; }
  Seat ToMove() const { return turn; }
  Outcome Result() const { return left == 0 ? Outcome::Win(1 - turn, "") : Outcome::Ongoing(); }
  void Play(int taken) {
    left -= taken;
    turn = 1 - turn;
  }

  int left;
  Seat turn = 0;
};

struct HeapPerception {
  using World = Heap;

  static constexpr int kMost = 11;
  static constexpr float kLargestPayoff = 1;

  explicit HeapPerception(const Weights& /*weights*/) {}

  static void ListChoices(const Heap& heap, Heap::MoveList& moves) {
    for (int taken = 1; taken <= std::min(3, heap.left); ++taken) moves.Add(taken);
  }
  // Only the two inputs together tell a good move.
  static void DescribeChoices(const Heap& heap, std::span<const int> moves, Choice& choice) {
    choice.Begin(0);
    choice.Add(heap.left);
    for (const int taken : moves) {
      choice.BeginOption(0);
      choice.Add(kMost + taken);
    }
  }
  static void DescribeOutlook(const Heap& heap, Seat /*seat*/, Choice& choice) {
    choice.Begin(0);
    choice.Add(heap.left);
    choice.BeginOption(0);
  }
  static float Payoff(const Heap& heap, Seat seat) { return heap.Result().WonBy(seat) ? 1 : -1; }
};

TEST(Reinforcement, FindsThePerfectPlayOfASmallGameAndItsValues) {
  constexpr int kMost = HeapPerception::kMost;
  const auto part = TrainingSettings::Practice::Part::Of(kMost + 4, 1, 32, 8);
  const TrainingSettings training = {.name = "heap",
                                     .practice = {.actor = part, .critic = part, .entropy = 0.1}};
  AgentFitter fitter(training, Weights::Blank(training), 1, 1);
  const auto agent_now = [&] {
    const auto read = Weights::Parse(fitter.Result().Serialize(training), training);
    return ActorCritic<HeapPerception>(std::make_shared<const Weights>(read.value()));
  };
  Rng rng(1);
  for (int step = 0; step < 500; ++step) {
    auto agent = agent_now();
    Experience experience;
    for (int game = 0; game < 60; ++game) {
      PlayPracticeGame(agent, {1 + rng.Below(kMost)}, training, rng, experience);
    }
    fitter.Learn({&experience, 1}, 1);
  }
  auto agent = agent_now();
  for (int left = 3; left <= kMost; ++left) {
    EXPECT_NEAR(agent.Outlook({left}, 0), left % 4 == 0 ? -1 : 1, 0.3) << left;
    if (left % 4 == 0) continue;
    std::array<float, 3> logits = {};
    agent.RateChoices({left}, std::array{1, 2, 3}, logits);
    EXPECT_EQ(1 + std::ranges::max_element(logits) - logits.begin(), left % 4) << left;
  }
}

class Reinforcing : public ShellFixture {
 protected:
  static ReportedLine FirstLine(const std::string& spec, const std::string& weights) {
    const auto session = testing::NewSession(spec, "mcts");
    EXPECT_EQ(session->SetOption("weights", weights), absl::OkStatus());
    if (spec == "junqi4") {
      for (int seat = 0; seat < 4; ++seat) {
        EXPECT_EQ(session->game().Play("@abccddeeffggghhhiiijjkklj"), absl::OkStatus());
      }
    }
    return session->Search({.limits = {.nodes = 1}})->lines[0];
  }
};

TEST_F(Reinforcing, EveryAgentLearnsAndARunRepeats) {
  for (const std::string spec : {"doudizhu", "junqi4", "chinese-checkers:players=3"}) {
    const std::string train =
        absl::StrCat("qiyuan train ", spec,
                     " --weights none --width 32 --batch 100 --pace 3 --threads 2 --games ",
                     spec == "doudizhu" ? 60 : 8, " --test-games 0 --dir ", spec.substr(0, 6));
    for (const char* name : {"a", "b"}) {
      const Ending ending = Run(train + name);
      ASSERT_EQ(ending.status, 0) << ending.errors;
    }
    const std::string file = spec.substr(0, 6) + "a/candidate-1.qyw";
    EXPECT_THAT(Read(file), ::testing::HasSubstr("actor-width: 32"));
    EXPECT_TRUE(Read(file) == Read(spec.substr(0, 6) + "b/candidate-1.qyw")) << spec;
    EXPECT_NE(FirstLine(spec, (folder_ / file).string()).prior, FirstLine(spec, "none").prior)
        << spec;
  }
}

TEST_F(Reinforcing, GivesWayToTheStoredGamesOfARunAndTheFitKeepsTheAgent) {
  const std::string train = "qiyuan train chinese-checkers --dir run --games 20 --test-games 0";
  ASSERT_EQ(Run(train + " --nodes 2 --shard 0/1").status, 0);
  ASSERT_EQ(Run(train).status, 0);
  EXPECT_THAT(Read("run/candidate-1.qyw"), ::testing::HasSubstr("positions of 20 games"));
  EXPECT_THAT(Read("run/candidate-1.qyw"), ::testing::HasSubstr("critic-width"));
}

TEST_F(Reinforcing, WeightsOfVersionFourPlayAsTheyDid) {
  std::filesystem::copy(testing::SourcePath("tests/samples/training/doudizhu-v4.qyw.gz"), folder_);
  ASSERT_EQ(Run("gunzip doudizhu-v4.qyw.gz").status, 0);
  const ReportedLine line =
      FirstLine("doudizhu:bidding=false", (folder_ / "doudizhu-v4.qyw").string());
  EXPECT_NEAR(line.prior, 0.172, 0.001);
  EXPECT_NEAR(line.win_rate, 0.416, 0.001);
}

TEST_F(Reinforcing, JunqiWeightsWithoutAnAgentAreStillSearchedWith) {
  const std::string sample = testing::SourcePath("tests/samples/training/junqi-v1.qyw");
  EXPECT_NE(FirstLine("junqi4", sample).win_rate, FirstLine("junqi4", "none").win_rate);
}

}  // namespace
}  // namespace qiyuan::train
