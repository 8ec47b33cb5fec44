#include "rules/junqi/dealer.h"

#include <algorithm>
#include <bit>

namespace qiyuan::inline QIYUAN_ISA::junqi {
namespace {

// Keeps weights positive and finite when no other piece wants a kind.
constexpr float kLeastShare = 1e-3F;
// One seizure in this many also overrules the piece's rivals, which would otherwise never change.
constexpr int kOverruleEvery = 4;

int AnyMember(std::uint32_t set, Rng& rng) {
  for (int skipped = rng.Below(std::popcount(set)); skipped > 0; --skipped) set &= set - 1;
  return std::countr_zero(set);
}

}  // namespace

Dealer::Dealer(const Clues& clues, int seats, const PerArmy<SlotSet>& movers) : movers_(movers) {
  kinds_.fill(kUnknown);
  for (Seat seat = 0; seat < seats; ++seat) {
    Stock& stock = stocks_[seat];
    std::copy(kArmyCounts.begin(), kArmyCounts.end(), stock.spare.begin());
    for (int slot = 0; slot < kArmySize; ++slot) {
      const PieceId piece = PieceOf(seat, slot);
      for (int kind = 0; kind < kKinds; ++kind) stock.demand[kind] += clues.OddsOf(piece)[kind];
      if (clues.IsCertain(piece)) {
        Give(clues, piece, FirstOf(clues.Possible(piece)));
      } else {
        waiting_.Add(piece);
      }
    }
  }
  // Pieces that may be the flag or a mine go first, as no later piece could take those kinds.
  const auto freedom = [&](PieceId piece) {
    const KindSet possible = clues.Possible(piece);
    return std::popcount(possible) - kKinds * std::popcount<KindSet>(possible & ~kMovable);
  };
  std::stable_sort(waiting_.begin(), waiting_.end(),
                   [&](PieceId one, PieceId other) { return freedom(one) > freedom(other); });
}

void Dealer::Give(const Clues& clues, PieceId piece, Kind kind) {
  Stock& stock = stocks_[OwnerOf(piece)];
  const Odds odds = clues.OddsOf(piece);
  kinds_[piece] = kind;
  stock.spare[kind] -= 1;
  stock.spare_kinds &= ~((stock.spare[kind] == 0 ? 1U : 0U) << kind);
  for (int each = 0; each < kKinds; ++each) stock.demand[each] -= odds[each];
}

void Dealer::TakeBack(const Clues& clues, PieceId piece) {
  Stock& stock = stocks_[OwnerOf(piece)];
  const Kind kind = std::exchange(kinds_[piece], kUnknown);
  stock.spare[kind] += 1;
  stock.spare_kinds |= Only(kind);
  for (int each = 0; each < kKinds; ++each) stock.demand[each] += clues.OddsOf(piece)[each];
  waiting_.Add(piece);
}

void Dealer::Reuse(const Clues& clues, const Kinds& earlier) {
  waiting_.RemoveIf([&](PieceId piece) {
    const KindSet kinds = clues.Fitting(piece, kinds_) & stocks_[OwnerOf(piece)].spare_kinds;
    if (!Has(kinds, earlier[piece])) return false;
    Give(clues, piece, earlier[piece]);
    return true;
  });
}

bool Dealer::Finish(const Clues& clues, int draws, Rng& rng) {
  for (; draws > 0; --draws) {
    if (waiting_.empty()) {
      const std::optional<PieceId> mover = MissingMover(rng);
      if (!mover) return true;
      TakeBack(clues, *mover);
      Give(clues, *mover, Seize(clues, *mover, clues.Possible(*mover) & kMovable, rng));
      continue;
    }
    const PieceId piece = waiting_[waiting_.size() - 1];
    const KindSet fitting = clues.Fitting(piece, kinds_);
    if (const KindSet kinds = fitting & stocks_[OwnerOf(piece)].spare_kinds; kinds != 0) {
      waiting_.Resize(waiting_.size() - 1);
      Give(clues, piece, Draw(clues, piece, kinds, rng));
    } else {
      const bool overrule = fitting == 0 || rng.Below(kOverruleEvery) == 0;
      Give(clues, piece, Seize(clues, piece, overrule ? clues.Possible(piece) : fitting, rng));
    }
  }
  return false;
}

// A kind is the likelier, the more of it is spare beside what the other waiting pieces want.
Kind Dealer::Draw(const Clues& clues, PieceId piece, KindSet kinds, Rng& rng) const {
  const Stock& stock = stocks_[OwnerOf(piece)];
  const Odds& odds = clues.OddsOf(piece);
  Odds sums;
  for (int kind = 0; kind < kKinds; ++kind) {
    sums[kind] = odds[kind] * std::max(stock.spare[kind] - odds[kind], kLeastShare) /
                 std::max(stock.demand[kind] - odds[kind], kLeastShare);
  }
  float total = 0;
  for (int kind = 0; kind < kKinds; ++kind) {
    total += sums[kind] * static_cast<float>(kinds >> kind & 1);
    sums[kind] = total;
  }
  const float mark = total * static_cast<float>(rng.Below(1 << 16)) * 0x1p-16F;
  return static_cast<Kind>(
      std::count_if(sums.begin(), sums.end(), [&](float sum) { return sum <= mark; }));
}

// Takes the piece, which is the last waiting, off the list, and frees one of `kinds` for it.
// Deduce has left it no kind that would displace a certain piece.
Kind Dealer::Seize(const Clues& clues, PieceId piece, KindSet kinds, Rng& rng) {
  waiting_.Resize(waiting_.size() - 1);
  const Seat seat = OwnerOf(piece);
  const auto kind = static_cast<Kind>(AnyMember(kinds, rng));
  clues.ForEachRival(piece, [&](PieceId rival, const PerKind<KindSet>& fits) {
    if (kinds_[rival] != kUnknown && !Has(fits[kinds_[rival]], kind)) TakeBack(clues, rival);
  });
  if (Has(stocks_[seat].spare_kinds, kind)) return kind;

  SlotSet holders = 0;
  for (int slot = 0; slot < kArmySize; ++slot) {
    const PieceId other = PieceOf(seat, slot);
    if (kinds_[other] == kind && !clues.IsCertain(other)) holders |= 1U << slot;
  }
  TakeBack(clues, PieceOf(seat, AnyMember(holders, rng)));
  return kind;
}

std::optional<PieceId> Dealer::MissingMover(Rng& rng) const {
  for (Seat seat = 0; seat < kMaxArmies; ++seat) {
    bool found = movers_[seat] == 0;
    for (const int slot : Members(movers_[seat]))
      found |= Has(kMovable, kinds_[PieceOf(seat, slot)]);
    if (!found) return PieceOf(seat, AnyMember(movers_[seat], rng));
  }
  return std::nullopt;
}

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
