#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "absl/strings/string_view.h"

namespace qiyuan {

// Turns bytes that arrive in any pieces into lines. A line longer than the cap loses its end.
class LineBuffer {
 public:
  explicit LineBuffer(std::size_t max_line) : max_line_(max_line) {}

  void Append(absl::string_view bytes);
  // No more will come, so an unfinished line counts too.
  void Finish();
  // Without its CR or LF.
  std::optional<std::string> Take();

  bool HasLine() const { return taken_ < complete_; }
  std::size_t size() const { return text_.size() - taken_; }

 private:
  std::size_t max_line_;
  std::string text_;
  std::size_t taken_ = 0;     // Where the next line starts.
  std::size_t complete_ = 0;  // Just past the last newline.
};

}  // namespace qiyuan
