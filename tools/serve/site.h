#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include "tools/serve/event.h"
#include "tools/serve/http.h"
#include "tools/serve/lobby.h"

namespace qiyuan::serve {

struct SiteSettings {
  LobbyLimits limits = {};
  std::uint64_t seed = 0;                      // For deals and engines.
  std::vector<std::string> result_files = {};  // Requests know these only by their places.
};

// The page and its routes, which docs/browser.md lists. Thread-safe.
class Site {
 public:
  explicit Site(const SiteSettings& settings);

  // Refuses a result file that cannot be read.
  absl::Status CheckResultFiles();
  Reply Answer(const Request& request);

 private:
  Lobby lobby_;
  std::deque<EventFile> events_;
};

}  // namespace qiyuan::serve
