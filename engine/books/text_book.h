#pragma once

#include <cstdint>
#include <fstream>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/books/book.h"

namespace qiyuan {

// A shogi opening book in YaneuraOu's text format: a line `sfen POSITION`, then a line
// `MOVE REPLY VALUE DEPTH COUNT` for each of its moves. Only an index is kept in memory.
class TextBook final : public Book {
 public:
  // A wrong line is refused with its number.
  static absl::StatusOr<TextBook> Open(const std::string& path);

  bool Suits(const GameInfo& game) const override { return game.books.has_text_books; }
  std::optional<SearchReport> Choose(const Game& game, Rng& rng) override;

 private:
  struct Place {
    std::size_t key;
    std::int64_t offset;  // Of the `sfen` line.
  };
  struct Entry {
    std::string move;
    std::string reply;
    Score value = 0;
    int depth = 0;
    std::int64_t count = 1;
  };

  static absl::StatusOr<Entry> ParseEntry(const std::vector<absl::string_view>& words);
  absl::Status Index(const std::string& path);
  std::vector<Entry> EntriesFor(const std::string& position);

  std::ifstream file_;
  std::vector<Place> places_;  // Sorted.
};

}  // namespace qiyuan
