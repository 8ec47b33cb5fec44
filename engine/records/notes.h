// A record's moves with their scores, times and comments, as several formats have them.

#pragma once

#include <functional>
#include <string>

#include "absl/status/statusor.h"
#include "engine/records/record.h"
#include "engine/records/record_builder.h"

namespace qiyuan::records {

// A score in hundredths, "+0.35", or the plies to a forced end, "-M4".
std::string ScoreText(Score score);
absl::StatusOr<Score> ParseScore(absl::string_view text);

// "1.250"
std::string SecondsText(Milliseconds time);
absl::StatusOr<Milliseconds> ParseSeconds(absl::string_view text);

// A move's score, time and comment as match runners write them: "+0.35 1.250s A good move."
std::string NoteOn(const RecordedMove& move);
// The reverse, for the builder's last move. A note in any other spelling stays whole in the
// comment.
void ReadNote(absl::string_view note, RecordBuilder& builder);

// Goes through a line, giving `visit` each node with the game as it stood before its move.
using NodeVisitor = std::function<void(const Game& before, const RecordedMove& node)>;
void ForEachNode(const Game& start, const Line& line, const NodeVisitor& visit);

}  // namespace qiyuan::records
