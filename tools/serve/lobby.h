#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "absl/status/statusor.h"
#include "tools/serve/room.h"

namespace qiyuan::serve {

struct LobbyLimits {
  int games = 64;
  int searches = 4;
  // A game left alone for this long gives way when room is needed.
  Milliseconds idle{2 * 60 * 1000};
};

// The open games, by ids that cannot be guessed. Thread-safe, and no game waits for another.
class Lobby {
 public:
  Lobby(const LobbyLimits& limits, std::uint64_t seed)
      : limits_(limits), slots_(limits.searches), rng_(seed) {}

  std::uint64_t NextSeed();
  absl::StatusOr<std::string> Open(TableSetup setup);
  absl::Status Close(const std::string& id);
  // Gives `visit` sole use of the room.
  absl::Status Visit(const std::string& id, const std::function<absl::Status(Room&)>& visit);

 private:
  struct Entry {
    Entry(TableSetup setup, SearchSlots& slots, std::uint64_t seed)
        : room(std::move(setup), slots, seed) {}

    std::mutex mutex;
    Room room;
    Instant visited = Instant::clock::now();  // Guarded by the lobby's mutex.
  };

  absl::StatusOr<std::shared_ptr<Entry>> Find(const std::string& id);

  const LobbyLimits limits_;
  SearchSlots slots_;
  std::mutex mutex_;
  Rng rng_;
  std::map<std::string, std::shared_ptr<Entry>> entries_;
};

// From the system's source of randomness.
std::uint64_t FreshSeed();

}  // namespace qiyuan::serve
