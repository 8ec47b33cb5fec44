#include "eval/doudizhu/knowledge.h"

#include <functional>
#include <string>
#include <vector>

#include "gtest/gtest.h"
#include "rules/common/text.h"
#include "rules/doudizhu/notation.h"
#include "tests/eval/learn/sums.h"
#include "tests/support/specs.h"

namespace qiyuan::inline QIYUAN_ISA::doudizhu {
namespace {

using Chooser = std::function<Move(const Position&)>;

Position Parse(absl::string_view text) {
  const GameSpec spec = GameSpec::Parse("doudizhu", "", Notation::Options()).value();
  return Notation::ParsePosition(spec, text).value();
}

Position DealToLandlord(Rng& rng) {
  Position position = Position::Deal({}, rng);
  position.Play(Move::Bid(kHighestBid));
  return position;
}

MoveList LegalMoves(const Position& position) {
  MoveList moves;
  position.GenerateMoves(moves);
  return moves;
}

class DoudizhuKnowledge : public ::testing::Test {
 protected:
  std::string Choice(const Chooser& agent, absl::string_view text) {
    const Position position = Parse(text);
    return Notation::MoveText(position, agent(position));
  }

  std::vector<float> LogitsAt(const World& world, const MoveList& moves) {
    std::vector<float> logits(moves.size());
    knowledge_.agent().RateChoices(world, moves, logits);
    return logits;
  }

  // Each deal is played from both sides.
  double WinShare(const Chooser& one, const Chooser& other, int deals) {
    int wins = 0;
    for (int deal = 0; deal < deals; ++deal) {
      const Position start = DealToLandlord(rng_);
      for (const Seat seat : {0, 1}) {
        Position position = start;
        while (!position.Result().finished) {
          position.Play((position.Allied(seat, position.ToMove()) ? one : other)(position));
        }
        wins += position.Result().WonBy(seat) ? 1 : 0;
      }
    }
    return wins / (2.0 * deals);
  }

  Rng rng_{1};
  Policy policy_{*SharedWeights<Knowledge>()};
  Knowledge knowledge_;
  const Chooser by_policy_ = [this](const Position& position) { return policy_.Choose(position); };
  const Chooser by_actor_ = [this](const Position& position) {
    const MoveList moves = LegalMoves(position);
    const std::vector<float> logits = LogitsAt(World(position), moves);
    return moves[std::ranges::max_element(logits) - logits.begin()];
  };
  const Chooser by_rule_ = [this](const Position& position) {
    return RuleAgentMove(position.ViewFor(position.ToMove()), rng_);
  };
  const Chooser at_random_ = [this](const Position& position) {
    return rng_.Pick(LegalMoves(position));
  };
};

TEST_F(DoudizhuKnowledge, SplitsFindChainsAndKickers) {
  const auto plays = [&](absl::string_view hand) {
    return policy_.splitter().Of(*ParseCards(hand)).plays;
  };
  EXPECT_EQ(plays("3456778"), 2);
  EXPECT_EQ(plays("3456789789TJ"), 2);
  EXPECT_EQ(plays("334455"), 1);
  EXPECT_EQ(plays("35888999"), 1);
  EXPECT_EQ(plays("44JJJBR"), 2);
  EXPECT_EQ(plays("3579"), 4);
}

TEST_F(DoudizhuKnowledge, TheCacheChangesNoSplit) {
  for (int deal = 0; deal < 2000; ++deal) {
    const Cards hand = DealToLandlord(rng_).MoverHand();
    const Split remembered = policy_.splitter().Of(hand);
    if (deal % 100 != 0) continue;
    const Split fresh = Splitter().Of(hand);
    EXPECT_EQ(remembered.cost, fresh.cost);
    EXPECT_EQ(remembered.loose, fresh.loose);
  }
}

TEST_F(DoudizhuKnowledge, ChoicesAndCandidatesAreLegalAndBlindToHiddenCards) {
  for (int deal = 0; deal < 200; ++deal) {
    for (Position position = DealToLandlord(rng_); !position.Result().finished;
         position.Play(at_random_(position))) {
      const MoveList legal = LegalMoves(position);
      const Move choice = policy_.Choose(position);
      ASSERT_TRUE(legal.Contains(choice) && legal.Contains(by_rule_(position)));
      ASSERT_EQ(policy_.Choose(position.ViewFor(position.ToMove()).Sample(rng_)), choice);
      MoveList candidates;
      if (knowledge_.GenerateCandidates(position, candidates) == Coverage::kComplete) {
        ASSERT_EQ(candidates.size(), legal.size());
      }
      for (const Move move : candidates) ASSERT_TRUE(legal.Contains(move));
    }
  }
}

TEST_F(DoudizhuKnowledge, ThePolicyGoesOutWithAwkwardKickers) {
  EXPECT_EQ(Choice(by_policy_, "333444555777/8/9 - 3 0 - 0 1/1/1"), "333444555777");
  EXPECT_EQ(Choice(by_policy_, "33344455/8/9 - 3 0 - 0 1/1/1"), "33344455");
}

TEST_F(DoudizhuKnowledge, PeasantsCooperate) {
  // Feeds the partner's last card, leaves its winning play alone, and blocks the landlord's last.
  EXPECT_EQ(Choice(by_policy_, "5589TKA/366JJQ/7 - 3 1 - 0 3/3/3"), "3");
  EXPECT_EQ(Choice(by_policy_, "5589TJ/36/4479Q2 - 3 2 1:A 0 3/3/3"), "pass");
  EXPECT_EQ(Choice(by_policy_, "9/3678TJQ/457A - 3 2 1:3 0 3/3/3"), "A");
}

TEST_F(DoudizhuKnowledge, TheRuleAgentLeadsItsLowestGroupAndFollowsLow) {
  EXPECT_EQ(Choice(by_rule_, "3334449/5/6 - 3 0 - 0 1/1/1"), "333444");
  EXPECT_EQ(Choice(by_rule_, "3345678/5/6 - 3 0 - 0 1/1/1"), "345678");
  EXPECT_EQ(Choice(by_rule_, "334555678/9/6 - 3 0 - 0 1/1/1"), "33");
  EXPECT_EQ(Choice(by_rule_, "3/4/77AA - 3 2 1:55 0 1/1/1"), "77");
  EXPECT_EQ(Choice(by_rule_, "3/4/5555 - 3 2 1:KK 0 1/1/1"), "pass");
}

TEST_F(DoudizhuKnowledge, TheRuleAgentBeatsRandomAsOftenAsPublished) {
  EXPECT_NEAR(WinShare(by_rule_, at_random_, 2000), 0.945, 0.015);
}

TEST_F(DoudizhuKnowledge, ThePolicyBeatsTheRuleAgent) {
  EXPECT_GT(WinShare(by_policy_, by_rule_, 500), 0.8);
}

TEST_F(DoudizhuKnowledge, AMovesOrderIsItsDescription) {
  const TrainingSettings& training = Knowledge::DefaultTraining();
  const auto weights = testing::RandomWeights(training);
  knowledge_.UseWeights(weights);
  for (int deal = 0; deal < 20; ++deal) {
    for (Position position = DealToLandlord(rng_); !position.Result().finished;
         position.Play(at_random_(position))) {
      for (const Move move : LegalMoves(position)) {
        ASSERT_EQ(knowledge_.Order(position, move),
                  testing::PlainSum(knowledge_.DescribeMove(position, move), *weights, training));
      }
    }
  }
}

TEST_F(DoudizhuKnowledge, TheActorBeatsThePolicy) {
  EXPECT_GT(WinShare(by_actor_, by_policy_, 400), 0.54);
}

TEST_F(DoudizhuKnowledge, TwoWorldsWithOneViewGiveTheActorOneChoice) {
  int others = 0;
  for (int deal = 0; deal < 20; ++deal) {
    World truth(Position::Deal({}, rng_));
    std::array views = {truth.ViewFor(0), truth.ViewFor(1), truth.ViewFor(2)};
    while (!truth.Result().finished) {
      knowledge_.PrepareWorlds(views[truth.ToMove()]);
      const World sample = knowledge_.SampleWorld(rng_);
      const MoveList moves = LegalMoves(truth);
      ASSERT_EQ(LogitsAt(sample, moves), LogitsAt(truth, moves));
      others += sample.hands() != truth.hands();
      const Position before = static_cast<const Position&>(truth);
      const Move move = rng_.Pick(moves);
      truth.Play(move);
      for (View& view : views) {
        ASSERT_EQ(Notation::Observe(view, Notation::ReportText(before, move, truth, view.seat)),
                  absl::OkStatus());
      }
    }
  }
  EXPECT_GT(others, 500);
}

TEST(DoudizhuBidding, FollowsTheHandWhicheverSearcherIsAskedFor) {
  for (const char* player : {"auto", "alphabeta"}) {
    const auto call = [&](const std::string& deal) {
      const auto session = testing::NewSession("doudizhu", player);
      EXPECT_EQ(session->game().SetPosition(deal + " - 0 0/0/0"), absl::OkStatus());
      return session->Search({.limits = {.nodes = 200}})->move();
    };
    EXPECT_EQ(call("3456789KKAAA222BR/33445566778899TTJ/3456789TTJJJQQQQK KA2 - 0"), "bid3");
    EXPECT_EQ(call("3455567789TTJQAA2/3344667899TJJQQKK/34567889TJQKKAA22 2BR 2 1"), "pass");
  }
}

class DoudizhuInference : public DoudizhuKnowledge {
 protected:
  static View Hearing(View view, absl::string_view reports) {
    for (const absl::string_view report : Words(reports)) {
      EXPECT_EQ(Notation::Observe(view, report), absl::OkStatus());
    }
    return view;
  }

  double MeanHeld(const View& view, Seat seat, Cards ranks) {
    constexpr int kDeals = 2000;
    knowledge_.PrepareWorlds(view);
    double cards = 0;
    for (int count = 0; count < kDeals; ++count) {
      const World deal = knowledge_.SampleWorld(rng_);
      EXPECT_EQ(Notation::ViewText(deal.ViewFor(view.seat)), Notation::ViewText(view));
      cards += deal.hands()[seat].Among(ranks).size();
    }
    return cards / kDeals;
  }
};

TEST_F(DoudizhuInference, ASeatThatPassedOnAPairSeldomHoldsAHigherOne) {
  const View start = Parse("3399J/4567K/88QQK - 3 0 - 0 3/3/3").ViewFor(0);
  const Cards queens = Cards::Of(kAce - 2);
  const auto share_with_queens = [&](const View& view) {
    knowledge_.PrepareWorlds(view);
    int deals = 0;
    for (int count = 0; count < 1000; ++count) {
      deals += knowledge_.SampleWorld(rng_).hands()[1].Contains(queens * 2);
    }
    return deals / 1000.0;
  };
  EXPECT_NEAR(share_with_queens(start), 2.0 / 9, 0.04);
  EXPECT_LT(share_with_queens(Hearing(start, "99 pass")), 0.06);
}

TEST_F(DoudizhuInference, ABidderIsDealtMoreHighCardsThanASeatThatPassed) {
  const View start =
      Parse("3456789KKAAA222BR/33445566778899TTJ/3456789TTJJJQQQQK KA2 - 0 - 0 0/0/0").ViewFor(2);
  const Cards high = Cards::RanksAbove(kAce);
  const View heard = Hearing(start, "pass bid3+345");
  EXPECT_NEAR(MeanHeld(start, 1, high), MeanHeld(start, 0, high), 0.15);
  EXPECT_GT(MeanHeld(heard, 1, high), MeanHeld(heard, 0, high) + 0.7);
}

TEST_F(DoudizhuKnowledge, BothPeasantsShareTheLandlordsScoreNegated) {
  const Position position = Parse("22BR/3579J/468TQ - 3 0 - 0 3/3/3");
  const Score lead = knowledge_.Evaluate(position);
  EXPECT_GT(lead, 0);
  EXPECT_EQ(knowledge_.EvaluateFor(position, 1), -lead);
  EXPECT_EQ(knowledge_.EvaluateFor(position, 2), -lead);
}

bool LandlordWinsByForce(const Position& position) {
  const Seat landlord = position.table().landlord;
  if (position.Result().finished) return position.Result().WonBy(landlord);
  for (const Move move : LegalMoves(position)) {
    Position child = position;
    child.Play(move);
    if (LandlordWinsByForce(child) == (position.ToMove() == landlord)) {
      return position.ToMove() == landlord;
    }
  }
  return position.ToMove() != landlord;
}

TEST(OpenHands, AgreeWithBruteForceAndKeepAWin) {
  Rng rng(1);
  OpenHands solver;
  std::array<int, 2> seen = {};
  while (seen[0] < 30 || seen[1] < 30) {
    Position position = DealToLandlord(rng);
    while (!position.Result().finished && OpenHands::CardsLeft(position.table()) > 9) {
      position.Play(rng.Pick(LegalMoves(position)));
    }
    if (position.Result().finished) continue;
    const Seat mover = position.ToMove();
    const bool wins = LandlordWinsByForce(position) == (mover == position.table().landlord);
    ASSERT_EQ(solver.Wins(position, mover), wins) << Notation::PositionText(position);
    ++seen[wins];
    position.Play(solver.Improve(position, rng.Pick(LegalMoves(position))));
    ASSERT_EQ(solver.Wins(position, mover), wins);
  }
}

}  // namespace
}  // namespace qiyuan::inline QIYUAN_ISA::doudizhu
