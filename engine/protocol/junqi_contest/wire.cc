#include "engine/protocol/junqi_contest/wire.h"

#include "absl/strings/ascii.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::junqi_contest {
namespace {

constexpr int kRows = 12;
constexpr int kColumns = 5;

}  // namespace

absl::Status CheckCarried(const Game& game) {
  if (game.spec().name() == "junqi" && !game.spec().Flag("open")) return absl::OkStatus();
  return BadInput("the contest protocol carries only junqi with hidden pieces, not ",
                  game.spec().Text());
}

std::string ToContest(absl::string_view points, Seat seat) {
  std::string text;
  for (std::size_t at = 0; at < points.size();) {
    const int file = points[at++] - 'a';
    int rank = 0;
    while (at < points.size() && absl::ascii_isdigit(points[at])) {
      rank = 10 * rank + points[at++] - '0';
    }
    text += static_cast<char>('A' + (seat == 0 ? kRows - rank : rank - 1));
    text += static_cast<char>('0' + (seat == 0 ? file : kColumns - 1 - file));
  }
  return text;
}

absl::StatusOr<std::string> FromContest(absl::string_view text, int count, Seat seat) {
  absl::Status refusal = BadInput(Quoted(text), " is not ", count == 1 ? "a point" : "a move",
                                  "; points run from A0 to L4");
  if (std::ssize(text) != 2 * count) return refusal;
  std::string points;
  for (std::size_t at = 0; at < text.size(); at += 2) {
    const int row = absl::ascii_toupper(text[at]) - 'A';
    const int column = text[at + 1] - '0';
    if (row < 0 || row >= kRows || column < 0 || column >= kColumns) return refusal;
    points += static_cast<char>('a' + (seat == 0 ? column : kColumns - 1 - column));
    absl::StrAppend(&points, seat == 0 ? kRows - row : row + 1);
  }
  return points;
}

}  // namespace qiyuan::junqi_contest
