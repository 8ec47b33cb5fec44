#include "tools/serve/lobby.h"

#include <algorithm>
#include <random>
#include <utility>

#include "rules/common/status.h"

namespace qiyuan::serve {

std::uint64_t FreshSeed() {
  std::random_device device;
  return std::uniform_int_distribution<std::uint64_t>()(device);
}

std::uint64_t Lobby::NextSeed() {
  const std::lock_guard lock(mutex_);
  return rng_.Next();
}

absl::StatusOr<std::string> Lobby::Open(TableSetup setup) {
  auto entry = std::make_shared<Entry>(std::move(setup), slots_, NextSeed());
  std::string id = absl::StrCat(absl::Hex(FreshSeed(), absl::kZeroPad16));
  const std::lock_guard lock(mutex_);
  if (std::ssize(entries_) >= limits_.games) {
    const auto oldest =
        std::min_element(entries_.begin(), entries_.end(), [](const auto& one, const auto& other) {
          return one.second->visited < other.second->visited;
        });
    if (Instant::clock::now() - oldest->second->visited < limits_.idle) {
      return absl::ResourceExhaustedError(
          absl::StrCat("at most ", limits_.games, " games may be open, and all are in use"));
    }
    entries_.erase(oldest);
  }
  entries_[id] = std::move(entry);
  return id;
}

absl::Status Lobby::Close(const std::string& id) {
  // Kept until the lock is released, since its searches have to stop.
  QIYUAN_ASSIGN_OR_RETURN(const std::shared_ptr<Entry> entry, Find(id));
  const std::lock_guard lock(mutex_);
  entries_.erase(id);
  return absl::OkStatus();
}

absl::Status Lobby::Visit(const std::string& id, const std::function<absl::Status(Room&)>& visit) {
  QIYUAN_ASSIGN_OR_RETURN(const std::shared_ptr<Entry> entry, Find(id));
  const std::lock_guard lock(entry->mutex);
  return visit(entry->room);
}

absl::StatusOr<std::shared_ptr<Lobby::Entry>> Lobby::Find(const std::string& id) {
  const std::lock_guard lock(mutex_);
  const auto found = entries_.find(id);
  if (found == entries_.end()) return absl::NotFoundError("that game is no longer open");
  found->second->visited = Instant::clock::now();
  return found->second;
}

}  // namespace qiyuan::serve
