#include "engine/protocol/botzone/replay.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/str_join.h"
#include "rules/common/status.h"

namespace qiyuan::botzone {
namespace {

// The deal as the bot sees it, kept without any rule on combinations.
struct Ledger {
  Seat seat = 0;
  Cards hand;
  Cards unseen;
  std::array<int, kSeats> sizes = {kDealtSize, kDealtSize, kDealtSize};
  std::string kitty = "???";
  std::string auction;
  Seat turn = 0;
  Cards trick;
  Seat owner = 0;
  int bombs = 0;
  std::array<int, kSeats> plays = {};
};

// How well the game shows the play to beat.
enum class Likeness { kExact, kSameKind, kOtherKind };

std::string ViewText(const Ledger& ledger) {
  std::array<std::string, kSeats> hands;
  for (Seat seat = 0; seat < kSeats; ++seat) hands[seat].assign(ledger.sizes[seat], '?');
  hands[ledger.seat] = Letters(ledger.hand);
  const std::string trick =
      ledger.trick.empty() ? "-" : absl::StrCat(ledger.owner, ":", Letters(ledger.trick));
  return absl::StrCat(absl::StrJoin(hands, "/"), " ", ledger.kitty, " ",
                      ledger.auction.empty() ? "-" : ledger.auction, " ", ledger.turn, " ", trick,
                      " ", ledger.bombs, " ", absl::StrJoin(ledger.plays, "/"), " ",
                      Letters(ledger.unseen));
}

// A call that does not raise counts as a pass, and none counts after the highest bid.
std::string AuctionText(const std::vector<int>& bids) {
  std::string text;
  int highest = 0;
  for (const int bid : bids) {
    if (highest < kHighestBid) absl::StrAppend(&text, bid > highest ? bid : 0);
    highest = std::max(highest, bid);
  }
  return text;
}

absl::StatusOr<Ledger> OpenLedger(const Request& request) {
  Ledger ledger;
  ledger.seat = ledger.turn = request.seat;
  ledger.hand = request.dealt;
  std::vector<int> bids = request.bids;
  if (!request.InAuction()) {
    bids.assign(kSeats, 0);
    bids[request.landlord] = request.stake;
    ledger.kitty = Letters(request.kitty);
    ledger.turn = request.landlord;
    ledger.sizes[request.landlord] += kKittySize;
    for (const int card : request.kitty) {
      if (request.seat == request.landlord) {
        ledger.hand.insert(card);
      } else if (ledger.hand.contains(card)) {
        return BadInput("card ", card, " is both in own and in publiccard");
      }
    }
  }
  if (std::ssize(ledger.hand) != ledger.sizes[ledger.seat]) {
    return BadInput("own must have ", kDealtSize, " cards besides the kitty");
  }
  ledger.auction = AuctionText(bids);
  for (int card = 0; card < kPackSize; ++card) {
    if (!ledger.hand.contains(card)) ledger.unseen.insert(card);
  }
  return ledger;
}

absl::Status Enter(const Cards& play, Ledger& ledger) {
  const Seat mover = std::exchange(ledger.turn, (ledger.turn + 1) % kSeats);
  if (play.empty()) {
    if (ledger.trick.empty()) return BadInput("the leader may not pass");
    if (ledger.turn == ledger.owner) ledger.trick.clear();
    return absl::OkStatus();
  }
  Cards& source = mover == ledger.seat ? ledger.hand : ledger.unseen;
  for (const int card : play) {
    if (source.erase(card) == 0) return BadInput("seat ", mover, " cannot hold card ", card);
  }
  ledger.sizes[mover] -= static_cast<int>(play.size());
  if (ledger.sizes[mover] <= 0) return BadInput("seat ", mover, " has no cards left");
  ledger.trick = play;
  ledger.owner = mover;
  ledger.bombs += IsExplosive(Letters(play)) ? 1 : 0;
  ++ledger.plays[mover];
  return absl::OkStatus();
}

// Botzone lets both jokers be kickers. Swapping one for an unseen card makes a like play of ours.
bool ShowWithOneJoker(const Ledger& ledger, Game& game) {
  if (!ledger.trick.contains(kBlackJoker) || !ledger.trick.contains(kRedJoker)) return false;
  return std::any_of(ledger.unseen.begin(), ledger.unseen.end(), [&](int card) {
    if (Letters(ledger.trick).find(Letters({card})) != std::string::npos) return false;
    Ledger swapped = ledger;
    swapped.trick.insert(swapped.unseen.extract(card));
    swapped.unseen.insert(swapped.trick.extract(kRedJoker));
    return game.SetView(swapped.seat, ViewText(swapped)).ok();
  });
}

// Starts the game anew from the ledger, with a stand-in for a play that our rules do not know.
absl::StatusOr<Likeness> Show(Ledger ledger, Game& game) {
  if (game.SetView(ledger.seat, ViewText(ledger)).ok()) return Likeness::kExact;
  if (ShowWithOneJoker(ledger, game)) return Likeness::kSameKind;
  if (!ledger.trick.empty()) ledger.trick = {*ledger.trick.rbegin()};
  QIYUAN_RETURN_IF_ERROR(game.SetView(ledger.seat, ViewText(ledger)));
  return Likeness::kOtherKind;
}

}  // namespace

absl::StatusOr<Choice> Replay(const Request& request, Game& game) {
  QIYUAN_ASSIGN_OR_RETURN(Ledger ledger, OpenLedger(request));
  if (request.InAuction() && ledger.auction.ends_with('0' + kHighestBid)) {
    return Choice{ledger.hand, {"pass"}};
  }
  QIYUAN_ASSIGN_OR_RETURN(Likeness likeness, Show(ledger, game));
  for (const Cards& play : request.plays) {
    QIYUAN_RETURN_IF_ERROR(Enter(play, ledger));
    // Reports are better than a new view, since they also tell who played the kitty's cards.
    if (likeness == Likeness::kExact && game.Observe(play.empty() ? "pass" : Letters(play)).ok()) {
      continue;
    }
    QIYUAN_ASSIGN_OR_RETURN(likeness, Show(ledger, game));
  }

  Choice choice = {ledger.hand, game.LegalMoves()};
  std::erase_if(choice.moves, [&](const std::string& move) {
    if (move == "pass" || IsExplosive(move)) return false;
    return likeness == Likeness::kOtherKind || !BotzoneAllows(move);
  });
  return choice;
}

}  // namespace qiyuan::botzone
