#include "eval/junqi/knowledge.h"

#include <set>
#include <string>
#include <vector>

#include "eval/junqi/deployer.h"
#include "eval/junqi/flip_choice.h"
#include "eval/junqi/flip_knowledge.h"
#include "gmock/gmock.h"
#include "rules/junqi/board_text.h"
#include "rules/junqi/flip_notation.h"
#include "rules/junqi/notation.h"
#include "tests/eval/learn/sums.h"
#include "tests/support/specs.h"

namespace qiyuan::inline QIYUAN_ISA::junqi {
namespace {

Move MoveOf(const std::string& text) { return ParseBareMove(Board::ForSeats(2), text).value(); }

View ViewAt(const std::string& text) {
  const GameSpec spec = GameSpec::Parse("junqi", "", Notation::Options(2)).value();
  return Notation::ParseView(spec, 0, text).value();
}

FlipView FlipViewAt(const std::string& text) {
  const GameSpec spec = GameSpec::Parse("junqi-flip", "", FlipNotation::Options()).value();
  return FlipNotation::ParseView(spec, 0, text).value();
}

TEST(Greedy, AveragesOverWhatMayStandThere) {
  const View view =
      ViewAt(".1?.../...../...../...../...../1?..../0a..../...../...../1?..../...../.0l... 0 5 00");
  // On the front row: every officer, of which the other commander is an even trade.
  const double officers = 70 + 2 * (45 + 30 + 20 + 12) + 3 * (7 + 4 + 12);
  EXPECT_DOUBLE_EQ(ScoreGreedily(view, MoveOf("a6a7")), officers / 19);
  // A piece that has moved may also be a bomb.
  EXPECT_DOUBLE_EQ(ScoreGreedily(view, MoveOf("a6a3")), (officers + 2 * (35 - 100)) / 21);
  EXPECT_DOUBLE_EQ(ScoreGreedily(view, MoveOf("a6a4")), -0.2);
}

TEST(Greedy, FlipsAndChasesWhatItCanBeat) {
  const FlipView view = FlipViewAt(
      "??1l.../...../1h..../...../...../...../0c...1a/...../...../...../...../.0l... 0 90 00 0 1j");
  EXPECT_DOUBLE_EQ(ScoreGreedily(view, MoveOf("a12")), 0.5);
  EXPECT_DOUBLE_EQ(ScoreGreedily(view, MoveOf("a6a10")), 4);
  EXPECT_DOUBLE_EQ(ScoreGreedily(view, MoveOf("a6a8")), 0.2);
}

TEST(Deployer, IsLegalVariedAndBuriesNoStrongPiece) {
  const Deployer deployer(*SharedWeights<Knowledge>());
  Rng rng(1);
  std::set<Deployment> seen;
  std::set<Kind> in_left_headquarters;
  for (int count = 0; count < 40; ++count) {
    const Deployment army = deployer.Draw(rng);
    seen.insert(army);
    in_left_headquarters.insert(army[21]);
    for (int slot = 0; slot < kArmySize; ++slot) EXPECT_TRUE(Has(DeployableIn(slot), army[slot]));
    EXPECT_GT(std::min(army[21], army[23]), kBrigade);
  }
  EXPECT_EQ(seen.size(), 40);
  EXPECT_THAT(in_left_headquarters, ::testing::IsSupersetOf({kFlag, kPlatoon}));
}

template <typename K>
void ExpectDescribedThroughAGame(PositionOf<K> position) {
  Rng rng(1);
  std::vector<PositionOf<K>> positions;
  while (positions.size() < 250 && !position.Result().finished) {
    positions.push_back(position);
    typename PositionOf<K>::MoveList moves;
    position.GenerateMoves(moves);
    position.Play(rng.Pick(moves));
  }
  testing::ExpectEvaluationIsItsDescription<K>(positions, 1);
}

TEST(Matchup, IsTheSumThatTrainingFits) {
  ExpectDescribedThroughAGame<Knowledge>(
      Notation::ParsePosition(GameSpec::Parse("junqi", "", Notation::Options(2)).value(),
                              "1j1l1k1k1j/1j1i1i1i1h/1h.1h.1g/1g1g.1f1f/1e.1e.1d/.1c1a1b1c/"
                              "0a0b.0c0d/0d.0e.0e/0f0f.0g0g/0g.0h.0h/0h0i0i0i0j/0j0k0k0l0j 0 0 00")
          .value());
  Rng rng(2);
  ExpectDescribedThroughAGame<FlipKnowledge>(
      FlipNotation::Start(GameSpec::Parse("junqi-flip", "", FlipNotation::Options()).value(), rng)
          .value());
}

TEST(Knowledge, GamblesOnlyAtTheRoot) {
  const View view = ViewAt(
      ".1?.1?./...../1?..../...../...../1?..../0e...0a/...../...../...../...../.0l... 0 5 00");
  Rng rng(1);
  Knowledge knowledge;
  knowledge.PrepareSearch(view);
  SearchState state(view.Sample(rng));
  const auto may_attack = [&] {
    Position::MoveList moves;
    knowledge.GenerateCandidates(state, moves);
    return moves.Contains(MoveOf("a6a7"));
  };
  EXPECT_TRUE(may_attack());
  state.Play(MoveOf("e6e5"));
  state.Play(MoveOf("a10a11"));
  EXPECT_FALSE(may_attack());
}

TEST(FlipKnowledge, FlipsBesideItsOwnCommanderRatherThanTheEnemys) {
  const FlipView view = FlipViewAt(
      ".1l.../...../.1a??../...../...../...../...../...../...../.0a??../...../.0l... 0 90 00 0 "
      "0c1c");
  EXPECT_GT(ExpectedFlipGain(view, MoveOf("c3").to), 0);
  EXPECT_LT(ExpectedFlipGain(view, MoveOf("c10").to), 0);
}

TEST(FlipKnowledge, AheadItValuesItsLastEngineerAboveABrigade) {
  const auto score_with = [](const std::string& piece) {
    const FlipView view =
        FlipViewAt("1j1l1j../1j..../...../...1h./...../...../...../..0a../...../" + piece +
                   "..../0j..../0j0l0j.. 0 150 00 0 -");
    Rng rng(1);
    return FlipKnowledge().Evaluate(FlipState(view.Sample(rng)));
  };
  EXPECT_GT(score_with("0i"), 1.5 * score_with("0d"));
}

TEST(FlipKnowledge, DrawsEachPieceByItsCountWhateverTheSample) {
  const FlipView view = FlipViewAt(
      ".1l??../...../.1a??../...../...../...../...../...../...../.0a??../...../.0l... 0 90 00 0 "
      "0c0c1h");
  FlipKnowledge knowledge;
  knowledge.PrepareSearch(view);
  Rng rng(1);
  std::set<HashKey> keys;
  for (int sample = 0; sample < 10; ++sample) {
    const FlipState state(view.Sample(rng));
    FlipKnowledge::Draws draws;
    knowledge.ListDraws(state, MoveOf("c3"), draws);
    ASSERT_EQ(draws.size(), 2);
    for (const FlipDraw& draw : draws) {
      EXPECT_EQ(draw.weight, draw.piece.kind == kPlatoon ? 1 : 2);
      FlipState next = state;
      next.Play(MoveOf("c3"), draw);
      EXPECT_EQ(next.view().KindAt(MoveOf("c3").to), draw.piece.kind);
      EXPECT_EQ(next.Key(), FlipState(next.view().Sample(rng)).Key());
      keys.insert(next.Key());
    }
  }
  EXPECT_EQ(keys.size(), 2);
}

TEST(Searchers, BeatGreedyInEveryGame) {
  for (const std::string spec : {"junqi", "junqi4", "junqi-flip"}) {
    for (const std::string player : {"alphabeta", "mcts"}) {
      const auto ours = testing::NewSession(spec, player, 1);
      const auto theirs = testing::NewSession(spec, "greedy", 2);
      Game& game = ours->game();
      while (!game.Result().finished) {
        ASSERT_EQ(theirs->AdoptGame(game.Clone()), absl::OkStatus());
        Session& mover = game.Allied(0, game.ToMove()) ? *ours : *theirs;
        const auto report = mover.Search({.limits = {.nodes = player == "mcts" ? 300U : 3000U}});
        ASSERT_EQ(game.Play(report.value().move()), absl::OkStatus());
      }
      EXPECT_TRUE(game.Result().WonBy(0)) << spec << " " << player;
    }
  }
}

}  // namespace
}  // namespace qiyuan::inline QIYUAN_ISA::junqi
