#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "rules/common/text.h"
#include "rules/doudizhu/combinations.h"
#include "rules/doudizhu/notation.h"
#include "tests/support/cause.h"

namespace qiyuan::inline QIYUAN_ISA::doudizhu {
namespace {

using ::testing::HasSubstr;

constexpr char kDeal[] = "334456677779JQQKR/35588TJJQQKA2222B/4456688999TTJKKAA 3TA - 0 - 0 0/0/0";
constexpr char kMidgame[] = "78TJK/34455678TTJQ22B/556JQ 558 012 0 1:K 0 6/2/4";

GameSpec Spec(absl::string_view options = "") {
  return GameSpec::Parse("doudizhu", options, Notation::Options()).value();
}

Position After(absl::string_view text, absl::string_view moves = "",
               absl::string_view options = "") {
  Position position = Notation::ParsePosition(Spec(options), text).value();
  for (const absl::string_view move : Words(moves)) {
    position.Play(Notation::ParseMove(position, move).value());
  }
  return position;
}

std::string WhyNotHeard(View view, absl::string_view reports) {
  for (const absl::string_view report : Words(reports)) {
    if (const absl::Status status = Notation::Observe(view, report); !status.ok()) {
      return Cause(status);
    }
  }
  return "accepted";
}

TEST(Combinations, ThePackHasThePublishedNumberOfEachKindAndEachReadsBack) {
  std::map<Kind, int> counts;
  std::set<std::uint64_t> card_sets;
  ForEachBody(Cards::Pack(), {}, [&](Move body) {
    // A whole pack's kickers would overflow a move list.
    const int count = body.shape().kickers * body.length();
    const auto extend = [&](const auto& self, Cards kickers, int missing, Rank from) -> void {
      if (missing == 0) {
        if (KickerFault(body, kickers) != nullptr) return;
        const Move move = body.WithKickers(kickers);
        ++counts[move.kind()];
        card_sets.insert(move.cards().bits());
        ASSERT_EQ(Read(body.cards() + kickers).move, move) << CardsText(move.cards());
        return;
      }
      for (Rank rank = from; rank < kRanks; ++rank) {
        const Cards more = kickers + Cards::Of(rank) * body.shape().kicker_width;
        if (Cards::Pack().Contains(more)) self(self, more, missing - 1, rank);
      }
    };
    extend(extend, {}, count, 0);
  });
  const std::map<Kind, int> published = {{Kind::kSingles, 15 + 36},
                                         {Kind::kPairs, 13 + 52},
                                         {Kind::kTriples, 13 + 45},
                                         {Kind::kTriplesWithSingles, 182 + 21822},
                                         {Kind::kTriplesWithPairs, 156 + 2939},
                                         {Kind::kFourWithSingles, 1326},
                                         {Kind::kFourWithPairs, 858},
                                         {Kind::kBomb, 13},
                                         {Kind::kRocket, 1}};
  EXPECT_EQ(counts, published);
  EXPECT_EQ(card_sets.size(), 27471);
}

TEST(Combinations, TheLeadsOfAHandAreItsSubsetsThatRead) {
  for (const std::string hand :
       {"333444555777JJ2BR", "3333444455566TJQKA", "QQQKKKAAA22234", "3456777888999TTTJQKA"}) {
    const Position position = After(hand + "/9/8 - 3 0 - 0 0/0/0");
    MoveList moves;
    position.GenerateMoves(moves);
    int readable = 0;
    const auto visit = [&](const auto& self, Cards chosen, Rank rank) -> void {
      if (rank == kRanks) {
        const Move move = Read(chosen).move;
        readable += move != Move{} ? 1 : 0;
        EXPECT_TRUE(move == Move{} || moves.Contains(move)) << CardsText(chosen);
        return;
      }
      for (int count = 0; count <= position.MoverHand().Count(rank); ++count) {
        self(self, chosen + Cards::Of(rank) * count, rank + 1);
      }
    };
    visit(visit, {}, 0);
    EXPECT_EQ(moves.size(), readable) << hand;
  }
}

TEST(Combinations, APlaneRanksByItsRun) {
  EXPECT_TRUE(ParsePlay("345666777888")->Beats(*ParsePlay("333444555KKK")));
  EXPECT_FALSE(ParsePlay("333444555KKK")->Beats(*ParsePlay("345666777888")));
}

TEST(Points, SpringsDoubleUnlessSwitchedOff) {
  constexpr char kSpring[] = "3333/4/5 - 200 0 - 0 3/0/0";
  EXPECT_EQ(After(kSpring, "3333").Points(0), 16);
  EXPECT_EQ(After(kSpring, "3333", "spring=false").Points(1), -4);
  EXPECT_EQ(After("36/4/5 - 100 0 - 0 0/0/0", "3 4").Points(2), 2);
  EXPECT_EQ(After("36/4/5 - 100 0 - 0 1/0/0", "3 4").Points(2), 1);
}

TEST(MoveText, ForgivesOrderCaseAndSpacing) {
  const Position position = After(kDeal, "BID3");
  EXPECT_EQ(Notation::MoveText(position, *Notation::ParseMove(position, "a k q j 10 9")), "9TJQKA");
}

TEST(MoveText, SaysWhyAMoveIsIllegal) {
  const auto why = [](absl::string_view moves, absl::string_view move) {
    return Cause(Notation::ParseMove(After(kDeal, moves), move));
  };
  EXPECT_THAT(why("", "33"), HasSubstr("auction is still open"));
  EXPECT_THAT(why("bid2", "bid1"), HasSubstr("higher than 2"));
  EXPECT_THAT(why("bid3", "bid3"), HasSubstr("auction is over"));
  EXPECT_THAT(why("bid3", "pass"), HasSubstr("leader may not pass"));
  EXPECT_THAT(why("bid3", "22"), HasSubstr("lacks 22"));
  EXPECT_THAT(why("bid3", "3344"), HasSubstr("3 pairs"));
  EXPECT_THAT(why("bid3", "7777BR"), HasSubstr("jokers may not both"));
  EXPECT_THAT(why("bid3", "3x"), HasSubstr("not a set of cards"));
  EXPECT_THAT(why("bid3 QQ", "QQ"), HasSubstr("not higher"));
  EXPECT_THAT(why("bid3 QQ", "222"), HasSubstr("a triple does not beat a pair"));
  EXPECT_THAT(why("pass pass pass", "bid1"), HasSubstr("over"));
}

TEST(PositionText, RefusesTheImpossible) {
  for (const auto& [text, cause] : std::map<std::string, std::string>{
           {"333/33/4 - 3 0 - 0 0/0/0", "rank 3 than the pack"},
           {"R/3/4 - 3 0 1:R 0 0/1/0", "rank R than the pack"},
           {"3333/4/5 345 - 0 - 0 0/0/0", "rank 3 than the pack"},
           {"333344445555666677778/9/T - 3 0 - 0 0/0/0", "more than 20"},
           {"3/4/5 - - 0 - 0 0/0/0", "kitty has three"},
           {"3/4/5 678 1 0 - 0 0/0/0", "seat 1's turn"},
           {"3/4/5 678 - 0 - 1 0/0/0", "before there is a landlord"},
           {"3/4/5 - 210 0 - 0 0/0/0", "higher than the last"},
           {"3/4/5 - 30 0 - 0 0/0/0", "end of the auction"},
           {"3/4/5 - 3 0 0:6 0 1/0/0", "its own play"},
           {"3/4/5 - 3 0 1:67 0 1/1/0", "no combination"},
           {"-/-/5 - 3 0 - 0 1/1/0", "first empty hand"},
           {"3/4 - 3 0 - 0 0/0/0", "three parts"}}) {
    EXPECT_THAT(Cause(Notation::ParsePosition(Spec(), text)), HasSubstr(cause)) << text;
  }
}

TEST(View, HidesTheOtherHands) {
  const View view = After(kMidgame).ViewFor(0);
  EXPECT_EQ(Notation::ViewText(view), "78TJK/" + std::string(15, '?') + "/" + std::string(5, '?') +
                                          " 558 012 0 1:K 0 6/2/4 34455556678TTJJQQ22B");
  EXPECT_THAT(Notation::Diagram(view, Glyphs::kAscii),
              HasSubstr("> Seat 0  peasant    5  7 8 T J K\n"));
  EXPECT_EQ(Notation::ViewText(After(kMidgame, "", "open=true").ViewFor(0)),
            std::string(kMidgame) + " -");
}

TEST(View, RefusesTextThatShowsOrCountsWrongly) {
  const auto why = [](absl::string_view text) {
    return Cause(Notation::ParseView(Spec(), 0, text));
  };
  EXPECT_THAT(why("3/4/? - 3 0 - 0 0/0/0 5"), HasSubstr("hidden in this view"));
  EXPECT_THAT(why("3/?/? - 3 0 - 0 0/0/0 456"), HasSubstr("hides 2 cards"));
  EXPECT_THAT(why("B/?/? - 3 0 - 0 0/0/0 4B"), HasSubstr("than the pack"));
}

TEST(Reports, TheLastCallShowsTheKitty) {
  const Position before = After(kDeal, "bid1 pass");
  const Position after = After(kDeal, "bid1 pass pass");
  EXPECT_EQ(Notation::ReportText(before, Move::Pass(), after, 1), "pass+3TA");
  for (Seat seat = 0; seat < kSeats; ++seat) {
    View view = before.ViewFor(seat);
    ASSERT_TRUE(Notation::Observe(view, "pass+3TA").ok());
    EXPECT_EQ(Notation::ViewText(view), Notation::ViewText(after.ViewFor(seat)));
  }
}

TEST(Reports, ThatCannotBeTrueAreRefused) {
  const View view = After(kDeal).ViewFor(1);
  EXPECT_THAT(WhyNotHeard(view, "bid3"), HasSubstr("shows the kitty"));
  EXPECT_THAT(WhyNotHeard(view, "bid1+3TA"), HasSubstr("only the call"));
  EXPECT_THAT(WhyNotHeard(view, "bid3+3T2"), HasSubstr("cannot hold 2"));
  EXPECT_THAT(WhyNotHeard(view, "bid3+3TA B"), HasSubstr("lacks B"));
  EXPECT_THAT(WhyNotHeard(view, "bid3+3TR 3 pass R"), HasSubstr("seat 2 lacks R"));
  const View late = After("44/R5/6 R78 03 1 - 0 0/0/0").ViewFor(2);
  EXPECT_THAT(WhyNotHeard(late, "44"), HasSubstr("from the kitty"));
  EXPECT_THAT(WhyNotHeard(late, "444"), HasSubstr("too few cards"));
}

TEST(Reports, OfAComposedPositionOutrankItsKitty) {
  EXPECT_EQ(WhyNotHeard(After("34/5R/6 R78 3 1 - 0 1/1/1").ViewFor(2), "R"), "accepted");
}

TEST(Sampling, GivesTheLandlordTheKittyUntilItIsPlayed) {
  Rng rng(1);
  const auto fewest = [&](absl::string_view moves, absl::string_view card) {
    const View view = After(kDeal, moves).ViewFor(1);
    int least = 4;
    for (int sample = 0; sample < 200; ++sample) {
      const Position position = view.Sample(rng);
      EXPECT_EQ(Notation::ViewText(position.ViewFor(1)), Notation::ViewText(view));
      least = std::min(least, position.hands()[0].Count(ParseCards(card)->Lowest()));
    }
    return least;
  };
  EXPECT_EQ(fewest("bid3", "T"), 1);
  EXPECT_EQ(fewest("bid3 3 pass T", "T"), 1);
  EXPECT_EQ(fewest("bid3 T", "T"), 0);
  EXPECT_EQ(fewest("bid3", "R"), 0);
}

TEST(Position, EqualsItsOwnTextAfterEveryMove) {
  Rng rng(2);
  for (int deal = 0; deal < 30; ++deal) {
    for (Position position = *Notation::Start(Spec(), rng); !position.Result().finished;) {
      MoveList moves;
      position.GenerateMoves(moves);
      position.Play(rng.Pick(moves));
      const Position parsed = After(Notation::PositionText(position));
      ASSERT_EQ(parsed.Key(), position.Key());
      ASSERT_EQ(parsed.table().sizes, position.table().sizes);
      ASSERT_TRUE(position.table().unplayed_kitty.Contains(parsed.table().unplayed_kitty));
    }
  }
}

}  // namespace
}  // namespace qiyuan::inline QIYUAN_ISA::doudizhu
