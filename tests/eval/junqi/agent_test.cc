#include <cmath>
#include <vector>

#include "eval/junqi/knowledge.h"
#include "gtest/gtest.h"
#include "rules/junqi/notation.h"
#include "search/chances.h"

namespace qiyuan::inline QIYUAN_ISA::junqi {
namespace {

std::vector<float> LogitsAt(const World& world, Agent& agent) {
  Position::MoveList moves;
  agent.ListChoices(world, moves);
  std::vector<float> logits(moves.size());
  agent.RateChoices(world, moves, logits);
  return logits;
}

// The agent plays itself, and `visit` gets each world with the view of its mover.
void FollowAGame(const Rules& rules, std::uint64_t seed, Agent& agent, const auto& visit) {
  Rng rng(seed);
  World world = agent.StartWorld(Position(Field(rules, {}), {}), rng);
  std::vector<View> views;
  views.reserve(rules.seats);
  for (Seat seat = 0; seat < rules.seats; ++seat) views.push_back(world.ViewFor(seat));
  for (int ply = 0; ply < 160 && !world.Result().finished; ++ply) {
    visit(world, views[world.ToMove()]);
    std::vector<float> chances = LogitsAt(world, agent);
    Softmax(chances);
    Position::MoveList moves;
    agent.ListChoices(world, moves);
    const Move move = moves[DrawByChances(chances, rng)];
    const Position before = static_cast<const Position&>(world);
    world.Play(move);
    for (View& view : views) {
      ASSERT_EQ(Notation::Observe(view, Notation::ReportText(before, move, world, view.seat())),
                absl::OkStatus());
    }
  }
}

TEST(JunqiAgent, TwoWorldsWithOneViewGiveOneChoice) {
  Knowledge knowledge;
  Agent& agent = knowledge.agent();
  for (const Rules& rules : {Rules(), Rules{.seats = 4, .teams = true}, Rules{.seats = 4}}) {
    Rng rng(1);
    int others = 0;
    FollowAGame(rules, 2, agent, [&](const World& truth, const View& view) {
      knowledge.PrepareWorlds(view);
      const World sample = knowledge.SampleWorld(rng);
      others += sample.Key() != truth.Key();
      EXPECT_EQ(LogitsAt(sample, agent), LogitsAt({truth, truth.trail(), agent.habits()}, agent));
    });
    EXPECT_GT(others, 20);
  }
}

// The first test builds its worlds afresh. Here they are played on, as in a rollout.
TEST(JunqiAgent, AnEnemyInARolloutDoesNotSeeThroughASwap) {
  Knowledge knowledge;
  Agent& agent = knowledge.agent();
  Rng rng(3);
  World one = agent.StartWorld(Position(Field({}, {}), {}), rng);
  Kinds kinds = one.kinds();
  const auto first = [&](Kind kind) { return std::find(kinds.begin(), kinds.end(), kind); };
  // A bomb stands where any officer may.
  std::iter_swap(first(kBomb), std::find_if(&kinds[5], &kinds[kArmySize],
                                            [](Kind kind) { return kind < kEngineer; }));
  World other({one.field(), kinds}, one.trail(), agent.habits());
  int plies = 0;
  for (; plies < 30; ++plies) {
    if (one.ToMove() == 1) {
      ASSERT_EQ(LogitsAt(one, agent), LogitsAt(other, agent));
    }
    Position::MoveList moves;
    agent.ListChoices(one, moves);
    moves.RemoveIf([&](Move move) { return !one.field().IsEmpty(move.to); });
    const Move move = rng.Pick(moves);
    one.Play(move);
    other.Play(move);
  }
  EXPECT_NE(one.Key(), other.Key());
}

TEST(JunqiAgent, LearnedOddsGuessKindsBetterThanTheCountsAlone) {
  Knowledge knowledge;
  double learned = 0;
  double plain = 0;
  for (int seed = 0; seed < 6; ++seed) {
    FollowAGame({}, seed, knowledge.agent(), [&](const World& world, const View& view) {
      const Seat enemy = 1 - view.seat();
      for (const int slot : Members(world.field().Army(enemy))) {
        const PieceId piece = PieceOf(enemy, slot);
        learned += std::log(world.OddsOf(view.seat(), piece)[world.kinds()[piece]]);
        plain += std::log(view.clues().OddsOf(piece)[world.kinds()[piece]]);
      }
    });
  }
  EXPECT_LT(learned / plain, 0.97);
}

}  // namespace
}  // namespace qiyuan::inline QIYUAN_ISA::junqi
