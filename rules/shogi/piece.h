#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "rules/shogi/square.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {

// The kinds up to kRook can promote, which adds 8; those up to kGold can be held in hand.
enum Kind : std::uint8_t {
  kNoKind,
  kPawn,
  kLance,
  kKnight,
  kSilver,
  kBishop,
  kRook,
  kGold,
  kKing,
  kTokin,
  kPromotedLance,
  kPromotedKnight,
  kPromotedSilver,
  kHorse,
  kDragon,
};
inline constexpr int kKinds = kDragon + 1;

// In the order in which hands are written.
inline constexpr std::array kHandKinds = {kRook, kBishop, kGold, kSilver, kKnight, kLance, kPawn};

constexpr bool CanPromote(Kind kind) { return kind <= kRook; }
constexpr bool IsPromoted(Kind kind) { return kind > kKing; }
constexpr Kind Promoted(Kind kind) { return static_cast<Kind>(kind + 8); }
constexpr Kind Unpromoted(Kind kind) {
  return IsPromoted(kind) ? static_cast<Kind>(kind - 8) : kind;
}

// How many of an unpromoted kind a full set has.
constexpr int CountInSet(Kind kind) {
  if (kind == kPawn) return 18;
  return kind == kBishop || kind == kRook || kind == kKing ? 2 : 4;
}

// A kind and a colour.
enum Piece : std::uint8_t { kNoPiece };
inline constexpr int kPieces = 32;

constexpr Piece MakePiece(Color color, Kind kind) { return static_cast<Piece>(color << 4 | kind); }
constexpr Color ColorOf(Piece piece) { return static_cast<Color>(piece >> 4); }
constexpr Kind KindOf(Piece piece) { return static_cast<Kind>(piece & 15); }

// The pieces that one side holds: four bits for each kind, and eight for the pawns.
class Hand {
 public:
  constexpr int Count(Kind kind) const { return bits_ >> Shift(kind) & Mask(kind); }
  constexpr bool Has(Kind kind) const { return Count(kind) != 0; }
  constexpr void Add(Kind kind, int count = 1) { bits_ += count << Shift(kind); }
  constexpr void Remove(Kind kind) { bits_ -= 1 << Shift(kind); }

  // At least as many of every kind. A field that falls short borrows its own spare top bit.
  constexpr bool Covers(Hand other) const {
    constexpr std::uint32_t kSpareBits = 0x80888888;
    return (((bits_ | kSpareBits) - other.bits_) & kSpareBits) == kSpareBits;
  }

  // Calls `visit` with each kind of which the two hold different numbers.
  constexpr void ForEachDifference(Hand other, auto visit) const {
    for (std::uint32_t rest = bits_ ^ other.bits_; rest != 0;) {
      const auto kind = static_cast<Kind>(std::max<int>(kGold - std::countr_zero(rest) / 4, kPawn));
      rest &= ~(Mask(kind) << Shift(kind));
      visit(kind);
    }
  }

  constexpr bool empty() const { return bits_ == 0; }
  constexpr std::uint32_t bits() const { return bits_; }
  friend constexpr bool operator==(Hand, Hand) = default;

 private:
  static constexpr int Shift(Kind kind) { return 4 * (kGold - kind); }
  static constexpr std::uint32_t Mask(Kind kind) { return kind == kPawn ? 31 : 7; }

  std::uint32_t bits_ = 0;
};

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
