// A search's report in KataGo's terms, for `kata-analyze` and the analysis engine alike.

#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "engine/player/player.h"
#include "engine/protocol/katago/settings.h"

namespace qiyuan::katago {

// What is reported only when it is asked for.
struct Details {
  // The flag of that name in `kata-analyze`, or in a query with "include" before it; or null.
  bool* Find(absl::string_view name);
  // Asks the search for what these need.
  void AddTo(ForecastRequest& request) const;

  bool root_info = false;
  bool ownership = false;
  bool ownership_stdev = false;
  bool moves_ownership = false;
  bool moves_ownership_stdev = false;
  bool pv_visits = false;
  bool policy = false;
};

// `game` is the one that was searched.
nlohmann::ordered_json ReportJson(const Game& game, const SearchReport& report,
                                  const Details& details, const Settings& settings);
// The same on one line: `info move D4 visits 836 ... rootInfo ... ownership ...`.
std::string ReportText(const Game& game, const SearchReport& report, const Details& details,
                       const Settings& settings);

}  // namespace qiyuan::katago
