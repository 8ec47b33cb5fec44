#pragma once

#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "engine/interface/game.h"
#include "engine/player/player.h"
#include "rules/common/rng.h"

namespace qiyuan {

// An opening book that an engine plays from.
class Book {
 public:
  // In whichever format it is. Refused unless it suits the game.
  static absl::StatusOr<std::unique_ptr<Book>> Open(const std::string& path, const GameInfo& game);

  virtual ~Book() = default;

  virtual bool Suits(const GameInfo& game) const = 0;
  // One of the legal moves that are about as good as the book's best, the more often the more it
  // was played. Nothing if the position is not in the book.
  virtual std::optional<SearchReport> Choose(const Game& game, Rng& rng) = 0;

 protected:
  // A book that loops would draw by repetition without a search ever being asked.
  static bool IsPlayable(const Game& game, const std::string& move);
};

}  // namespace qiyuan
