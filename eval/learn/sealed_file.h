// The frame of weights and endgame tables: a first line with the format and its version, lines of
// `key: value`, an empty line, the payload, and a 64-bit checksum of all that. Numbers in the
// payload, and the checksum, are little-endian.

#pragma once

#include <map>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace qiyuan {

struct SealedFile {
  // Refuses another format, a later version and a damaged file. The payload points into `bytes`.
  static absl::StatusOr<SealedFile> Open(absl::string_view bytes, absl::string_view format,
                                         int latest_version);
  std::string Seal(absl::string_view format, int version) const;

  // Empty if there is no such field.
  std::string Text(const std::string& key) const;
  absl::StatusOr<int> Number(const std::string& key, int min, int max) const;

  std::map<std::string, std::string> fields;
  absl::string_view payload;
};

}  // namespace qiyuan
