#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "tools/match/adjudication.h"
#include "tools/match/contents.h"
#include "tools/match/engine_settings.h"
#include "tools/match/schedule.h"
#include "tools/stats/sprt.h"

namespace qiyuan {

inline constexpr int kMaxEngines = 200;
inline constexpr std::int64_t kMaxGames = 1'000'000'000;

// All that decides which games a match plays and how they are judged. Result files with the same
// terms belong to the same match.
struct MatchTerms {
  // `start` is a game of this spec. Refuses terms that do not go together.
  absl::Status Check(const Game& start) const;
  Schedule MakeSchedule(const Game& start) const;

  std::string game = {};
  std::vector<EngineSettings> engines = {};
  ScheduleOptions schedule = {};
  std::uint64_t seed = 0;
  std::string openings = {};  // Tells one set of openings from another.
  Adjudication adjudication = {};
  std::optional<SprtSettings> sprt = {};
  Contents contents = {};  // Of the engines' programs and files.
};

}  // namespace qiyuan
