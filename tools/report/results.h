// Reports on matches and tournaments.

#pragma once

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "tools/report/output.h"
#include "tools/tournament/tournament.h"

namespace qiyuan::report {

absl::StatusOr<Document> MatchDocument(const std::string& result_file, const Output& output);

// With `only_stage`, counted from 0, the other stages' standings and crosstables are left out.
absl::StatusOr<Document> TournamentDocument(const tournament::Tournament& event,
                                            const Output& output,
                                            std::optional<int> only_stage = {});

// A round's byes, its games so far with their results, and those that are due.
Sheet PairingSheet(const tournament::Tournament& event, const tournament::Round& round);

}  // namespace qiyuan::report
