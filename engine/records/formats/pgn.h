// PGN, for xiangqi, Othello, gomoku and renju.

#pragma once

#include <array>
#include <string>

#include "engine/records/record_builder.h"

namespace qiyuan::records {

// In the order of Ending.
inline constexpr std::array<const char*, 5> kTerminations = {"", "normal", "resignation",
                                                             "time forfeit", "rules infraction"};

// Whether a tag says what a record holds elsewhere than in its headers.
bool IsOwnPgnTag(absl::string_view name);

// `tags` are those that were given in some other way. Moves may be in any notation that the game
// reads, whatever the Format tag says.
absl::Status ReadPgn(absl::string_view game_text, Properties tags, RecordBuilder& builder);

enum class PgnNotation { kIccs, kWxf, kChinese };
absl::StatusOr<std::string> WritePgn(const Record& record, PgnNotation notation);

}  // namespace qiyuan::records
