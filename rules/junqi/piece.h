// The kinds of piece, and how they fight. The same in all three games.

#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace qiyuan::inline QIYUAN_ISA::junqi {

// In the order of their letters, a to l. The officers come first, strongest first.
enum Kind : std::uint8_t {
  kCommander,
  kGeneral,
  kDivision,
  kBrigade,
  kRegiment,
  kBattalion,
  kCompany,
  kPlatoon,
  kEngineer,
  kMine,
  kBomb,
  kFlag,
  kUnknown,
};

inline constexpr int kKinds = kUnknown;
inline constexpr int kArmySize = 25;

template <typename T>
using PerKind = std::array<T, kKinds>;

inline constexpr PerKind<std::uint8_t> kArmyCounts = {1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 2, 1};
inline constexpr PerKind<const char*> kKindNames = {"commander", "general",   "division", "brigade",
                                                    "regiment",  "battalion", "company",  "platoon",
                                                    "engineer",  "mine",      "bomb",     "flag"};

// The places of a mask's set bits, lowest first: for (const Kind kind : Members<Kind>(set)).
template <typename T = int>
class Members {
 public:
  explicit constexpr Members(std::uint64_t bits) : bits_(bits) {}

  constexpr Members begin() const { return *this; }
  constexpr Members end() const { return Members(0); }
  constexpr T operator*() const { return static_cast<T>(std::countr_zero(bits_)); }
  constexpr void operator++() { bits_ &= bits_ - 1; }
  constexpr bool operator==(const Members&) const = default;

 private:
  std::uint64_t bits_;
};

constexpr bool Has(std::uint64_t set, int member) { return (set >> member & 1) != 0; }

// One bit a kind.
using KindSet = std::uint16_t;

constexpr KindSet Only(Kind kind) { return 1U << kind; }

inline constexpr KindSet kAnyKind = (1U << kKinds) - 1;
inline constexpr KindSet kOfficers = Only(kMine) - 1;
inline constexpr KindSet kMovable = kOfficers | Only(kBomb);

constexpr KindSet AllBut(Kind kind) { return kAnyKind ^ Only(kind); }
// The set must not be empty.
constexpr Kind FirstOf(KindSet kinds) { return *Members<Kind>(kinds); }

// How a move ends for the piece that makes it.
enum class Fight : std::uint8_t { kNone, kWon, kLost, kTied };

constexpr Fight FightOf(Kind attacker, Kind defender) {
  if (attacker == kBomb || defender == kBomb || attacker == defender) return Fight::kTied;
  if (defender == kFlag) return Fight::kWon;
  if (defender == kMine) return attacker == kEngineer ? Fight::kWon : Fight::kLost;
  return attacker < defender ? Fight::kWon : Fight::kLost;
}

constexpr bool AttackerFalls(Fight fight) { return fight == Fight::kLost || fight == Fight::kTied; }
constexpr bool DefenderFalls(Fight fight) { return fight == Fight::kWon || fight == Fight::kTied; }

// What the attacker gains by a fight, given what each piece is worth.
template <typename Value>
constexpr Value Gain(Fight fight, Value attacker, Value defender) {
  return (DefenderFalls(fight) ? defender : 0) - (AttackerFalls(fight) ? attacker : 0);
}

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
