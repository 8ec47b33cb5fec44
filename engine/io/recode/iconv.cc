// Recode, everywhere but on Windows.

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>

#include "absl/strings/match.h"
#include "engine/io/encoding.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::io {

absl::StatusOr<std::string> Recode(absl::string_view bytes, const std::string& from,
                                   const std::string& to) {
  iconv_t converter = iconv_open(to.c_str(), from.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    return BadInput("this system cannot convert ", Quoted(from), " to ", Quoted(to));
  }
  std::string text;
  char* input = const_cast<char*>(bytes.data());  // iconv only reads it.
  for (std::size_t left = bytes.size(); left > 0;) {
    std::array<char, 4096> buffer;
    char* output = buffer.data();
    std::size_t room = buffer.size();
    const bool stuck =
        iconv(converter, &input, &left, &output, &room) == SIZE_MAX && errno != E2BIG;
    text.append(buffer.data(), output);
    if (!stuck) continue;
    const int unit = absl::StartsWith(from, "UTF-16") ? 2 : 1;
    const int length = from == kUtf8 ? SequenceLength({input, left}, 0) : 0;
    const std::size_t skipped = std::min<std::size_t>(left, std::max(unit, length));
    input += skipped;
    left -= skipped;
    text += '?';
  }
  iconv_close(converter);
  return text;
}

}  // namespace qiyuan::io
