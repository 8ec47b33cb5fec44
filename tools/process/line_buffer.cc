#include "tools/process/line_buffer.h"

#include "absl/strings/strip.h"

namespace qiyuan {

void LineBuffer::Append(absl::string_view bytes) {
  text_.erase(0, taken_);
  complete_ -= taken_;
  taken_ = 0;
  while (true) {
    const std::size_t end = bytes.find('\n');
    const std::size_t room = max_line_ - (text_.size() - complete_);
    const absl::string_view kept = bytes.substr(0, end).substr(0, room);
    text_.append(kept.data(), kept.size());
    if (end == absl::string_view::npos) return;
    text_ += '\n';
    complete_ = text_.size();
    bytes.remove_prefix(end + 1);
  }
}

void LineBuffer::Finish() {
  if (text_.size() > complete_) Append("\n");
}

std::optional<std::string> LineBuffer::Take() {
  if (!HasLine()) return std::nullopt;
  const std::size_t end = text_.find('\n', taken_);
  absl::string_view line = absl::string_view(text_).substr(taken_, end - taken_);
  taken_ = end + 1;
  while (absl::ConsumeSuffix(&line, "\r")) continue;
  return std::string(line);
}

}  // namespace qiyuan
