#include "engine/io/files.h"

#include <array>
#include <cerrno>
#include <random>
#include <system_error>

#include "rules/common/status.h"

namespace qiyuan::io {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t kMostFileBytes = std::uintmax_t{4} << 30;

std::string LastSystemError() { return std::generic_category().message(errno); }

}  // namespace

fs::path PathOf(absl::string_view utf8) { return std::u8string(utf8.begin(), utf8.end()); }

std::string TextOf(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

absl::Status OpenToRead(const std::string& path, std::ifstream& file) {
  std::error_code error;
  if (fs::is_directory(PathOf(path), error)) return BadInput(path, " is a folder");
  if (fs::file_size(PathOf(path), error) > kMostFileBytes && !error) {
    return BadInput(path, " is over ", kMostFileBytes >> 30, " GB long");
  }
  file.open(PathOf(path), std::ios::binary);
  return file ? absl::OkStatus() : BadInput("cannot read ", path, ": ", LastSystemError());
}

absl::StatusOr<std::string> ReadBytes(const std::string& path) {
  std::ifstream file;
  QIYUAN_RETURN_IF_ERROR(OpenToRead(path, file));
  std::string bytes;
  std::error_code error;
  if (const auto size = fs::file_size(PathOf(path), error); !error) bytes.reserve(size);
  std::array<char, 1 << 16> block;
  while (file.read(block.data(), block.size()).gcount() > 0) {
    // A pipe or a device has no size to check beforehand.
    if (bytes.size() >= kMostFileBytes) return BadInput(path, " does not end");
    bytes.append(block.data(), file.gcount());
  }
  return bytes;
}

OutputFile::~OutputFile() {
  stream_.close();
  std::error_code ignored;
  if (!draft_.empty()) fs::remove(draft_, ignored);
}

absl::Status OutputFile::Open(const std::string& path) {
  name_ = path;
  target_ = PathOf(path);
  std::error_code error;
  const fs::file_status old = fs::status(target_, error);
  if (fs::is_regular_file(old)) {
    if (!std::ofstream(target_, std::ios::app)) {
      return BadInput("cannot write ", path, ": ", LastSystemError());
    }
    // A link stays a link.
    if (const fs::path real = fs::canonical(target_, error); !error) target_ = real;
  }
  if (fs::is_regular_file(old) || !fs::exists(old)) {
    draft_ = target_.parent_path() / absl::StrCat(".qiyuan-", std::random_device()(), ".tmp");
  }
  stream_.open(draft_.empty() ? target_ : draft_, std::ios::binary);
  if (!stream_) return BadInput("cannot write ", path, ": ", LastSystemError());
  if (fs::is_regular_file(old)) fs::permissions(draft_, old.permissions(), error);
  return absl::OkStatus();
}

absl::Status OutputFile::Write(absl::string_view bytes) {
  stream_.write(bytes.data(), std::ssize(bytes));
  return Checked();
}

absl::Status OutputFile::Commit() {
  stream_.close();
  QIYUAN_RETURN_IF_ERROR(Checked());
  std::error_code error;
  if (!draft_.empty()) fs::rename(draft_, target_, error);
  if (error)
    return absl::UnavailableError(absl::StrCat("cannot write ", name_, ": ", error.message()));
  draft_.clear();
  return absl::OkStatus();
}

absl::Status OutputFile::Checked() const {
  if (stream_) return absl::OkStatus();
  return absl::UnavailableError(absl::StrCat("cannot write ", name_, ": ", LastSystemError()));
}

absl::Status WriteAtomically(const std::string& path, absl::string_view bytes) {
  OutputFile file;
  QIYUAN_RETURN_IF_ERROR(file.Open(path));
  QIYUAN_RETURN_IF_ERROR(file.Write(bytes));
  return file.Commit();
}

}  // namespace qiyuan::io
