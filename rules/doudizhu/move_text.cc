// Cards, moves and reports as text.

#include <cstddef>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "rules/doudizhu/combinations.h"
#include "rules/doudizhu/notation.h"

namespace qiyuan::inline QIYUAN_ISA::doudizhu {
namespace {

constexpr absl::string_view kRankLetters = "3456789TJQKA2BR";

absl::StatusOr<Move> ParseCall(const Table& table, absl::string_view word) {
  if (word == "pass") return Move::Pass();
  if (!absl::StartsWith(word, "bid")) {
    return BadInput("the auction is still open: call pass, bid1, bid2 or bid3");
  }
  QIYUAN_ASSIGN_OR_RETURN(const int bid, ParseInt(word.substr(3), "a bid", 1, kHighestBid));
  if (bid <= table.stake) return BadInput("a bid must be higher than ", int{table.stake});
  return Move::Bid(bid);
}

absl::StatusOr<Move> ParseCardPlay(const Table& table, absl::string_view word) {
  if (absl::StartsWith(word, "bid")) return BadInput("the auction is over");
  if (word == "pass") {
    if (table.Leading()) return BadInput("the leader may not pass");
    return Move::Pass();
  }
  QIYUAN_ASSIGN_OR_RETURN(const Move play, ParsePlay(word));
  if (table.Leading() || play.Beats(table.to_beat)) return play;
  if (play.Matches(table.to_beat)) {
    return BadInput(CardsText(play.cards()), " is not higher than ",
                    CardsText(table.to_beat.cards()));
  }
  return BadInput(KindName(play), " does not beat ", KindName(table.to_beat));
}

// A move that the table allows, whoever holds its cards.
absl::StatusOr<Move> ParseAtTable(const Table& table, absl::string_view text) {
  if (table.Result().finished) return BadInput("the deal is over");
  const std::string word = LowerCaseWithoutSpaces(text);
  return table.phase == Phase::kAuction ? ParseCall(table, word) : ParseCardPlay(table, word);
}

absl::Status CheckHeld(Seat seat, Cards hand, Move move) {
  const Cards missing = move.cards().Without(hand);
  if (missing.empty()) return absl::OkStatus();
  return BadInput("seat ", seat, " lacks ", CardsText(missing), " for that play");
}

// Whether some deal that fits the view gives the unseen mover these cards.
absl::Status CheckMayBeHeld(const View& view, Move move) {
  const Seat mover = view.table.turn;
  const int left = view.table.sizes[mover] - move.size();
  if (left < 0) return BadInput("seat ", mover, " has too few cards for that play");
  const Cards pinned = view.table.kitty_is_false ? Cards() : view.Pinned();
  if (mover != view.table.landlord) return CheckHeld(mover, view.unseen - pinned, move);
  const Cards kept = pinned.Without(move.cards());
  if (kept.size() > left) {
    return BadInput("the landlord's other cards are ", CardsText(kept),
                    " from the kitty, which leaves too few for that play");
  }
  return CheckHeld(mover, view.unseen, move);
}

absl::Status ObserveKitty(View& view, absl::string_view text) {
  QIYUAN_ASSIGN_OR_RETURN(const Cards kitty, ParseCards(text));
  if (kitty.size() != kKittySize) {
    return BadInput("the call that ends the auction shows the kitty's three cards, as in bid3+58K");
  }
  if (!view.unseen.Contains(kitty)) {
    return BadInput("the kitty cannot hold ", CardsText(kitty.Without(view.unseen)));
  }
  view.table.ShowKitty(kitty);
  if (view.Sees(view.table.landlord)) {
    view.hands[view.table.landlord] += kitty;
    view.unseen -= kitty;
  }
  return absl::OkStatus();
}

absl::Status ObserveCardPlay(View& view, Move move) {
  const Seat mover = view.table.turn;
  const bool seen = view.Sees(mover);
  QIYUAN_RETURN_IF_ERROR(seen ? CheckHeld(mover, view.hands[mover], move)
                              : CheckMayBeHeld(view, move));
  view.Hear(move);
  return absl::OkStatus();
}

}  // namespace

std::string CardsText(Cards cards) {
  std::string text;
  for (const Rank rank : cards) text.append(cards.Count(rank), kRankLetters[rank]);
  return text.empty() ? "-" : text;
}

absl::StatusOr<Cards> ParseCards(absl::string_view text) {
  Cards cards;
  if (text == "-") return cards;
  for (const char letter : absl::StrReplaceAll(text, {{"10", "T"}})) {
    const std::size_t index = kRankLetters.find(absl::ascii_toupper(letter));
    if (index == absl::string_view::npos) {
      return BadInput(Quoted(text), " is not a set of cards; the ranks are ", kRankLetters);
    }
    cards += Cards::Of(static_cast<Rank>(index));
    if (!Cards::Pack().Contains(cards)) {
      return BadInput("more cards of rank ", kRankLetters.substr(index, 1), " than the pack has");
    }
  }
  return cards;
}

absl::StatusOr<Move> ParsePlay(absl::string_view text) {
  QIYUAN_ASSIGN_OR_RETURN(const Cards cards, ParseCards(text));
  if (cards.empty()) return BadInput("a play needs at least one card");
  const Reading reading = Read(cards);
  if (reading.move != Move{}) return reading.move;
  const char* cause = reading.fault;
  if (cause == nullptr) {
    const bool all_equal = cards == cards.AtLeast(1) * cards.Count(cards.Lowest());
    cause = all_equal ? "a run is 5 singles, 3 pairs or 2 triples, or more, in a row from 3 to A"
                      : "a triple takes one kicker, a four takes two, and nothing else takes any";
  }
  return BadInput(CardsText(cards), " is no combination: ", cause);
}

std::string KindName(Move play) {
  const auto by_length = [&](const char* alone, const char* run, const char* kickers = "") {
    return play.length() == 1 ? std::string(alone) : absl::StrCat(run, play.length(), kickers);
  };
  switch (play.kind()) {
    case Kind::kSingles:
      return by_length("a single", "a chain of ");
    case Kind::kPairs:
      return by_length("a pair", "a pair chain of ");
    case Kind::kTriples:
      return by_length("a triple", "a plane of ");
    case Kind::kTriplesWithSingles:
      return by_length("a triple with a single", "a plane of ", " with singles");
    case Kind::kTriplesWithPairs:
      return by_length("a triple with a pair", "a plane of ", " with pairs");
    case Kind::kFourWithSingles:
      return "a four with two singles";
    case Kind::kFourWithPairs:
      return "a four with two pairs";
    default:
      return play == Move::Rocket() ? "the rocket" : "a bomb";
  }
}

absl::StatusOr<Move> Notation::ParseMove(const Position& position, absl::string_view text) {
  QIYUAN_ASSIGN_OR_RETURN(const Move move, ParseAtTable(position.table(), text));
  QIYUAN_RETURN_IF_ERROR(CheckHeld(position.ToMove(), position.MoverHand(), move));
  return move;
}

std::string Notation::MoveText(const Position& /*position*/, Move move) {
  if (move.IsPlay()) return CardsText(move.cards());
  return move == Move::Pass() ? "pass" : absl::StrCat("bid", move.stake());
}

std::string Notation::ReportText(const Position& before, Move move, const Position& after,
                                 Seat /*seat*/) {
  const bool shows_kitty = before.face_down() != after.face_down();
  const std::string text = MoveText(before, move);
  return shows_kitty ? absl::StrCat(text, "+", CardsText(after.table().kitty)) : text;
}

absl::Status Notation::Observe(View& view, absl::string_view report) {
  const std::size_t plus = report.find('+');
  const bool shows_kitty = plus != absl::string_view::npos;
  QIYUAN_ASSIGN_OR_RETURN(const Move move, ParseAtTable(view.table, report.substr(0, plus)));
  if (view.table.phase == Phase::kAuction) {
    view.Remember(move);
    view.table.Call(move.stake());
    if (view.table.phase == Phase::kCardPlay) {
      return ObserveKitty(view, shows_kitty ? report.substr(plus + 1) : "");
    }
  } else {
    QIYUAN_RETURN_IF_ERROR(ObserveCardPlay(view, move));
  }
  if (shows_kitty) return BadInput("only the call that makes a landlord shows the kitty");
  return absl::OkStatus();
}

}  // namespace qiyuan::inline QIYUAN_ISA::doudizhu
