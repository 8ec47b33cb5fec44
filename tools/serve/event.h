// A match or tournament, read from its result file, which a runner may still be writing.

#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "tools/match/json_lines.h"
#include "tools/match/played_game.h"
#include "tools/serve/table.h"

namespace qiyuan::serve {

struct Standing {
  std::string name;
  std::int64_t wins = 0;
  std::int64_t draws = 0;
  std::int64_t losses = 0;
  double points = 0;
};

// Of the whole event, or of one stage or group.
struct Ranking {
  std::string title;
  std::vector<Standing> rows = {};  // The leader first.
};

struct EventGame {
  std::string number;
  PlayedGame played;
};

struct Event {
  std::string title;
  std::string spec;
  std::optional<std::int64_t> scheduled = {};
  std::vector<Ranking> rankings = {};
  std::vector<EventGame> games = {};  // As the file has them.
};

absl::StatusOr<Event> ReadEvent(const std::string& path);

// Standings, and a page of the games, newest first after `skip` of them.
Json EventJson(const Event& event, int skip);

// `index` is the game's place in the file, from 0.
absl::StatusOr<TableSetup> ReplayOf(const Event& event, int index);

// Thread-safe.
class EventFile {
 public:
  explicit EventFile(std::string path) : path_(std::move(path)) {}

  // Without its folders.
  std::string Name() const;
  // Reads the file again only if it has changed.
  absl::StatusOr<std::shared_ptr<const Event>> Read();

 private:
  using Stamp = std::pair<std::uintmax_t, std::filesystem::file_time_type>;

  const std::string path_;
  std::mutex mutex_;
  Stamp stamp_;
  std::shared_ptr<const Event> event_;
};

}  // namespace qiyuan::serve
