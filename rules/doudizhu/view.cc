#include "rules/doudizhu/view.h"

#include <array>
#include <cstdint>

#include "rules/doudizhu/position.h"

namespace qiyuan::inline QIYUAN_ISA::doudizhu {
namespace {

// Cards to draw from at random.
class Stock {
 public:
  explicit Stock(Cards cards) : left_(cards) {
    for (const Rank rank : cards) {
      for (int copy = cards.Count(rank); copy > 0; --copy) ranks_[size_++] = rank;
    }
  }

  Cards Draw(int count, Rng& rng) {
    Cards drawn;
    for (; count > 0; --count) {
      std::uint8_t& rank = ranks_[rng.Below(size_)];
      drawn += Cards::Of(rank);
      rank = ranks_[--size_];
    }
    left_ -= drawn;
    return drawn;
  }

  Cards left() const { return left_; }

 private:
  std::array<std::uint8_t, Cards::Pack().size()> ranks_ = {};
  int size_ = 0;
  Cards left_;
};

}  // namespace

Cards View::Pinned() const {
  if (Sees(table.landlord)) return {};
  // Even a false kitty must leave a deal that fits.
  const Cards pinned = table.unplayed_kitty.CommonWith(unseen);
  return pinned.size() <= table.sizes[table.landlord] ? pinned : Cards();
}

Position View::Sample(Rng& rng) const {
  const Cards pinned = Pinned();
  Hands dealt = hands;
  dealt[table.landlord] += pinned;
  Stock stock(unseen - pinned);
  for (Seat holder = 0; holder < kSeats; ++holder) {
    dealt[holder] += stock.Draw(table.sizes[holder] - dealt[holder].size(), rng);
  }
  return {table, dealt, stock.left()};
}

void View::Hear(Move move) {
  const Seat mover = table.turn;
  (Sees(mover) ? hands[mover] : unseen) -= move.cards();
  Remember(move);
  table.PassOrPlay(move);
}

void View::Remember(Move move) {
  if (heard.empty()) first_table = table;
  heard.Add(move);
}

}  // namespace qiyuan::inline QIYUAN_ISA::doudizhu
