#include "rules/doudizhu/combinations.h"

namespace qiyuan::inline QIYUAN_ISA::doudizhu {
namespace {

// Adds `missing` more kickers from `spare`, in ascending order so that no set comes twice.
void ChooseKickers(Move body, Cards chosen, int missing, Cards spare, MoveList& moves) {
  if (missing == 0) {
    if (KickerFault(body, chosen) == nullptr) moves.Add(body.WithKickers(chosen));
    return;
  }
  const int width = body.shape().kicker_width;
  for (const Rank rank : spare.AtLeast(width)) {
    const Cards kicker = Cards::Of(rank) * width;
    const Cards later = (spare - kicker).Among(Cards::RanksAbove(rank - 1));
    ChooseKickers(body, chosen + kicker, missing - 1, later, moves);
  }
}

}  // namespace

const char* KickerFault(Move body, Cards kickers) {
  if (!kickers.Among(body.BodyRanks()).empty()) return "no kicker may have a rank of the main part";
  if (kickers.Contains(Cards::Jokers())) return "the jokers may not both be kickers";
  if (body.shape().kicker_width == 2) {
    return kickers.Exactly(2) * 2 == kickers ? nullptr : "the kickers must be different pairs";
  }
  if (!kickers.AtLeast(4).empty()) return "four of a rank may not be kickers";
  const Cards triples = kickers.AtLeast(3);
  if (!triples.empty() && !(triples + body.BodyRanks()).RunStarts(body.length() + 1).empty()) {
    return "three equal kickers may not extend the plane";
  }
  return nullptr;
}

Reading Read(Cards cards) {
  if (cards == Cards::Jokers()) return {Move::Rocket()};
  Reading reading;
  for (auto index = static_cast<int>(Kind::kSingles); index <= static_cast<int>(Kind::kBomb);
       ++index) {
    const auto kind = static_cast<Kind>(index);
    const Shape& shape = ShapeOf(kind);
    const int length = cards.size() / shape.CardsPerLink();
    if (cards.size() % shape.CardsPerLink() != 0 || !shape.Allows(length)) continue;
    for (const Rank rank : cards.AtLeast(shape.width).RunStarts(length)) {
      const Move body = Move::Body(kind, rank, length);
      const Cards kickers = cards - body.cards();
      reading.fault = KickerFault(body, kickers);
      if (reading.fault == nullptr) return {body.WithKickers(kickers)};
    }
  }
  return reading;
}

void AddWithAllKickers(Move body, Cards hand, MoveList& moves) {
  const int kickers = body.shape().kickers * body.length();
  if (kickers == 0) {
    moves.Add(body);
  } else {
    ChooseKickers(body, {}, kickers, SpareCards(hand, body), moves);
  }
}

}  // namespace qiyuan::inline QIYUAN_ISA::doudizhu
