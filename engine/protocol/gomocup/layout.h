// The board as a manager describes it. Stones come and go in any order, and turns need not
// alternate, so a game is set up from it afresh for each question.

#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "engine/interface/game.h"
#include "engine/protocol/gomocup/text.h"

namespace qiyuan::gomocup {

// As the game's position text spells them.
enum class Mark : char { kEmpty = '.', kBlack = 'X', kWhite = 'O', kDead = '#' };

constexpr Mark Other(Mark colour) { return colour == Mark::kBlack ? Mark::kWhite : Mark::kBlack; }

class Layout {
 public:
  // A rectangle is played on a square board whose other points are dead.
  static absl::StatusOr<Layout> Create(int width, int height);

  int size() const { return std::max(width_, height_); }
  Layout Emptied() const { return {width_, height_}; }
  int Count(Mark mark) const;
  int Stones() const { return Count(Mark::kBlack) + Count(Mark::kWhite); }
  // The colour to move if the stones have alternated.
  Mark NextColour() const {
    return Count(Mark::kBlack) > Count(Mark::kWhite) ? Mark::kWhite : Mark::kBlack;
  }
  std::optional<Spot> AnyEmptySpot() const;

  // Refuses a spot that is off the board.
  absl::StatusOr<Spot> Locate(int x, int y) const;
  absl::StatusOr<Spot> ParseSpot(absl::string_view text) const;

  // Refuses a spot that is taken.
  absl::Status Put(Spot spot, Mark mark);
  absl::Status Lift(Spot spot);
  void Set(Spot spot, Mark mark) { rows_[spot.y][spot.x] = static_cast<char>(mark); }

  // The seat that holds `actor` is to move. `opening_words` continue the position text.
  absl::StatusOr<std::unique_ptr<Game>> MakeGame(int rule, Mark actor,
                                                 absl::string_view opening = "free",
                                                 absl::string_view opening_words = "") const;

  // The game's answer to a question about points, such as "forbidden".
  absl::StatusOr<std::vector<Spot>> Ask(int rule, Mark actor, absl::string_view question) const;

 private:
  Layout(int width, int height);

  Mark At(Spot spot) const { return static_cast<Mark>(rows_[spot.y][spot.x]); }

  int width_;
  int height_;
  std::vector<std::string> rows_;
};

}  // namespace qiyuan::gomocup
