#include "tools/match/append_file.h"

#include <uv.h>

#include <filesystem>
#include <thread>

#include "engine/io/files.h"
#include "rules/common/status.h"
#include "tools/process/system.h"

namespace qiyuan {
namespace {

constexpr std::chrono::seconds kSyncInterval{1};
constexpr std::chrono::milliseconds kLockPause{25};
constexpr int kLockAttempts = 12;

}  // namespace

absl::StatusOr<std::unique_ptr<AppendFile>> AppendFile::Open(const std::string& path) {
  uv_fs_t request;
  const int descriptor = uv_fs_open(nullptr, &request, path.c_str(),
                                    UV_FS_O_RDWR | UV_FS_O_CREAT | UV_FS_O_APPEND, 0666, nullptr);
  uv_fs_req_cleanup(&request);
  if (descriptor < 0) return BadInput("cannot write ", path, ": ", uv_strerror(descriptor));
  std::unique_ptr<AppendFile> file(new AppendFile(path, descriptor));
  QIYUAN_RETURN_IF_ERROR(file->Lock());
  return file;
}

AppendFile::~AppendFile() {
  Sync().IgnoreError();
  uv_fs_t request;
  uv_fs_close(nullptr, &request, descriptor_, nullptr);
}

absl::Status AppendFile::CutAt(std::int64_t size) const {
  std::error_code error;
  std::filesystem::resize_file(io::PathOf(path_), size, error);
  if (!error) return absl::OkStatus();
  return absl::DataLossError(absl::StrCat("cannot mend ", path_, ": ", error.message()));
}

absl::Status AppendFile::Append(std::string bytes) {
  if (status_.ok()) status_ = Write(std::move(bytes));
  if (status_.ok() && std::chrono::steady_clock::now() - synced_ >= kSyncInterval) status_ = Sync();
  return status_;
}

// A runner that has just been killed may need a moment to let go.
absl::Status AppendFile::Lock() const {
  for (int attempt = 0; attempt < kLockAttempts; ++attempt) {
    if (TryLockFile(descriptor_)) return absl::OkStatus();
    std::this_thread::sleep_for(kLockPause);
  }
  return absl::AbortedError(absl::StrCat("another runner is using ", path_));
}

absl::Status AppendFile::Write(std::string bytes) const {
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

absl::Status AppendFile::Sync() {
  uv_fs_t request;
  const int result = uv_fs_fdatasync(nullptr, &request, descriptor_, nullptr);
  synced_ = std::chrono::steady_clock::now();
  return Checked(result);
}

absl::Status AppendFile::Checked(int result) const {
  if (result >= 0) return absl::OkStatus();
  return absl::DataLossError(absl::StrCat("cannot write ", path_, ": ", uv_strerror(result)));
}

}  // namespace qiyuan
