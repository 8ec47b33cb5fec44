#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "eval/learn/network.h"

namespace qiyuan {

// Both sides' views of a game whose inputs are pieces on squares, for one thread.
//
// Each side has a view for each king bucket, so that a king's move finds sums near its own. The two
// that are in use have seen the same position, and share one comparison with the next. `Seen` holds
// that position, and starts without pieces.
template <typename Seen>
class PieceViews {
 public:
  // `turned` has the second side's number for each of the first side's inputs, and outlives this.
  PieceViews(const Network& network, int king_buckets, std::span<const std::uint16_t> turned)
      : seen_by_idle_views_(network.shape().by_king ? 2 * king_buckets : 2),
        sums_(network, static_cast<int>(seen_by_idle_views_.size())),
        turned_(turned) {}

  // `show(seen)` brings that up to date, and returns the changes in the first side's inputs.
  void Follow(std::array<int, 2> kings, auto show) {
    std::array<bool, 2> is_updated = {};
    for (const int side : {0, 1}) {
      if (!network().shape().by_king || kings[side] == kings_[side]) continue;
      seen_by_idle_views_[ViewOf(side)] = seen_;
      kings_[side] = kings[side];
      Apply(show(seen_by_idle_views_[ViewOf(side)]), side);
      is_updated[side] = true;
    }
    const InputChanges changes = show(seen_);
    for (const int side : {0, 1}) {
      if (!is_updated[side]) Apply(changes, side);
    }
  }

  const Network& network() const { return sums_.network(); }
  Sums operator[](int side) const { return sums_[ViewOf(side)]; }

 private:
  int ViewOf(int side) const { return 2 * kings_[side] + side; }

  void Apply(const InputChanges& changes, int side) {
    if (side == 0) return sums_.Apply(changes, ViewOf(side), kings_[side]);
    InputChanges own;
    for (const Input input : changes.on) own.on.Add(turned_[input]);
    for (const Input input : changes.off) own.off.Add(turned_[input]);
    sums_.Apply(own, ViewOf(side), kings_[side]);
  }

  std::array<int, 2> kings_ = {};
  Seen seen_ = {};
  std::vector<Seen> seen_by_idle_views_;
  Accumulators sums_;
  std::span<const std::uint16_t> turned_;
};

}  // namespace qiyuan
