#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "tools/match/match_file.h"
#include "tools/match/tally.h"

namespace qiyuan {

// The first and last number of a run of games.
using GameRange = std::pair<std::int64_t, std::int64_t>;

struct Merged {
  Tally tally;
  std::int64_t repeats = 0;  // Games found again in the inputs. The first record stands.
  std::vector<GameRange> gaps = {};
};

// The first header starts the tally, and each later one must have the same terms.
absl::Status TallyHeader(const MatchHeader& header, std::optional<Tally>& tally);

// Joins result files of one match. Unless `output` is empty, the games it lacks are added to it,
// in order, and the match can be resumed from it. Nothing is written if any input is refused.
absl::StatusOr<Merged> MergeMatchFiles(const std::vector<std::string>& inputs,
                                       const std::string& output);

}  // namespace qiyuan
