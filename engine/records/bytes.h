// For binary formats.

#pragma once

#include <cstdint>

#include "absl/strings/string_view.h"

namespace qiyuan::records {

// With the lowest byte first. Bytes past the end count as zeros.
inline std::uint32_t NumberAt(absl::string_view bytes, std::size_t at, std::size_t size = 1) {
  std::uint32_t number = 0;
  for (std::size_t byte = 0; byte < size && at + byte < bytes.size(); ++byte) {
    number |= std::uint32_t{static_cast<unsigned char>(bytes[at + byte])} << 8 * byte;
  }
  return number;
}

inline int ByteAt(absl::string_view bytes, std::size_t at) {
  return static_cast<int>(NumberAt(bytes, at));
}

}  // namespace qiyuan::records
