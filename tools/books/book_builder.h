#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "engine/books/position_book.h"
#include "engine/records/record.h"

namespace qiyuan {

// Counts the first moves of games.
class BookBuilder {
 public:
  BookBuilder(const Game& start, int plies) : start_(start.Clone()), plies_(plies) {}

  // Refused if it is another game, or on another board. Only its main line counts.
  absl::Status Add(const records::Record& record);
  // In a book's order, without the moves that fewer games have.
  std::vector<BookEntry> TakeEntries(std::uint32_t fewest_games);

 private:
  void Merge();

  std::unique_ptr<Game> start_;
  int plies_;
  PositionKeys keys_;
  std::vector<BookEntry> entries_;
  std::size_t merged_ = 0;  // So many at the front have been merged.
};

// Has the engine value every move that the book reaches from its start. `entries` are the book's.
absl::Status AddValues(PositionBook& book, std::vector<BookEntry>& entries,
                       const EngineOptions& options, std::uint64_t nodes);

}  // namespace qiyuan
