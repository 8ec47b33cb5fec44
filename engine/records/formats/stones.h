// Gomoku and renju as other programs see them: black and white stones by turns.

#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/records/formats/sgf.h"
#include "engine/records/record.h"
#include "engine/records/record_builder.h"

namespace qiyuan::records {

// The same stones with a free opening, so that seat 0 is whoever ended up as Black. Refused if
// stones are replaced, or if the start is more than stones and a colour to move.
absl::StatusOr<Record> AsPlainStones(const Record& record);

// The hint's game if that is gomoku or renju, and otherwise `usual`.
std::string FiveInARowName(const RecordBuilder& builder, const std::string& usual);

// Between a point's name and its place from the top left. The place must be on the board; a
// name that is not gives nothing.
std::string StoneName(SgfPoint point, int size);
std::optional<SgfPoint> StonePlace(absl::string_view name, int size);

// SGF's RU holds the number that Gomocup gives a rule, or its name. Empty if it is neither.
std::string FiveRuleNamed(absl::string_view text);
// `said` if that names the rule of `spec`, and otherwise its number.
std::string FiveRuleText(const GameSpec& spec, absl::string_view said);

std::string StonePosition(const std::vector<std::string>& rows, Seat to_move);

}  // namespace qiyuan::records
