#include "tools/match/json_lines.h"

#include <uv.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <thread>

#include "absl/strings/ascii.h"
#include "absl/strings/strip.h"
#include "engine/io/files.h"
#include "rules/common/status.h"
#include "tools/process/system.h"

namespace qiyuan {
namespace {

constexpr std::chrono::seconds kSyncInterval{1};
constexpr std::chrono::milliseconds kLockPause{25};
constexpr int kLockAttempts = 12;

// The part of a file that is worth keeping.
struct SoundPart {
  std::int64_t bytes = 0;
  bool lacks_newline = false;
  bool is_whole = true;
};

absl::Status ReadLine(const Json& line, const LineReader& reader) {
  if (!line.is_object()) return BadInput("this is not a valid JSON object");
  try {
    return reader(line);
  } catch (const Json::exception& error) {
    const absl::string_view text = error.what();
    return BadInput(text.substr(text.find(' ') + 1));  // Without the library's error code.
  }
}

// A cut leaves the start of an object, with nothing wrong but its early end, and a power failure
// may leave zeros. Anything else is damage or another kind of file, which we must not shorten.
bool IsHalfWritten(absl::string_view text) {
  while (absl::ConsumeSuffix(&text, absl::string_view("\0", 1))) continue;
  if (text.empty()) return true;
  try {
    [[maybe_unused]] const Json whole = Json::parse(text.begin(), text.end());
  } catch (const Json::parse_error& error) {
    return text.front() == '{' && error.byte > text.size();
  } catch (const Json::exception&) {
    return false;  // A number out of range.
  }
  return false;
}

absl::StatusOr<SoundPart> Scan(const std::string& path, const LineReader& reader) {
  std::ifstream file(io::PathOf(path), std::ios::binary);
  if (!file) return BadInput("cannot read ", path, ": ", std::strerror(errno));
  if (std::error_code ignored; !std::filesystem::is_regular_file(io::PathOf(path), ignored)) {
    return BadInput(path, " is not a regular file");
  }
  SoundPart sound;
  std::string raw;
  for (std::int64_t number = 1; std::getline(file, raw); ++number) {
    const bool unterminated = file.eof();
    const absl::string_view text =
        absl::StripAsciiWhitespace(absl::StripPrefix(raw, "\xEF\xBB\xBF"));
    if (!text.empty() && text.front() != '#') {
      const Json line = Json::parse(text.begin(), text.end(), nullptr, /*allow_exceptions=*/false);
      const bool is_last = unterminated || (number > 1 && file.peek() == EOF);
      sound.is_whole = !(is_last && line.is_discarded() && IsHalfWritten(text));
      if (!sound.is_whole) break;
      if (const absl::Status status = ReadLine(line, reader); !status.ok()) {
        return absl::Status(status.code(), absl::StrCat(path, ":", number, ": ", status.message()));
      }
    }
    sound.lacks_newline = unterminated;
    sound.bytes += std::ssize(raw) + 1;
  }
  if (file.bad()) return absl::DataLossError(absl::StrCat("cannot read all of ", path));
  return sound;
}

}  // namespace

std::string JsonText(const Json& value) {
  return value.dump(-1, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace);
}

bool SurvivesJson(const std::string& text) { return Json::parse(JsonText(text)) == text; }

absl::Status ReadJsonLines(const std::string& path, const LineReader& reader) {
  return Scan(path, reader).status();
}

bool FileExists(const std::string& path) { return std::ifstream(io::PathOf(path)).is_open(); }

absl::StatusOr<std::unique_ptr<JsonLinesFile>> JsonLinesFile::Open(const std::string& path,
                                                                   const LineReader& reader) {
  uv_fs_t request;
  const int descriptor = uv_fs_open(nullptr, &request, path.c_str(),
                                    UV_FS_O_RDWR | UV_FS_O_CREAT | UV_FS_O_APPEND, 0666, nullptr);
  uv_fs_req_cleanup(&request);
  if (descriptor < 0) return BadInput("cannot write ", path, ": ", uv_strerror(descriptor));
  std::unique_ptr<JsonLinesFile> file(new JsonLinesFile(path, descriptor));

  QIYUAN_RETURN_IF_ERROR(file->Lock());
  QIYUAN_ASSIGN_OR_RETURN(const SoundPart sound, Scan(path, reader));
  if (!sound.is_whole) {
    std::error_code error;
    std::filesystem::resize_file(io::PathOf(path), sound.bytes, error);
    if (error)
      return absl::DataLossError(absl::StrCat("cannot mend ", path, ": ", error.message()));
  }
  if (sound.lacks_newline) QIYUAN_RETURN_IF_ERROR(file->Write("\n"));
  return file;
}

JsonLinesFile::~JsonLinesFile() {
  Sync().IgnoreError();
  uv_fs_t request;
  uv_fs_close(nullptr, &request, descriptor_, nullptr);
}

absl::Status JsonLinesFile::Append(const Json& line) {
  if (status_.ok()) status_ = Write(JsonText(line) + "\n");
  if (status_.ok() && std::chrono::steady_clock::now() - synced_ >= kSyncInterval) status_ = Sync();
  return status_;
}

// A runner that has just been killed may need a moment to let go.
absl::Status JsonLinesFile::Lock() const {
  for (int attempt = 0; attempt < kLockAttempts; ++attempt) {
    if (TryLockFile(descriptor_)) return absl::OkStatus();
    std::this_thread::sleep_for(kLockPause);
  }
  return absl::AbortedError(absl::StrCat("another runner is using ", path_));
}

absl::Status JsonLinesFile::Write(std::string bytes) const {
  while (!bytes.empty()) {
    uv_fs_t request;
    const uv_buf_t buffer = uv_buf_init(bytes.data(), bytes.size());
    const int written = uv_fs_write(nullptr, &request, descriptor_, &buffer, 1, -1, nullptr);
    uv_fs_req_cleanup(&request);
    QIYUAN_RETURN_IF_ERROR(Checked(written));
    bytes.erase(0, written);
  }
  return absl::OkStatus();
}

absl::Status JsonLinesFile::Sync() {
  uv_fs_t request;
  const int result = uv_fs_fdatasync(nullptr, &request, descriptor_, nullptr);
  synced_ = std::chrono::steady_clock::now();
  return Checked(result);
}

absl::Status JsonLinesFile::Checked(int result) const {
  if (result >= 0) return absl::OkStatus();
  return absl::DataLossError(absl::StrCat("cannot write ", path_, ": ", uv_strerror(result)));
}

}  // namespace qiyuan
