#include "engine/io/mapped_file.h"

#ifdef _WIN32
#include <windows.h>
#else
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

#include "engine/io/files.h"
#include "rules/common/status.h"

namespace qiyuan::io {
namespace {

#ifdef _WIN32

std::shared_ptr<const char> Map(const std::filesystem::path& path, std::size_t /*size*/) {
  const HANDLE file = CreateFileW(path.c_str(), GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE,
                                  nullptr, OPEN_EXISTING, 0, nullptr);
  if (file == INVALID_HANDLE_VALUE) return nullptr;
  const HANDLE mapping = CreateFileMappingW(file, nullptr, PAGE_READONLY, 0, 0, nullptr);
  CloseHandle(file);
  if (mapping == nullptr) return nullptr;
  const void* start = MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, 0);
  CloseHandle(mapping);
  if (start == nullptr) return nullptr;
  return {static_cast<const char*>(start), [](const char* view) { UnmapViewOfFile(view); }};
}

#else

std::shared_ptr<const char> Map(const std::filesystem::path& path, std::size_t size) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return nullptr;
  void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
  close(file);
  if (start == MAP_FAILED) return nullptr;
  return {static_cast<const char*>(start), [start, size](const char*) { munmap(start, size); }};
}

#endif

}  // namespace

absl::StatusOr<MappedFile> MappedFile::Open(const std::string& path) {
  MappedFile file;
  std::error_code error;
  file.size_ = std::filesystem::file_size(PathOf(path), error);
  if (error) return BadInput("cannot read ", path, ": ", error.message());
  file.start_ = Map(PathOf(path), file.size_);
  if (!file.start_) return BadInput("cannot read ", path);
  return file;
}

}  // namespace qiyuan::io
