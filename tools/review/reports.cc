#include "tools/review/reports.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "tools/language/language.h"
#include "tools/language/unicode.h"

namespace qiyuan::review {
namespace {

std::string Percent(double share) { return absl::StrFormat("%.1f%%", 100 * share); }

std::vector<Row> UnderHeadings(Row headings) {
  for (std::string& heading : headings) heading = Translated(heading);
  return {headings};
}

}  // namespace

std::vector<Row> MoveRows(const Review& review) {
  std::vector<Row> rows =
      UnderHeadings({"#", "Seat", "Move", "Eval", "Win", "Best", "Eval", "Loss", ""});
  if (review.CountsPoints()) rows[0].insert(rows[0].end() - 1, Translated("Points"));
  for (const ReviewedMove& move : review.moves) {
    Row row = {absl::StrCat(move.number), absl::StrCat(move.seat), move.text};
    if (move.played) {
      row.insert(row.end(),
                 {move.played->evaluation, Percent(move.played->win_rate), move.best->line.front(),
                  move.best->evaluation, Percent(move.Loss()),
                  absl::StrCat(GradeMark(move.grade()),
                               move.IsTurningPoint() ? " " + Translated("turning point") : "")});
    }
    if (move.points_lost) row.insert(row.end() - 1, absl::StrFormat("%.1f", *move.points_lost));
    rows.push_back(row);
  }
  return rows;
}

std::vector<Row> SeatRows(const Review& review) {
  std::vector<Row> rows =
      UnderHeadings({"Player", "Mean loss", "Inaccuracies", "Mistakes", "Blunders"});
  if (review.CountsPoints()) rows[0].push_back(Translated("Points a move"));
  for (Seat seat = 0; seat < std::ssize(review.record.names); ++seat) {
    std::array<int, 4> grades = {};
    int judged = 0;
    double loss = 0;
    double points = 0;
    for (const ReviewedMove& move : review.moves) {
      if (move.seat != seat || !move.played) continue;
      ++grades[static_cast<int>(move.grade())];
      ++judged;
      loss += move.Loss();
      points += move.points_lost.value_or(0);
    }
    rows.push_back({SeatName(review, seat), Percent(loss / std::max(judged, 1)),
                    absl::StrCat(grades[1]), absl::StrCat(grades[2]), absl::StrCat(grades[3])});
    if (review.CountsPoints())
      rows.back().push_back(absl::StrFormat("%.1f", points / std::max(judged, 1)));
  }
  return rows;
}

std::vector<Row> ChoiceRows(const std::vector<Choice>& choices) {
  std::vector<Row> rows = UnderHeadings({"Eval", "Win", "Line"});
  for (const Choice& choice : choices) {
    rows.push_back({choice.evaluation, Percent(choice.win_rate), absl::StrJoin(choice.line, " ")});
  }
  return rows;
}

std::string OwnershipText(const std::vector<float>& ownership) {
  const auto size = static_cast<std::size_t>(std::lround(std::sqrt(ownership.size())));
  std::string text = Translated("Ownership, from 9 for the side to move to -9:") + "\n";
  for (std::size_t cell = 0; cell < ownership.size(); ++cell)
    absl::StrAppendFormat(&text, "%3d%s", std::lround(9 * ownership[cell]),
                          (cell + 1) % size == 0 ? "\n" : "");
  return text;
}

std::string TableText(const std::vector<Row>& rows) {
  std::vector<int> widths(rows.front().size());
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i)
      widths[i] = std::max(widths[i], DisplayWidth(row[i]));
  }
  std::string text;
  for (const Row& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      absl::StrAppend(&line, row[i], std::string(widths[i] - DisplayWidth(row[i]) + 2, ' '));
    }
    absl::StrAppend(&text, absl::StripTrailingAsciiWhitespace(line), "\n");
  }
  return text;
}

std::string Title(const Review& review) {
  std::vector<std::string> names(review.record.names.size());
  for (Seat seat = 0; seat < std::ssize(names); ++seat) names[seat] = SeatName(review, seat);
  return absl::StrCat(review.record.spec, ": ", absl::StrJoin(names, " - "));
}

std::string SeatName(const Review& review, Seat seat) {
  std::string name = review.record.NameOf(seat);
  std::replace_if(name.begin(), name.end(), absl::ascii_iscntrl, ' ');
  return name.empty() ? Translated(absl::StrCat("seat ", seat)) : name;
}

std::string Remark(const ReviewedMove& move) {
  const std::string points =
      move.points_lost ? " " + Translated(absl::StrFormat("(%.1f points more)", *move.points_lost))
                       : "";
  return Translated(absl::StrCat(GradeMark(move.grade()), " ", GradeName(move.grade()),
                                 move.IsTurningPoint() ? ", and a turning point: " : ": ",
                                 Percent(move.best->win_rate), " to ",
                                 Percent(move.played->win_rate),
                                 ". Better: ", absl::StrJoin(move.best->line, " "))) +
         points;
}

bool IsRemark(absl::string_view line) {
  return absl::StartsWith(line, "?") &&
         (absl::StrContains(line, "%. Better: ") || absl::StrContains(line, "%。更好的是："));
}

bool IsBetterLine(const records::RecordedMove& move, const records::Line& variation) {
  const std::vector<absl::string_view> lines = absl::StrSplit(move.comment, '\n');
  const auto is_bare = [](const records::RecordedMove& node) {
    return node.comment.empty() && node.marks.empty() && node.variations.empty();
  };
  return std::ranges::any_of(lines, IsRemark) && variation.front().score &&
         std::ranges::all_of(variation, is_bare);
}

records::Record Annotated(const Review& review) {
  records::Record record = review.record;
  for (const ReviewedMove& move : review.moves) {
    if (!move.played) continue;
    records::RecordedMove& noted = record.moves[move.node];
    noted.score = move.played->score;
    // This review takes the place of an earlier one.
    std::erase_if(noted.variations,
                  [&](const records::Line& line) { return IsBetterLine(noted, line); });
    std::vector<std::string> lines;
    if (!noted.comment.empty()) lines = absl::StrSplit(noted.comment, '\n');
    std::erase_if(lines, IsRemark);
    if (move.grade() != Grade::kSound) lines.push_back(Remark(move));
    noted.comment = absl::StrJoin(lines, "\n");
    if (move.grade() == Grade::kSound) continue;
    records::Line better = move.best->moves;
    better.front().position = noted.position;
    better.front().score = move.best->score;
    const auto first_move = [](const records::Line& line) { return line.front().text; };
    if (std::ranges::count(noted.variations, first_move(better), first_move) == 0)
      noted.variations.push_back(std::move(better));
  }
  return record;
}

}  // namespace qiyuan::review
