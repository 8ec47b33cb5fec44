#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include "absl/status/statusor.h"

namespace qiyuan {

// A file that only grows, and that has one writer at a time.
class AppendFile {
 public:
  // Creates the file if need be, and locks it against other writers.
  static absl::StatusOr<std::unique_ptr<AppendFile>> Open(const std::string& path);

  AppendFile(const AppendFile&) = delete;
  AppendFile& operator=(const AppendFile&) = delete;
  ~AppendFile();

  // For dropping what a crash left half-written.
  absl::Status CutAt(std::int64_t size) const;
  // Once this returns the bytes outlive the process. They are also forced to the disk, unless that
  // was done less than a second ago. After one failure every call fails.
  absl::Status Append(std::string bytes);

 private:
  AppendFile(std::string path, int descriptor) : path_(std::move(path)), descriptor_(descriptor) {}

  absl::Status Lock() const;
  absl::Status Write(std::string bytes) const;
  absl::Status Sync();
  absl::Status Checked(int result) const;

  std::string path_;
  int descriptor_;
  absl::Status status_;
  std::chrono::steady_clock::time_point synced_;
};

}  // namespace qiyuan
