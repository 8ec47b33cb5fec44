#include "tools/books/text_export.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace qiyuan {

std::string TextBookOf(PositionBook& book) {
  std::vector<std::string> positions;
  book.Walk(book.start(), [&](const Game& game, std::vector<BookMove>& moves) {
    if (moves.empty()) return;
    std::string& text = positions.emplace_back(absl::StrCat("sfen ", *game.PositionText(), "\n"));
    for (const auto& [entry, spellings] : moves) {
      absl::StrAppend(&text, spellings.front(), " none ", entry->value, " 0 ", entry->games, "\n");
    }
  });
  // Its readers may search the file without loading it.
  std::ranges::sort(positions);
  return kTextBookHead + absl::StrJoin(positions, "");
}

}  // namespace qiyuan
