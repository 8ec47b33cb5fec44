#include "engine/protocol/gomocup/layout.h"

#include "absl/strings/str_join.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::gomocup {

Layout::Layout(int width, int height)
    : width_(width),
      height_(height),
      rows_(size(), std::string(size(), static_cast<char>(Mark::kDead))) {
  for (int y = 0; y < height; ++y) {
    std::fill_n(rows_[y].begin(), width, static_cast<char>(Mark::kEmpty));
  }
}

absl::StatusOr<Layout> Layout::Create(int width, int height) {
  if (std::min(width, height) < kMinSize || std::max(width, height) > kMaxSize) {
    return BadInput("each side of the board must be from ", kMinSize, " to ", kMaxSize);
  }
  return Layout(width, height);
}

int Layout::Count(Mark mark) const {
  int count = 0;
  for (const std::string& row : rows_) {
    count += std::count(row.begin(), row.end(), static_cast<char>(mark));
  }
  return count;
}

std::optional<Spot> Layout::AnyEmptySpot() const {
  for (int y = 0; y < height_; ++y) {
    for (int x = 0; x < width_; ++x) {
      if (At({x, y}) == Mark::kEmpty) return Spot{x, y};
    }
  }
  return std::nullopt;
}

absl::StatusOr<Spot> Layout::Locate(int x, int y) const {
  if (x >= 0 && x < width_ && y >= 0 && y < height_) return Spot{x, y};
  return BadInput(SpotText({x, y}), " is off the board");
}

absl::StatusOr<Spot> Layout::ParseSpot(absl::string_view text) const {
  QIYUAN_ASSIGN_OR_RETURN(const std::vector<int> numbers, ParseNumbers(text, 2, "x,y"));
  return Locate(numbers[0], numbers[1]);
}

absl::Status Layout::Put(Spot spot, Mark mark) {
  if (At(spot) != Mark::kEmpty) return BadInput(SpotText(spot), " is occupied");
  Set(spot, mark);
  return absl::OkStatus();
}

absl::Status Layout::Lift(Spot spot) {
  if (At(spot) == Mark::kEmpty) return BadInput("there is no stone on ", SpotText(spot));
  Set(spot, Mark::kEmpty);
  return absl::OkStatus();
}

absl::StatusOr<std::unique_ptr<Game>> Layout::MakeGame(int rule, Mark actor,
                                                       absl::string_view opening,
                                                       absl::string_view opening_words) const {
  QIYUAN_ASSIGN_OR_RETURN(std::unique_ptr<Game> game, NewGame(SpecText(rule, size(), opening)));
  QIYUAN_RETURN_IF_ERROR(game->SetPosition(
      absl::StrCat(absl::StrJoin(rows_, "/"), actor == Mark::kBlack ? " 0 black " : " 1 white ",
                   opening_words)));
  return game;
}

absl::StatusOr<std::vector<Spot>> Layout::Ask(int rule, Mark actor,
                                              absl::string_view question) const {
  QIYUAN_ASSIGN_OR_RETURN(const std::unique_ptr<Game> game, MakeGame(rule, actor));
  QIYUAN_ASSIGN_OR_RETURN(const std::string answer, game->Ask(question));
  std::vector<Spot> spots;
  for (const absl::string_view point : Words(answer)) spots.push_back(*SpotOf(point, size()));
  return spots;
}

}  // namespace qiyuan::gomocup
