// What KIF, KI2 and JKF have in common, and the parts of the first two.

#pragma once

#include <optional>
#include <string>

#include "engine/records/record_builder.h"

namespace qiyuan::records {

// Programs that read both encodings take this line as the sign of UTF-8.
inline constexpr char kKifUtf8Mark[] = "#KIF version=2.0 encoding=UTF-8";

// By 先手, ▲ and the like.
std::optional<Seat> SideAtStart(absl::string_view text);
const char* KifSideName(const Record& record, Seat side);

// The builder has been started. The start's own headers are passed over.
void ReadKifHeaders(const Properties& headers, RecordBuilder& builder);
// Without the players.
Properties KifHeaders(const Record& record);

// "2023/08/01 10:30:00" is a record's date and its header `start`. CSA has the same form.
void ReadStartTime(absl::string_view text, RecordBuilder& builder);
std::string StartTimeText(const Record& record);

// One line of a comment, which may be a score.
void ReadKifComment(absl::string_view line, RecordBuilder& builder);
std::string KifComment(const RecordedMove& node);

absl::StatusOr<std::string> WriteKif(const Record& record);
absl::StatusOr<std::string> WriteKi2(const Record& record);

}  // namespace qiyuan::records
