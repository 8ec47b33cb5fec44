#include "rules/doudizhu/position.h"

#include <cmath>
#include <cstdint>

#include "rules/doudizhu/combinations.h"

namespace qiyuan::inline QIYUAN_ISA::doudizhu {

Position Position::Deal(const Table& options, Rng& rng) {
  View blind = {.table = options, .unseen = Cards::Pack()};
  blind.table.sizes.fill(kDealtSize);
  return blind.Sample(rng);
}

HashKey Position::Key() const {
  std::uint64_t state = table_.to_beat.WithoutKickers().bits();
  for (const int field : {table_.turn, table_.Leading() ? 0 : table_.owner, table_.landlord,
                          int{table_.stake}, int{table_.call_count}}) {
    state = state << 2 | field;
  }
  HashKey key = Mix(state) ^ face_down_.bits();
  for (const Cards hand : hands_) key = Mix(key + hand.bits());
  return key;
}

double Position::Points(Seat seat) const {
  if (table_.phase == Phase::kVoid) return 0;
  const int units = (seat == table_.landlord ? 2 : 1) * (Result().WonBy(seat) ? 1 : -1);
  return std::ldexp(units * table_.stake, table_.Doublings());
}

View Position::ViewFor(Seat seat) const {
  View view = {.table = table_, .seat = seat, .unseen = face_down_};
  for (Seat holder = 0; holder < kSeats; ++holder) {
    (view.Sees(holder) ? view.hands[holder] : view.unseen) += hands_[holder];
  }
  return view;
}

void Position::GenerateMoves(MoveList& moves) const {
  if (Result().finished) return;
  if (table_.phase == Phase::kAuction) {
    moves.Add(Move::Pass());
    for (int bid = table_.stake + 1; bid <= kHighestBid; ++bid) moves.Add(Move::Bid(bid));
    return;
  }
  if (!table_.Leading()) moves.Add(Move::Pass());
  const Cards hand = MoverHand();
  ForEachBody(hand, table_.to_beat, [&](Move body) { AddWithAllKickers(body, hand, moves); });
}

void Position::Call(int bid) {
  table_.Call(bid);
  if (table_.phase != Phase::kCardPlay) return;
  table_.ShowKitty(face_down_);
  hands_[table_.landlord] += face_down_;
  face_down_ = {};
}

}  // namespace qiyuan::inline QIYUAN_ISA::doudizhu
