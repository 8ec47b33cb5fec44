#pragma once

#include <span>

#include "absl/strings/string_view.h"

namespace qiyuan::serve {

struct Asset {
  absl::string_view path;  // Such as "/boards/go.js".
  absl::string_view content_type;
  absl::string_view text;
};

// The files of tools/web/page, which EmbedPage.cmake compiles in.
std::span<const Asset> Assets();

}  // namespace qiyuan::serve
