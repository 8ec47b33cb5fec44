// The table as one seat sees it.

#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "rules/doudizhu/notation.h"

namespace qiyuan::inline QIYUAN_ISA::doudizhu {
namespace {

// With a space between ranks, so that pairs and triples stand out.
std::string Grouped(Cards cards) {
  std::string text;
  for (const Rank rank : cards) {
    absl::StrAppend(&text, text.empty() ? "" : " ", CardsText(cards.Among(Cards::Of(rank))));
  }
  return text.empty() ? "-" : text;
}

// The same number of columns for each seat.
std::string Role(const Table& table, Seat seat, Glyphs glyphs) {
  if (table.phase != Phase::kCardPlay) {
    if (seat >= table.call_count) return "     ";
    return table.calls[seat] == 0 ? "pass " : absl::StrCat("bid ", int{table.calls[seat]});
  }
  if (glyphs == Glyphs::kUnicode) return seat == table.landlord ? "地主" : "农民";
  return seat == table.landlord ? "landlord" : "peasant ";
}

std::string SeatLine(const View& view, Seat seat, Glyphs glyphs) {
  const Table& table = view.table;
  const bool to_move = seat == table.turn && !table.Result().finished;
  const int size = table.sizes[seat];
  const bool spelt = view.Sees(seat) || size == 0;
  return absl::StrFormat("%c Seat %d  %s  %2d  %s\n", to_move ? '>' : ' ', seat,
                         Role(table, seat, glyphs), size,
                         spelt ? Grouped(view.hands[seat]) : std::string(size, '?'));
}

}  // namespace

std::string Notation::Diagram(const View& view, Glyphs glyphs) {
  const Table& table = view.table;
  std::string text;
  for (Seat seat = 0; seat < kSeats; ++seat) text += SeatLine(view, seat, glyphs);
  if (table.phase != Phase::kCardPlay) return text + "Kitty    ???\n";

  absl::StrAppendFormat(&text, "Kitty    %s (stake %d, bombs %d)\n", Grouped(table.kitty),
                        table.stake, table.bombs);
  if (!view.unseen.empty()) absl::StrAppend(&text, "Unseen   ", Grouped(view.unseen), "\n");
  if (!table.Leading()) {
    absl::StrAppendFormat(&text, "Trick    %s, %s from seat %d\n", CardsText(table.to_beat.cards()),
                          KindName(table.to_beat), table.owner);
  }
  return text;
}

}  // namespace qiyuan::inline QIYUAN_ISA::doudizhu
