#pragma once

#include "absl/status/status.h"
#include "tools/match/display.h"
#include "tools/match/match.h"
#include "tools/match/tally.h"

namespace qiyuan::cluster {

// Has Slurm play what the tally lacks, and adds those games to it and to the file, in the order of
// their numbers. An SPRT goes in waves, and games past its verdict are left out.
absl::Status PlayMatchOnSlurm(const MatchPlan& plan, Tally& tally, MatchFile& file,
                              Display& display);

}  // namespace qiyuan::cluster
