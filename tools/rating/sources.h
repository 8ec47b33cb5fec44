// Where rated games come from. Games that were not played stay out.

#pragma once

#include <string>

#include "absl/status/status.h"
#include "tools/rating/sample.h"
#include "tools/tournament/tournament.h"

namespace qiyuan::rating {

// A match's or tournament's result file, or PGN.
absl::Status AddFile(const std::string& path, Sample& sample);

absl::Status AddMatchFile(const std::string& path, Sample& sample);
void AddTournament(const tournament::Tournament& event, Sample& sample);

// Reads only the tags: Result, and the players as White and Black, or Red and Black. Two games
// of one Round with the seats exchanged are one unit. `path` is for errors.
absl::Status AddPgn(const std::string& path, absl::string_view text, Sample& sample);

}  // namespace qiyuan::rating
