// The forms in which a review is shown. Values are for the seat that moves.

#pragma once

#include <string>
#include <vector>

#include "engine/records/record.h"
#include "tools/review/review.h"

namespace qiyuan::review {

using Row = std::vector<std::string>;

// Each starts with its headings.
std::vector<Row> MoveRows(const Review& review);
std::vector<Row> SeatRows(const Review& review);
std::vector<Row> ChoiceRows(const std::vector<Choice>& choices);

// In columns, for a terminal on which Chinese and Japanese characters are twice as wide.
std::string TableText(const std::vector<Row>& rows);

// "shogi: Habu - Fujii"
std::string Title(const Review& review);
// The player's name, or "seat 0".
std::string SeatName(const Review& review, Seat seat);
// "?? blunder: 62.0% to 20.0%. Better: ..." The move must have been judged.
std::string Remark(const ReviewedMove& move);
// Whether a line of a comment is one of those.
bool IsRemark(absl::string_view line);

// With a score for each move, and a remark on each poor one.
records::Record Annotated(const Review& review);

// A page that needs no other file.
std::string HtmlPage(const Review& review);

void PrintAsJson(const Review& review);
void PrintAsJson(const Game& game, const std::vector<Choice>& choices);

}  // namespace qiyuan::review
