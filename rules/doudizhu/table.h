#pragma once

#include <array>
#include <cstdint>

#include "rules/doudizhu/cards.h"
#include "rules/doudizhu/move.h"
#include "rules/outcome.h"

namespace qiyuan::inline QIYUAN_ISA::doudizhu {

inline constexpr int kSeats = 3;
inline constexpr int kKittySize = 3;
inline constexpr int kDealtSize = 17;
inline constexpr int kHighestBid = 3;

constexpr Seat Next(Seat seat) { return seat == kSeats - 1 ? 0 : seat + 1; }
constexpr Seat Previous(Seat seat) { return seat == 0 ? kSeats - 1 : seat - 1; }
constexpr int SeatsAfter(Seat first, Seat seat) { return (seat - first + kSeats) % kSeats; }

using Hands = std::array<Cards, kSeats>;

enum class Phase : std::uint8_t { kAuction, kVoid, kCardPlay };

// All that every seat knows. Positions and views add their cards to it.
struct Table {
  bool Allied(Seat one, Seat other) const {
    return one == other || (phase == Phase::kCardPlay && one != landlord && other != landlord);
  }
  bool Leading() const { return to_beat == Move{}; }

  Outcome Result() const {
    if (phase == Phase::kVoid) return Outcome::Draw("all three passed");
    if (sizes[0] != 0 && sizes[1] != 0 && sizes[2] != 0) return Outcome::Ongoing();
    if (sizes[landlord] == 0) return Outcome::Win(landlord, "the landlord went out");
    return Outcome::SharedWin(0b111U ^ 1U << landlord, "a peasant went out");
  }

  // The deal must have been won.
  int Doublings() const {
    const bool spring = sizes[landlord] == 0
                            ? plays[Next(landlord)] + plays[Previous(landlord)] == 0
                            : plays[landlord] == 1;
    return bombs + (springs && spring ? 1 : 0);
  }

  // If this starts the card play, ShowKitty must follow.
  void Call(int bid) {
    calls[call_count++] = bid;
    if (bid > 0) {
      stake = bid;
      landlord = turn;
    }
    turn = Next(turn);
    if (bid < kHighestBid && call_count < kSeats) return;
    phase = stake > 0 ? Phase::kCardPlay : Phase::kVoid;
    turn = landlord;
  }

  void ShowKitty(Cards cards) {
    kitty = unplayed_kitty = cards;
    sizes[landlord] += kKittySize;
  }

  void PassOrPlay(Move move) {
    if (move.IsPlay()) {
      if (turn == landlord) unplayed_kitty = unplayed_kitty.Without(move.cards());
      sizes[turn] -= move.size();
      ++plays[turn];
      bombs += move.IsExplosive() ? 1 : 0;
      to_beat = move;
      owner = turn;
    } else if (Next(turn) == owner) {
      to_beat = {};
    }
    turn = Next(turn);
  }

  bool springs = true;  // The options.
  bool open = false;

  Phase phase = Phase::kAuction;
  std::uint8_t call_count = 0;
  std::array<std::uint8_t, kSeats> calls = {};
  std::uint8_t stake = 0;
  Seat landlord = 0;  // During the auction, the highest bidder if there is one.
  Seat turn = 0;

  Move to_beat = {};
  Seat owner = 0;  // Of `to_beat`.
  std::uint8_t bombs = 0;
  std::array<std::uint8_t, kSeats> plays = {};
  std::array<std::uint8_t, kSeats> sizes = {};  // Of the hands.

  Cards kitty;           // Once shown.
  Cards unplayed_kitty;  // The part of it that the landlord must still hold.
  // A composed position may record a kitty that its hands contradict. Then no play is refused on
  // the kitty's account. Nothing else may read this, since no seat could know it.
  bool kitty_is_false = false;
};

}  // namespace qiyuan::inline QIYUAN_ISA::doudizhu
