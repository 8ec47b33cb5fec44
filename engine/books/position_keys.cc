#include "engine/books/position_keys.h"

#include <algorithm>

#include "absl/strings/str_join.h"
#include "engine/records/text.h"
#include "rules/common/text.h"

namespace qiyuan {

HashKey KeyOfText(absl::string_view text) {
  HashKey key = 0;
  for (const unsigned char byte : text) key = Mix(key + byte);
  return key;
}

HashKey PositionKeys::Of(const Game& game) {
  const GameInfo::Books& books = game.info().books;
  const std::string position = *game.PositionText();
  std::vector<absl::string_view> fields = Words(position);
  fields.resize(std::min<std::size_t>(fields.size(), books.fields));
  if (books.symmetries == nullptr || game.Seats() > 2) return KeyOfText(absl::StrJoin(fields, " "));

  const std::string cells = absl::StrJoin(records::BoardRows(position), "");
  if (symmetries_.empty() || symmetries_.front().size() != cells.size()) {
    symmetries_ = books.symmetries(static_cast<int>(cells.size()));
  }
  std::vector<HashKey> keys(symmetries_.size(), cells.size());
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    if (cells[cell] == '.') continue;
    for (std::size_t turn = 0; turn < keys.size(); ++turn)
      keys[turn] += Mix(256 * symmetries_[turn][cell] + cells[cell]);
  }
  return Mix(std::ranges::min(keys) +
             KeyOfText(absl::StrJoin(fields.begin() + 1, fields.end(), " ")));
}

}  // namespace qiyuan
