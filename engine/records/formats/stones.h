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

// Between a point's name and its place from the top left. The place must be on the board.
std::string StoneName(SgfPoint point, int size);
SgfPoint StonePlace(absl::string_view name, int size);

std::string StonePosition(const std::vector<std::string>& rows, Seat to_move);

}  // namespace qiyuan::records
