// Botzone's cards, and where its combinations differ from ours.

#pragma once

#include <set>
#include <string>

#include "absl/strings/string_view.h"

namespace qiyuan::botzone {

// Four ids to a rank from the three up, then the black and the red joker.
using Cards = std::set<int>;
inline constexpr int kPackSize = 54;
inline constexpr int kBlackJoker = 52;
inline constexpr int kRedJoker = 53;

// In our notation; "-" for none.
std::string Letters(const Cards& cards);
// The lowest ids in `hand` that spell the letters, as far as it has them.
Cards Spell(absl::string_view letters, const Cards& hand);

// These take one of our moves.
bool IsExplosive(absl::string_view move);
// Botzone wants each kicker to have a rank of its own.
bool BotzoneAllows(absl::string_view move);

}  // namespace qiyuan::botzone
