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
// Of a square board.
std::string OwnershipText(const std::vector<float>& ownership);
std::string TableText(const std::vector<Row>& rows);

// "shogi: Habu - Fujii"
std::string Title(const Review& review);
// The player's name, or "seat 0".
std::string SeatName(const Review& review, Seat seat);
// "?? blunder: 62.0% to 20.0%. Better: ..." The move must have been judged.
std::string Remark(const ReviewedMove& move);
// Whether a line of a comment is one of those.
bool IsRemark(absl::string_view line);

// Whether one of a move's variations is the better line that a review gave it.
bool IsBetterLine(const records::RecordedMove& move, const records::Line& variation);

// With a score for each move, and on each poor one a remark and the better line as a variation.
records::Record Annotated(const Review& review);

// A page that needs no other file.
std::string HtmlPage(const std::vector<Review>& reviews);

// The first game's fields, and every game's under `games`.
void PrintAsJson(const std::vector<Review>& reviews);
void PrintAsJson(const Game& game, const std::vector<Choice>& choices);

}  // namespace qiyuan::review
