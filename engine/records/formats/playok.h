// The gomoku games of PlayOK, whose PGN has a tag and words of its own.

#pragma once

#include "engine/records/record_builder.h"

namespace qiyuan::records {

bool IsPlayOkGomoku(const Properties& tags);

// `hint` is the game that the user named, if any.
RecordBuilder::Settings PlayOkSettings(const Properties& tags, absl::string_view game_text,
                                       absl::string_view hint);

// "1. d11 e13 2. e14 white 3. -- d10" is a swap2 opening, in which whoever chooses holds White.
// The dashes only fill a player's column.
absl::Status PlayAsOnPlayOk(absl::string_view word, RecordBuilder& builder);

}  // namespace qiyuan::records
