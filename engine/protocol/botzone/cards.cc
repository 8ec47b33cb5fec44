#include "engine/protocol/botzone/cards.h"

#include <algorithm>
#include <array>

namespace qiyuan::botzone {
namespace {

constexpr absl::string_view kRanks = "3456789TJQKA2BR";
constexpr absl::string_view kRunRanks = "3456789TJQKA";

char Letter(int card) { return card == kRedJoker ? kRanks.back() : kRanks[card / 4]; }

}  // namespace

std::string Letters(const Cards& cards) {
  std::string letters;
  for (const int card : cards) letters += Letter(card);
  return letters.empty() ? "-" : letters;
}

Cards Spell(absl::string_view letters, const Cards& hand) {
  Cards chosen;
  for (const char letter : letters) {
    const auto card = std::find_if(hand.begin(), hand.end(), [&](int held) {
      return Letter(held) == letter && !chosen.contains(held);
    });
    if (card != hand.end()) chosen.insert(*card);
  }
  return chosen;
}

bool IsExplosive(absl::string_view move) {
  return move == "BR" || (move.size() == 4 && move.front() == move.back());
}

bool BotzoneAllows(absl::string_view move) {
  std::array<std::string, 5> ranks_by_count;
  for (const char rank : kRanks) ranks_by_count[std::count(move.begin(), move.end(), rank)] += rank;
  const auto& [absent, singles, pairs, triples, fours] = ranks_by_count;
  if (!fours.empty()) return pairs.size() != 1;
  if (triples.size() < 2) return true;
  if (kRunRanks.find(triples) == absl::string_view::npos) return false;
  return pairs.empty() || pairs.size() == triples.size();
}

}  // namespace qiyuan::botzone
