#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include "tools/serve/routes.h"

namespace qiyuan::serve {

struct SiteSettings {
  LobbyLimits limits = {};
  std::uint64_t seed = 0;  // For deals and engines.
  std::string data_folder = {};
  std::string network = {};
  // Requests know these only by their places.
  std::vector<std::string> result_files = {};
  std::vector<std::string> event_files = {};
  std::vector<std::string> book_files = {};
  std::vector<GuestEngine> guests = {};
};

// The page and its routes. Thread-safe.
class Site {
 public:
  explicit Site(const SiteSettings& settings);

  // Refuses a named file that cannot be read.
  absl::Status OpenFiles();
  Reply Answer(const Request& request);

 private:
  Reply Follow(const Route& route, const Request& request, const std::string& id);

  std::vector<Route> routes_;
  Lobby lobby_;
  std::vector<std::string> book_files_;
  std::string network_;
  std::deque<EventFile> events_;
  Office office_;
};

}  // namespace qiyuan::serve
