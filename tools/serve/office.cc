#include "tools/serve/office.h"

#include <algorithm>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_replace.h"
#include "absl/time/clock.h"
#include "engine/io/files.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "tools/serve/lobby.h"

namespace qiyuan::serve {
namespace {

namespace fs = std::filesystem;

constexpr char kEventFile[] = "event.toml";

std::string NamedId(std::size_t place) { return absl::StrCat("file-", place); }

std::string SheetName(const std::string& stem, const std::string& bytes) {
  return stem + (bytes.starts_with("PK\x03\x04") ? ".xlsx" : ".csv");
}

// The organiser knows the file that they chose, and not our copy of it.
absl::Status WithoutFolder(const absl::Status& status, const fs::path& folder) {
  return {status.code(), absl::StrReplaceAll(status.message(), {{io::TextOf(folder / ""), ""}})};
}

absl::Status WriteEvent(const fs::path& folder, const std::string& settings,
                        const std::string& sheet) {
  const std::string name = SheetName("entries", sheet);
  const std::string path = io::TextOf(folder / kEventFile);
  QIYUAN_RETURN_IF_ERROR(io::WriteAtomically(io::TextOf(folder / name), sheet));
  QIYUAN_RETURN_IF_ERROR(
      io::WriteAtomically(path, absl::StrCat("entry_sheet = \"", name, "\"\n", settings)));
  return tournament::PrepareEvent(path, tournament::UsualResultFile(path)).status();
}

}  // namespace

Office::Office(const std::string& data_folder, std::vector<std::string> named_files)
    : folder_(io::PathOf(data_folder) / "events"), named_files_(std::move(named_files)) {}

absl::Status Office::CheckNamedFiles() const {
  for (std::size_t place = 0; place < named_files_.size(); ++place)
    QIYUAN_RETURN_IF_ERROR(Read(NamedId(place)).status());
  return absl::OkStatus();
}

std::vector<std::string> Office::Ids() const {
  std::vector<std::string> ids;
  std::error_code no_folder;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, no_folder)) {
    if (FileExists(io::TextOf(entry.path() / kEventFile)))
      ids.push_back(io::TextOf(entry.path().filename()));
  }
  std::ranges::sort(ids, std::greater());
  for (std::size_t place = named_files_.size(); place-- > 0;)
    ids.insert(ids.begin(), NamedId(place));
  return ids;
}

absl::StatusOr<std::string> Office::PathOf(const std::string& id) const {
  const std::vector<std::string> ids = Ids();
  const std::size_t place = std::ranges::find(ids, id) - ids.begin();
  if (place == ids.size()) return absl::NotFoundError("there is no event " + Quoted(id));
  return place < named_files_.size() ? named_files_[place]
                                     : io::TextOf(folder_ / io::PathOf(id) / kEventFile);
}

absl::StatusOr<std::string> Office::Create(const std::string& settings, const std::string& sheet) {
  std::string id =
      absl::StrCat(absl::FormatTime("%Y%m%d-%H%M%S-", absl::Now(), absl::LocalTimeZone()),
                   absl::Hex(FreshSeed() % 0x10000, absl::kZeroPad4));
  std::error_code error;
  if (!fs::create_directories(folder_ / id, error))
    return absl::InternalError(
        absl::StrCat("cannot write ", io::TextOf(folder_), ": ", error.message()));
  const absl::Status status = WriteEvent(folder_ / id, settings, sheet);
  if (status.ok()) return id;
  fs::remove_all(folder_ / id, error);
  return WithoutFolder(status, folder_ / id);
}

absl::StatusOr<tournament::PreparedEvent> Office::Read(const std::string& id) const {
  QIYUAN_ASSIGN_OR_RETURN(const std::string path, PathOf(id));
  const std::string results = tournament::UsualResultFile(path);
  QIYUAN_ASSIGN_OR_RETURN(tournament::PreparedEvent event, tournament::PrepareEvent(path, results));
  if (FileExists(results)) QIYUAN_RETURN_IF_ERROR(event.journal.Load(results));
  return event;
}

tournament::Reply Office::Decide(const std::string& id, const Decision& decision) {
  const std::lock_guard lock(writing_);
  QIYUAN_ASSIGN_OR_RETURN(const std::string path, PathOf(id));
  const std::string results = tournament::UsualResultFile(path);
  QIYUAN_ASSIGN_OR_RETURN(tournament::PreparedEvent event, tournament::PrepareEvent(path, results));
  QIYUAN_RETURN_IF_ERROR(event.journal.Open(results));
  return decision(event.journal);
}

tournament::Reply Office::EnterResults(const std::string& id, const std::string& sheet) {
  std::error_code ignored;  // Writing the copy says more.
  const fs::path folder = folder_ / absl::StrCat("upload-", absl::Hex(FreshSeed()));
  fs::create_directories(folder, ignored);
  const absl::Cleanup remove = [&] { fs::remove_all(folder, ignored); };
  const std::string copy = io::TextOf(folder / SheetName("results", sheet));
  QIYUAN_RETURN_IF_ERROR(io::WriteAtomically(copy, sheet));
  const tournament::Reply reply = Decide(id, [&](tournament::Journal& journal) {
    return tournament::Perform("results", {.words = {copy}}, journal);
  });
  return reply.ok() ? reply : WithoutFolder(reply.status(), folder);
}

}  // namespace qiyuan::serve
