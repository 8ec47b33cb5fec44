#pragma once

#include <bit>
#include <cstdint>

namespace qiyuan::inline QIYUAN_ISA::doudizhu {

// 0 is the three; suits never matter.
using Rank = int;
inline constexpr Rank kAce = 11;
inline constexpr Rank kTwo = 12;
inline constexpr Rank kBlackJoker = 13;
inline constexpr Rank kRedJoker = 14;
inline constexpr int kRanks = 15;

// A count for each rank, four bits apiece, so that one word operation serves all ranks. No count
// may pass 7. A set of ranks is a Cards with one card of each.
class Cards {
 public:
  // Visits the ranks that are present, lowest first.
  struct Iterator {
    constexpr Rank operator*() const { return std::countr_zero(ranks) / 4; }
    constexpr void operator++() { ranks &= ranks - 1; }
    constexpr bool operator==(const Iterator&) const = default;

    std::uint64_t ranks;
  };

  constexpr Cards() = default;
  static constexpr Cards Of(Rank rank) { return Cards(std::uint64_t{1} << 4 * rank); }
  static constexpr Cards Run(Rank lowest, int length) {
    return Cards((kOnes >> 4 * (kRanks - length)) << 4 * lowest);
  }
  static constexpr Cards RanksAbove(Rank rank) { return Cards((kOnes << 4 * (rank + 1)) & kOnes); }
  static constexpr Cards Jokers() { return Run(kBlackJoker, 2); }
  static constexpr Cards Pack() { return Run(0, kTwo + 1) * 4 + Jokers(); }

  constexpr std::uint64_t bits() const { return bits_; }
  constexpr bool empty() const { return bits_ == 0; }
  constexpr int size() const {
    constexpr std::uint64_t kLowHalves = 0x0F0F0F0F0F0F0F0F;
    return static_cast<int>(((bits_ + (bits_ >> 4)) & kLowHalves) * 0x0101010101010101 >> 56);
  }
  constexpr int Count(Rank rank) const { return static_cast<int>(bits_ >> 4 * rank & 15); }
  // There must be a card.
  constexpr Rank Lowest() const { return std::countr_zero(bits_) / 4; }
  constexpr Rank Highest() const { return (63 - std::countl_zero(bits_)) / 4; }
  constexpr bool Contains(Cards part) const { return part.Without(*this).empty(); }

  // Sets of ranks.
  constexpr Cards AtLeast(int count) const {
    return Cards((bits_ + (8 - count) * kOnes) >> 3 & kOnes);
  }
  constexpr Cards Exactly(int count) const { return AtLeast(count) - AtLeast(count + 1); }
  // Of a set of ranks: those that start `length` in a row. Longer runs than one end at the ace.
  constexpr Cards RunStarts(int length) const {
    if (length == 1) return *this;
    std::uint64_t starts = bits_ & Run(0, kAce + 1).bits_;
    for (int link = 1; link < length && starts != 0; ++link) starts &= starts >> 4;
    return Cards(starts);
  }
  // The cards whose rank is in the set.
  constexpr Cards Among(Cards ranks) const { return Cards(bits_ & ranks.bits_ * 15); }

  // Takes away as much of `other` as is here.
  constexpr Cards Without(Cards other) const {
    const std::uint64_t differences = (bits_ | kOnes * 8) - other.bits_;
    return Cards(differences & (differences >> 3 & kOnes) * 7);
  }
  constexpr Cards CommonWith(Cards other) const { return *this - Without(other); }

  constexpr Cards operator+(Cards other) const { return Cards(bits_ + other.bits_); }
  // `part` must be contained.
  constexpr Cards operator-(Cards part) const { return Cards(bits_ - part.bits_); }
  constexpr Cards operator*(int copies) const { return Cards(bits_ * copies); }
  constexpr Cards& operator+=(Cards other) { return *this = *this + other; }
  constexpr Cards& operator-=(Cards part) { return *this = *this - part; }
  constexpr bool operator==(const Cards&) const = default;

  constexpr Iterator begin() const { return {AtLeast(1).bits_}; }
  static constexpr Iterator end() { return {0}; }

 private:
  static constexpr std::uint64_t kOnes = 0x0111111111111111;

  explicit constexpr Cards(std::uint64_t bits) : bits_(bits) {}

  std::uint64_t bits_ = 0;
};

}  // namespace qiyuan::inline QIYUAN_ISA::doudizhu
