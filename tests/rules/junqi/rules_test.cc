#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "engine/interface/game.h"
#include "gmock/gmock.h"
#include "rules/common/text.h"
#include "rules/junqi/flip_notation.h"
#include "rules/junqi/notation.h"
#include "tests/support/cause.h"

namespace qiyuan::inline QIYUAN_ISA::junqi {
namespace {

using ::testing::HasSubstr;

constexpr char kDeployments[] = "@abccddeeffggghhhiiijjkklj @cbacddeeffggghhhiiijjkklj";
constexpr char kSparse[] =
    "1j1l.../...../...../...../...../1a...1c/0a.0k.0i/...../...../...../...../0j0l.0g. 0 0 00";
constexpr char kFlipEnding[] =
    "1j1l.../0a0b.../...../...../...../1a1G.../0c0h.../...../...../...../...../.0l... 0 90 00 0";

std::unique_ptr<Game> GameAt(const std::string& spec, const std::string& position,
                             const std::string& moves = "") {
  auto game = NewGame(spec).value();
  EXPECT_EQ(game->SetPosition(position), absl::OkStatus());
  EXPECT_EQ(game->PlayAll(moves), absl::OkStatus());
  return game;
}

std::unique_ptr<Game> ViewOf(const Game& game, Seat seat) {
  auto view = game.Clone();
  EXPECT_EQ(view->SetView(seat, game.ViewText(seat).value()), absl::OkStatus());
  return view;
}

std::string Edited(const std::string& text, const std::string& from, const std::string& to) {
  EXPECT_THAT(text, HasSubstr(from));
  return absl::StrReplaceAll(text, {{from, to}});
}

TEST(Board, HasThePublishedNumbersOfPointsLinksAndRails) {
  for (const auto& [seats, points, links, rails] :
       {std::tuple(2, 60, 133, 35), std::tuple(4, 129, 288, 92)}) {
    const Board& board = Board::ForSeats(seats);
    int link_ends = 0;
    int rail_ends = 0;
    for (Point point = 1; point <= board.points(); ++point) {
      link_ends += board.site(point).links.size();
      rail_ends += board.site(point).rails.size();
    }
    EXPECT_EQ(std::tuple(board.points(), link_ends / 2, rail_ends / 2),
              std::tuple(points, links, rails));
  }
}

TEST(Notation, ExplainsIllegalMoves) {
  const auto game = GameAt("junqi", kSparse);
  for (const auto& [move, cause] : {std::pair("a1a2", "never move"),
                                    {"d1d2", "headquarters"},
                                    {"a7a8", "no piece on a7"},
                                    {"a6a9", "blocked"},
                                    {"a6b2", "only an engineer"},
                                    {"a6c6", "own piece"},
                                    {"a6c5", "no road or rail"},
                                    {"a6f6", "not a point"},
                                    {"a6", "two points"},
                                    {"@a", "have deployed"}}) {
    EXPECT_THAT(Cause(game->Play(move)), HasSubstr(cause)) << move;
  }
  EXPECT_EQ(game->Play("A6 - A5"), absl::OkStatus());

  const auto flip = GameAt("junqi-flip", kFlipEnding);
  for (const auto& [move, cause] : {std::pair("a6a7", "stronger"),
                                    {"a11a12", "only engineers"},
                                    {"b11b12", "mines are gone"},
                                    {"b6b7", "face-down"},
                                    {"a7", "no face-down piece"}}) {
    EXPECT_THAT(Cause(flip->Play(move)), HasSubstr(cause)) << move;
  }
}

TEST(Notation, RefusesImpossiblePositions) {
  const auto game = NewGame("junqi").value();
  for (const auto& [from, to, cause] : {std::tuple("0k", "0a", "army has only 1"),
                                        {"0k", "0j", "cannot have deployed a mine"},
                                        {"0j0l", "0l0j", "cannot have deployed a flag"},
                                        {"1j1l", "1j.", "no flag"},
                                        {"1a...1c", ".....", "no mobile piece"},
                                        {"1c", "1?", "is a view"},
                                        {"1c", "2c", "a seat"},
                                        {" 00", " 05", "out by timeouts"},
                                        {" 0 0", " @1 0", "has deployed"}}) {
    EXPECT_THAT(Cause(game->SetPosition(Edited(kSparse, from, to))), HasSubstr(cause)) << to;
  }
  EXPECT_THAT(Cause(game->SetView(0, kSparse)), HasSubstr("cannot see"));
  EXPECT_THAT(Cause(NewGame("junqi4:open=team,teams=false")), HasSubstr("needs teams"));

  const auto flip = NewGame("junqi-flip").value();
  EXPECT_THAT(Cause(flip->SetPosition(Edited(kFlipEnding, "00 0", "00 01"))),
              HasSubstr("before the colours are decided"));
  EXPECT_THAT(Cause(flip->SetPosition(Edited(kFlipEnding, "0b.../.....", "0b.../.1H..."))),
              HasSubstr("camp"));
}

TEST(Reports, TellFightsShownFlagsAndExits) {
  const auto game = GameAt("junqi:timeouts=1", kSparse, "a6a7 e7e6 timeout");
  EXPECT_EQ(game->ReportAt(0, 1), "a6a7:t:Fb1:Fb12");
  EXPECT_EQ(game->ReportAt(1, 0), "e7e6:w");
  EXPECT_EQ(game->ReportAt(2, 0), "timeout:X0");
  EXPECT_EQ(OutcomeText(game->Result()), "win 1");
}

TEST(Reports, ShowDeploymentsOnlyToThoseWhoSeeThem) {
  const auto hidden = GameAt("junqi", "startpos", kDeployments);
  EXPECT_EQ(hidden->ReportAt(0, 0), "@abccddeeffggghhhiiijjkklj");
  EXPECT_EQ(hidden->ReportAt(1, 0), "@?");
  const auto team =
      GameAt("junqi4:open=team", "startpos", absl::StrCat(kDeployments, " ", kDeployments));
  EXPECT_EQ(team->ReportAt(2, 0), "@?");
  EXPECT_EQ(team->ReportAt(3, 0), "@?:D2abccddeeffggghhhiiijjkklj");
}

TEST(Reports, ThatCannotBeTrueAreRefused) {
  const auto view = ViewOf(*GameAt("junqi", "startpos", kDeployments), 0);
  for (const auto& [report, cause] : {std::pair("a6a7", ":m, :w"),
                                      {"a6a7:m", "is a fight"},
                                      {"a6b5:w", "nothing to fight"},
                                      {"a6a7:l:Fd1", "cannot fight"},
                                      {"a6a7:t", "shows its flag"},
                                      {"a6a7:w:Fb12", "not a commander"},
                                      {"a6a7:t:Fd1", "shows its flag"},
                                      {"a6b5:m:X1", "does not go out"},
                                      {"a6b5:m:Fb12", "only a fight"}}) {
    EXPECT_THAT(Cause(view->Observe(report)), HasSubstr(cause)) << report;
  }
  // Only a commander beats a general, and there is just one.
  const auto game = GameAt("junqi", Edited(Edited(kSparse, "0a", "0b"), "0k", "0a"));
  const auto second = ViewOf(*game, 0);
  EXPECT_EQ(second->Observe("a6a7:l"), absl::OkStatus());
  EXPECT_THAT(Cause(second->Observe("a7a6:m:X0")), HasSubstr("does not go out"));
  EXPECT_THAT(Cause(second->Observe("a7e6:w")), HasSubstr("only an engineer"));

  const auto flip = ViewOf(*GameAt("junqi-flip", kFlipEnding), 0);
  EXPECT_THAT(Cause(flip->Observe("b7:1a")), HasSubstr("no commander of colour 1"));
  EXPECT_THAT(Cause(flip->Observe("a6a5:w")), HasSubstr("a6a5:m"));
}

TEST(Reports, ShowNoArmyBeforeItIsDeployed) {
  const auto view = ViewOf(*GameAt("junqi", "startpos"), 1);
  EXPECT_THAT(Cause(view->Observe("@?:D1abccddeeffggghhhiiijjkklj")),
              HasSubstr("until all seats have deployed"));
}

TEST(Diagram, KeepsChineseNamesInTheirColumns) {
  const auto game = GameAt("junqi", "startpos", kDeployments);
  const std::vector<std::string> lines =
      absl::StrSplit(game->Diagram(0, Glyphs::kUnicode).value(), '\n');
  // A Chinese character is three bytes and two columns.
  const auto columns = [](const std::string& line) {
    return line.size() -
           std::count_if(line.begin(), line.end(), [](char c) { return c & 0x80; }) / 3;
  };
  EXPECT_THAT(lines[12], HasSubstr("0司令"));
  EXPECT_EQ(columns(lines[12]), columns(lines[10]));
}

// ---- Views along seeded games ----

GameSpec SpecOf(int seats, const std::string& settings) {
  return GameSpec::Parse("junqi", settings, Notation::Options(seats)).value();
}

// Attacks often, so that clues pile up, but spares headquarters, so that games last.
Action WarlikeAction(const Position& position, Rng& rng) {
  if (position.field().turn().deploying) return RandomDeployment(rng);
  Position::MoveList moves;
  position.GenerateMoves(moves);
  Move move = rng.Pick(moves);
  for (int tries = 0; tries < 6; ++tries) {
    if (!position.field().IsEmpty(move.to) && !position.field().board().IsHeadquarters(move.to))
      break;
    move = rng.Pick(moves);
  }
  return move;
}

// The armies that a sample supposes must give the same reports when the game is played again.
void ExpectSameReports(const GameSpec& spec, const Position& sample, Seat seat,
                       const std::vector<Action>& actions, const std::vector<std::string>& heard) {
  Rng unused(0);
  Position replay = Notation::Start(spec, unused).value();
  for (std::size_t ply = 0; ply < actions.size(); ++ply) {
    std::string text = Notation::MoveText(replay, actions[ply]);
    if (replay.field().turn().deploying) {
      Deployment army;
      std::copy_n(&sample.kinds()[PieceOf(replay.ToMove(), 0)], kArmySize, army.begin());
      text = Notation::DeploymentText(army);
    }
    // Why a seat went out is not told, so a sample need not agree on it.
    if (heard[ply].find(":X") != std::string::npos) return;
    const auto action = Notation::ParseMove(replay, text);
    ASSERT_EQ(action.status(), absl::OkStatus()) << text;
    const Position before = replay;
    replay.Play(*action);
    const std::string report = Notation::ReportText(before, *action, replay, seat);
    // Nor need it have left a seat a move at every earlier turn.
    if (report.find(":X") != std::string::npos) return;
    ASSERT_EQ(report, heard[ply]);
  }
}

void ExpectSampleFits(const GameSpec& spec, const View& view, const Position& sample,
                      const Position& truth) {
  EXPECT_EQ(Notation::ViewText(sample.ViewFor(view.seat())), Notation::ViewText(view));
  EXPECT_EQ(Notation::ViewText(truth.ViewFor(view.seat())), Notation::ViewText(view));
  EXPECT_EQ(Notation::ParsePosition(spec, Notation::PositionText(sample)).status(),
            absl::OkStatus());
  const Position reread = Notation::ParsePosition(spec, Notation::PositionText(truth)).value();
  EXPECT_EQ(reread.Key(), truth.Key());
  for (Seat owner = 0; owner < truth.Seats(); ++owner) {
    EXPECT_EQ(std::popcount(reread.Mobile(owner)), std::popcount(truth.Mobile(owner)));
    for (int slot = 0; slot < kArmySize; ++slot) {
      const PieceId piece = PieceOf(owner, slot);
      EXPECT_TRUE(Has(view.clues().Possible(piece), truth.kinds()[piece]));
    }
  }
}

void FollowGame(const GameSpec& spec, int seed) {
  Rng rng(seed);
  Position truth = Notation::Start(spec, rng).value();
  View view = truth.ViewFor(seed % truth.Seats());
  std::vector<Action> actions;
  std::vector<std::string> heard;
  while (!truth.Result().finished) {
    const Position before = truth;
    truth.Play(actions.emplace_back(WarlikeAction(truth, rng)));
    heard.push_back(Notation::ReportText(before, actions.back(), truth, view.seat()));
    ASSERT_EQ(Notation::Observe(view, heard.back()), absl::OkStatus()) << heard.back();
    if (actions.size() % 25 != 0) continue;
    const Position sample = view.Sample(rng);
    ExpectSampleFits(spec, view, sample, truth);
    ExpectSameReports(spec, sample, view.seat(), actions, heard);
  }
  EXPECT_EQ(view.Sample(rng).Result().winners, truth.Result().winners);
}

TEST(View, SamplesFitAllThatWasHeardHoweverLate) {
  for (int seed = 0; seed < 6; ++seed) {
    FollowGame(SpecOf(2, ""), seed);
    FollowGame(SpecOf(4, seed % 2 == 0 ? "" : "teams=false"), seed);
  }
}

TEST(View, SamplesFollowTheOdds) {
  Rng rng(1);
  Position position = Notation::Start(SpecOf(2, ""), rng).value();
  for (int seat = 0; seat < 2; ++seat) position.Play(RandomDeployment(rng));
  const View view = position.ViewFor(0);
  constexpr int kSamples = 3000;
  PerPiece<Odds> shares = {};
  for (int count = 0; count < kSamples; ++count) {
    const Position sample = view.Sample(rng);
    for (int slot = 0; slot < kArmySize; ++slot) {
      shares[slot][sample.kinds()[PieceOf(1, slot)]] += 1.0F / kSamples;
    }
  }
  for (int slot = 0; slot < kArmySize; ++slot) {
    EXPECT_THAT(shares[slot], ::testing::Pointwise(::testing::FloatNear(0.05F),
                                                   view.clues().OddsOf(PieceOf(1, slot))));
  }
}

TEST(FlipPosition, KeepsItsKeyAndViewInStepWithItsText) {
  const GameSpec spec = GameSpec::Parse("junqi-flip", "", FlipNotation::Options()).value();
  Rng rng(2);
  FlipPosition position = FlipNotation::Start(spec, rng).value();
  while (!position.Result().finished) {
    FlipPosition::MoveList moves;
    position.GenerateMoves(moves);
    position.Play(rng.Pick(moves));
    const std::string text = FlipNotation::PositionText(position);
    ASSERT_EQ(FlipNotation::ParsePosition(spec, text).value().Key(), position.Key());
    const std::string view = FlipNotation::ViewText(position.view());
    const FlipPosition sample = FlipNotation::ParseView(spec, 0, view).value().Sample(rng);
    ASSERT_EQ(FlipNotation::ViewText(sample.view()), view);
  }
}

}  // namespace
}  // namespace qiyuan::inline QIYUAN_ISA::junqi
