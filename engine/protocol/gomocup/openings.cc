// The dialogues of opening procedures. Each command stands alone: it brings the stones so far, and
// its number tells which step is due.

#include <algorithm>
#include <utility>

#include "absl/strings/str_join.h"
#include "engine/protocol/gomocup/engine.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::gomocup {
namespace {

constexpr char kSwap2[] = "swap2";
constexpr char kSoosorv[] = "soosorv8";
constexpr int kMostOffers = 8;
constexpr int kStonesBeforeOffers = 4;

std::string Spaced(Spot spot) { return absl::StrCat(spot.x, " ", spot.y); }

absl::StatusOr<int> ParseOfferCount(absl::string_view text) {
  return ParseInt(text, "the number of offers", 1, kMostOffers);
}

}  // namespace

absl::Status Engine::SetAlternating(const absl::StatusOr<std::vector<Spot>>& stones) {
  QIYUAN_RETURN_IF_ERROR(CheckStarted());
  board_refused_ = true;
  QIYUAN_RETURN_IF_ERROR(stones.status());
  Layout layout = layout_->Emptied();
  for (const Spot spot : *stones) QIYUAN_RETURN_IF_ERROR(layout.Put(spot, layout.NextColour()));
  layout_ = std::move(layout);
  board_refused_ = false;
  return absl::OkStatus();
}

absl::Status Engine::Hold(int stones, const Dialogue& dialogue) {
  QIYUAN_RETURN_IF_ERROR(CheckBoard());
  if (layout_->Stones() != stones) {
    return BadInput("this step needs ", stones, " stones, not ", layout_->Stones());
  }
  QIYUAN_RETURN_IF_ERROR(PrepareToThink());
  QIYUAN_ASSIGN_OR_RETURN(const std::shared_ptr<Game> game,
                          layout_->MakeGame(settings_.Rule(), dialogue.actor, dialogue.opening,
                                            dialogue.position_words));
  own_colour_.reset();
  turn_ = settings_.StartMove();
  thinker_.Start([=, this] { Report(dialogue.speak(*game)); });
  return absl::OkStatus();
}

// Plays the move, in an even share of the time that the turn has left.
absl::StatusOr<std::string> Engine::Decide(Game& game, int decisions_left) {
  SearchRequest request = turn_;
  for (auto* time : {&request.clock.per_move, &request.clock.remaining}) {
    if (*time) *time = std::max(**time - thinker_.Elapsed(), Milliseconds(0)) / decisions_left;
  }
  QIYUAN_ASSIGN_OR_RETURN(const SearchReport report, thinker_.Search(game, request));
  QIYUAN_RETURN_IF_ERROR(game.Play(report.move()));
  return report.move();
}

absl::StatusOr<Spot> Engine::DecideStone(Game& game, int decisions_left) {
  QIYUAN_ASSIGN_OR_RETURN(const std::string move, Decide(game, decisions_left));
  const Spot spot = *SpotOf(move, layout_->size());
  layout_->Set(spot, layout_->NextColour());
  return spot;
}

absl::Status Engine::AnnounceStones(Game& game, absl::string_view prefix, int first, int last) {
  for (int number = first; number <= last; ++number) {
    QIYUAN_ASSIGN_OR_RETURN(const Spot spot, DecideStone(game, last - number + 1));
    Say(absl::StrCat("MESSAGE ", prefix, " MOVE", number, " ", Spaced(spot)));
  }
  return absl::OkStatus();
}

absl::Status Engine::AnnounceChoice(Game& game, absl::string_view prefix) {
  QIYUAN_ASSIGN_OR_RETURN(const std::string move, Decide(game, 1));
  if (move == "place2") return AnnounceStones(game, "SWAP2", 4, 5);
  Say(absl::StrCat("MESSAGE ", prefix, move == "swap" ? " YES" : " NO"));
  return absl::OkStatus();
}

absl::Status Engine::Swap2Board(const Request& request) {
  const int stones = static_cast<int>(request.lines.size());
  const bool fits = stones == 0 || stones == 3 || stones == 5;
  QIYUAN_RETURN_IF_ERROR(
      SetAlternating(fits ? ReadSpots(request) : BadInput("SWAP2BOARD takes 0, 3 or 5 stones")));
  const auto speak = [this, stones](Game& game) -> absl::Status {
    int to_place = 3;
    if (stones > 0) {
      QIYUAN_ASSIGN_OR_RETURN(const std::string choice, Decide(game, 2));
      to_place = choice == "swap" ? 0 : choice == "keep" ? 1 : 2;
    }
    std::vector<std::string> points;
    for (; to_place > 0; --to_place) {
      QIYUAN_ASSIGN_OR_RETURN(const Spot spot, DecideStone(game, to_place));
      points.push_back(SpotText(spot));
    }
    Say(points.empty() ? "SWAP" : absl::StrJoin(points, " "));
    return absl::OkStatus();
  };
  if (stones == 0) return Hold(0, {kSwap2, Mark::kBlack, "duty=place", speak});
  return Hold(stones, {kSwap2, Mark::kWhite, "duty=choose", speak});
}

absl::Status Engine::LayThree(const char* opening, const char* prefix) {
  QIYUAN_RETURN_IF_ERROR(SetAlternating(std::vector<Spot>()));
  return Hold(0, {opening, Mark::kBlack, "duty=place",
                  [=, this](Game& game) { return AnnounceStones(game, prefix, 1, 3); }});
}

absl::Status Engine::Swap2Lay(const Request& /*request*/) { return LayThree(kSwap2, "SWAP2"); }

absl::Status Engine::Swap2FirstChoice(const Request& /*request*/) {
  return Hold(3, {kSwap2, Mark::kWhite, "duty=choose",
                  [this](Game& game) { return AnnounceChoice(game, "SWAP2 SWAP1"); }});
}

absl::Status Engine::Swap2SecondChoice(const Request& /*request*/) {
  return Hold(5, {kSwap2, Mark::kWhite, "duty=choose",
                  [this](Game& game) { return AnnounceChoice(game, "SWAP2 SWAP2"); }});
}

absl::Status Engine::SoosorvLay(const Request& /*request*/) {
  return LayThree(kSoosorv, "SOOSORV");
}

absl::Status Engine::SoosorvFirstChoice(const Request& request) {
  QIYUAN_RETURN_IF_ERROR(SetAlternating(ReadSpots(request)));
  return Hold(3, {kSoosorv, Mark::kWhite, "duty=choose",
                  [this](Game& game) { return AnnounceChoice(game, "SOOSORV SWAP1"); }});
}

absl::Status Engine::SoosorvFourth(const Request& request) {
  QIYUAN_RETURN_IF_ERROR(SetAlternating(ReadSpots(request)));
  const auto speak = [this](Game& game) -> absl::Status {
    QIYUAN_ASSIGN_OR_RETURN(const Spot spot, DecideStone(game, 2));
    QIYUAN_ASSIGN_OR_RETURN(const std::string declaration, Decide(game, 1));
    Say(absl::StrCat("MESSAGE SOOSORV MOVE4 ", Spaced(spot), " ", declaration.substr(1)));
    return absl::OkStatus();
  };
  return Hold(3, {kSoosorv, Mark::kWhite, "duty=place", speak});
}

absl::Status Engine::SoosorvSecondChoice(const Request& request) {
  QIYUAN_ASSIGN_OR_RETURN(const int offers, ParseOfferCount(request.arguments));
  QIYUAN_RETURN_IF_ERROR(SetAlternating(ReadSpots(request)));
  return Hold(kStonesBeforeOffers,
              {kSoosorv, Mark::kBlack, absl::StrCat("duty=choose n=", offers),
               [this](Game& game) { return AnnounceChoice(game, "SOOSORV SWAP2"); }});
}

absl::Status Engine::SoosorvOffer(const Request& request) {
  QIYUAN_ASSIGN_OR_RETURN(const int offers, ParseOfferCount(request.arguments));
  QIYUAN_RETURN_IF_ERROR(SetAlternating(ReadSpots(request)));
  const auto speak = [this, offers](Game& game) -> absl::Status {
    Say("MESSAGE SOOSORV MOVE5 REFRESH");
    const Seat seat = game.ToMove();
    for (int left = offers; left > 0 && game.ToMove() == seat; --left) {
      QIYUAN_ASSIGN_OR_RETURN(const std::string offer, Decide(game, left));
      Say("MESSAGE SOOSORV MOVE5 " + Spaced(*SpotOf(offer.substr(1), layout_->size())));
    }
    Say("MESSAGE SOOSORV MOVE5 DONE");
    return absl::OkStatus();
  };
  return Hold(kStonesBeforeOffers,
              {kSoosorv, Mark::kBlack, absl::StrCat("duty=offer n=", offers), speak});
}

// The list has the four stones and then the offers.
absl::Status Engine::SoosorvPick(const Request& request) {
  QIYUAN_ASSIGN_OR_RETURN(const std::vector<Spot> spots, ReadSpots(request));
  if (std::ssize(spots) <= kStonesBeforeOffers) return BadInput("expected 4 stones, then offers");
  const auto first_offer = spots.begin() + kStonesBeforeOffers;
  QIYUAN_RETURN_IF_ERROR(SetAlternating(std::vector(spots.begin(), first_offer)));

  // Yixin-Board lets symmetric offers through. One of each kind is enough to choose from.
  QIYUAN_ASSIGN_OR_RETURN(const std::unique_ptr<Game> trial,
                          layout_->MakeGame(settings_.Rule(), Mark::kBlack, kSoosorv,
                                            absl::StrCat("duty=offer n=", kMostOffers)));
  std::vector<std::string> offers;
  for (auto offer = first_offer; offer != spots.end(); ++offer) {
    std::string point = MoveAt(*offer, layout_->size());
    if (trial->Play("@" + point).ok()) offers.push_back(std::move(point));
  }
  if (offers.empty()) return BadInput("no offer is on an empty point");

  const auto speak = [this](Game& game) -> absl::Status {
    QIYUAN_ASSIGN_OR_RETURN(const Spot spot, DecideStone(game, 1));
    Say("MESSAGE SOOSORV MOVE5C " + Spaced(spot));
    return absl::OkStatus();
  };
  const std::string words =
      absl::StrCat("duty=pick n=", offers.size(), " offers=", absl::StrJoin(offers, ","));
  return Hold(kStonesBeforeOffers, {kSoosorv, Mark::kWhite, words, speak});
}

}  // namespace qiyuan::gomocup
