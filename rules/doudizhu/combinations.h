// Which sets of cards may be played.

#pragma once

#include "rules/doudizhu/cards.h"
#include "rules/doudizhu/move.h"

namespace qiyuan::inline QIYUAN_ISA::doudizhu {

// Why the body may not take these kickers, which are of the right number; nullptr if it may.
const char* KickerFault(Move body, Cards kickers);

struct Reading {
  Move move = {};               // None if the cards are no combination.
  const char* fault = nullptr;  // Set if only their kickers are to blame.
};

// A set of cards has at most one reading.
Reading Read(Cards cards);

// The cards that may go with a body as its kickers.
constexpr Cards SpareCards(Cards hand, Move body) { return hand - hand.Among(body.BodyRanks()); }

// Appends the body with each set of kickers that the hand has for it.
void AddWithAllKickers(Move body, Cards hand, MoveList& moves);

// The lowest ranks of the bodies in `hand` that match `play` and beat it.
constexpr Cards HigherBodies(Cards hand, Move play) {
  return hand.AtLeast(play.shape().width)
      .RunStarts(play.length())
      .Among(Cards::RanksAbove(play.rank()));
}

template <typename Visit>
void ForEachBodyOfKind(Cards hand, Kind kind, const Visit& visit) {
  const Shape& shape = ShapeOf(kind);
  const Cards links = hand.AtLeast(shape.width);
  for (const Rank rank : links) visit(Move::Body(kind, rank, 1));
  for (int length = shape.shortest_run; length <= shape.longest_run; ++length) {
    const Cards starts = links.RunStarts(length);
    if (starts.empty()) break;
    for (const Rank rank : starts) visit(Move::Body(kind, rank, length));
  }
}

// Visits each body in the hand that beats `to_beat`, or every body if that is no move. The hand
// may lack kickers for it.
template <typename Visit>
void ForEachBody(Cards hand, Move to_beat, const Visit& visit) {
  if (to_beat.kind() == Kind::kRocket) return;
  if (to_beat == Move{}) {
    for (const Kind kind :
         {Kind::kSingles, Kind::kPairs, Kind::kTriples, Kind::kTriplesWithSingles,
          Kind::kTriplesWithPairs, Kind::kFourWithSingles, Kind::kFourWithPairs}) {
      if (hand.AtLeast(ShapeOf(kind).width).empty()) break;
      ForEachBodyOfKind(hand, kind, visit);
    }
  } else {
    for (const Rank rank : HigherBodies(hand, to_beat)) {
      visit(Move::Body(to_beat.kind(), rank, to_beat.length()));
    }
  }
  if (to_beat.kind() != Kind::kBomb) ForEachBodyOfKind(hand, Kind::kBomb, visit);
  if (hand.Contains(Cards::Jokers())) visit(Move::Rocket());
}

}  // namespace qiyuan::inline QIYUAN_ISA::doudizhu
