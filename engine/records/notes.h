// Small pieces of text that several formats share.

#pragma once

#include <functional>
#include <initializer_list>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/records/record.h"
#include "engine/records/scribe.h"

namespace qiyuan::records {

// A score in hundredths, "+0.35", or the plies to a forced end, "-M4".
std::string ScoreText(Score score);
absl::StatusOr<Score> ParseScore(absl::string_view text);

// "1.250"
std::string SecondsText(Milliseconds time);
absl::StatusOr<Milliseconds> ParseSeconds(absl::string_view text);

// A move's score, time and comment as match runners write them: "+0.35 1.250s A good move."
std::string NoteOn(const RecordedMove& move);
// The reverse, for the scribe's last move.
void ReadNote(absl::string_view note, Scribe& scribe);

// Goes through a record's moves, giving `visit` each with the game as it stood before.
using MoveVisitor = std::function<void(const Game& before, const RecordedMove& move)>;
absl::Status ForEachMove(const Record& record, const MoveVisitor& visit);

std::string OnOneLine(absl::string_view text);
// Each line of the text after `prefix`; nothing if there is no text.
std::string PrefixedLines(absl::string_view prefix, absl::string_view text);
// The line `before` + `value`; nothing if there is no value.
std::string LineIfAny(absl::string_view before, absl::string_view value);

// Takes the leading digits off the text.
absl::string_view ConsumeDigits(absl::string_view& text);
bool StartsWithAny(absl::string_view text, std::initializer_list<absl::string_view> prefixes);
bool ContainsAny(absl::string_view text, std::initializer_list<absl::string_view> parts);

// A position's rows from the top, with a dot for each empty point.
std::vector<std::string> BoardRows(absl::string_view position);

// Splits "h8h9j10" into its points, in lower case. Spaces, commas and marks for a pass may stand
// between them. It stops before anything else, and leaves that in `text`.
std::vector<std::string> ConsumePoints(absl::string_view& text);

}  // namespace qiyuan::records
