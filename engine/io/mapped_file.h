#pragma once

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace qiyuan::io {

// A file's bytes, read-only, whose pages all processes share. A copy shares them too.
class MappedFile {
 public:
  // An empty file is refused.
  static absl::StatusOr<MappedFile> Open(const std::string& path);

  absl::string_view bytes() const { return {start_.get(), size_}; }

 private:
  std::shared_ptr<const char> start_;
  std::size_t size_ = 0;
};

}  // namespace qiyuan::io
