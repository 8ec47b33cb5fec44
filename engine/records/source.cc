#include "engine/records/source.h"

#include <istream>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "engine/io/encoding.h"
#include "engine/records/limits.h"
#include "rules/common/status.h"

namespace qiyuan::records {
namespace {

constexpr std::size_t kBlockBytes = 256 << 10;

// The length of the whole lines in `bytes`. A carriage return at the very end may be half of one.
std::size_t WholeLines(absl::string_view bytes, const char* wide_encoding) {
  const std::size_t unit = wide_encoding != nullptr ? 2 : 1;
  const std::size_t low = unit == 2 && absl::EndsWith(wide_encoding, "BE") ? 1 : 0;
  const std::size_t size = bytes.size() / unit * unit;
  for (std::size_t end = size; end > 0; end -= unit) {
    if (unit == 2 && bytes[end - 1 - low] != 0) continue;
    const char last = bytes[end - unit + low];
    if (last == '\n' || (last == '\r' && end < size)) return end;
  }
  return 0;
}

}  // namespace

Source::Source(std::istream& input) : input_(input) {
  ReadBlock();
  wide_encoding_ = io::WideEncodingOf(raw_);
}

std::string Source::TakeBytes(std::size_t count) {
  has_taken_bytes_ = true;
  while (raw_.size() - at_ < count) {
    raw_.erase(0, std::exchange(at_, 0));
    if (!ReadBlock()) break;
  }
  std::string bytes = raw_.substr(at_, count);
  at_ += bytes.size();
  return bytes;
}

absl::string_view Source::PeekBlock() {
  if (at_ == text_.size() && status_.ok()) Refill();
  return absl::string_view(text_).substr(at_);
}

absl::string_view Source::PeekLine() {
  const absl::string_view rest = PeekBlock();
  if (line_end_ <= at_ && !rest.empty()) line_end_ = at_ + rest.find('\n') + 1;
  return rest.substr(0, line_end_ - at_);
}

void Source::Take(std::size_t count) {
  at_ += count;
  if (at_ == line_end_) ++line_;
}

void Source::Fail(absl::Status status) {
  status_ = std::move(status);
  text_.clear();
  at_ = line_end_ = 0;
}

bool Source::ReadBlock() {
  const std::size_t size = raw_.size();
  raw_.resize(size + kBlockBytes);
  input_.read(raw_.data() + size, kBlockBytes);
  raw_.resize(size + input_.gcount());
  if (input_.bad()) Fail(BadInput("it cannot be read"));
  return raw_.size() > size;
}

void Source::Refill() {
  std::size_t length = 0;
  while (length == 0 && input_.good()) {
    if (raw_.size() > kMostGameBytes) {
      return Fail(BadInput("a line is over ", kMostGameBytes >> 20, " MB long"));
    }
    ReadBlock();
    length = WholeLines(raw_, wide_encoding_);
  }
  if (!input_.good()) length = raw_.size();
  const absl::string_view bytes(raw_.data(), length);
  const absl::StatusOr<std::string> text = io::Recode(
      bytes, wide_encoding_ != nullptr ? wide_encoding_ : io::GuessEncoding(bytes), io::kUtf8);
  if (!text.ok()) return Fail(text.status());
  // The first two are the byte order mark and DOS's end of file.
  text_ = absl::StrReplaceAll(*text, {{"\uFEFF", ""}, {"\x1A", ""}, {"\r\n", "\n"}, {"\r", "\n"}});
  if (length > 0 && !absl::EndsWith(text_, "\n")) text_ += '\n';
  raw_.erase(0, length);
  at_ = line_end_ = 0;
}

}  // namespace qiyuan::records
