// Opening files, and writing them safely. Paths are UTF-8.

#pragma once

#include <filesystem>
#include <fstream>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace qiyuan::io {

std::filesystem::path PathOf(absl::string_view utf8);
std::string TextOf(const std::filesystem::path& path);

absl::Status OpenToRead(const std::string& path, std::ifstream& file);

// The whole of a file of at most 4 GB.
absl::StatusOr<std::string> ReadBytes(const std::string& path);

// Writes beside its path, and takes that file's place only on Commit. So a failure, or the end of
// the process, never leaves it half-written.
class OutputFile {
 public:
  OutputFile() = default;
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  absl::Status Open(const std::string& path);
  absl::Status Write(absl::string_view bytes);
  absl::Status Commit();

 private:
  absl::Status Checked() const;

  std::string name_;
  std::filesystem::path target_;
  std::filesystem::path draft_;  // Empty for a device or a pipe, which is written directly.
  std::ofstream stream_;
};

// The same in one step.
absl::Status WriteAtomically(const std::string& path, absl::string_view bytes);

}  // namespace qiyuan::io
