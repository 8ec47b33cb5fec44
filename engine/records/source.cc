#include "engine/records/source.h"

#include <algorithm>
#include <istream>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "engine/io/encoding.h"
#include "engine/records/format.h"
#include "engine/records/limits.h"
#include "engine/records/text.h"
#include "rules/common/status.h"

namespace qiyuan::records {
namespace {

constexpr std::size_t kBlockBytes = 256 << 10;

// The length of the whole lines in `bytes`. A carriage return at the very end may be half of one.
std::size_t WholeLines(absl::string_view bytes, absl::string_view encoding) {
  const std::size_t unit = absl::StartsWith(encoding, "UTF-16") ? 2 : 1;
  const std::size_t low = unit == 2 && absl::EndsWith(encoding, "BE") ? 1 : 0;
  const std::size_t size = bytes.size() / unit * unit;
  for (std::size_t end = size; end > 0; end -= unit) {
    if (unit == 2 && bytes[end - 1 - low] != 0) continue;
    const char last = bytes[end - unit + low];
    if (last == '\n' || (last == '\r' && end < size)) return end;
  }
  return 0;
}

// The name after `key`, if it is first found from `at` on and `ends` follow it; `at` moves there.
absl::string_view NameAfter(absl::string_view bytes, absl::string_view key, absl::string_view ends,
                            std::size_t& at) {
  at = bytes.find(key, at);
  if (at == absl::string_view::npos) return "";
  const absl::string_view rest = bytes.substr(at + key.size(), 40);
  const absl::string_view name = rest.substr(0, rest.find_first_of(ends));
  const auto fits = [](char letter) {
    return absl::ascii_isalnum(letter) || letter == '-' || letter == '_';
  };
  return name.size() < rest.size() && std::ranges::all_of(name, fits) ? name : "";
}

// A name in an old encoding may pass for UTF-8's sequences of two bytes, but hardly for longer
// ones.
bool HasLongSequence(absl::string_view bytes) {
  return std::ranges::any_of(bytes, [](unsigned char byte) { return byte >= 0xE0; });
}

// As the first lines of KIF, CSA, XML and UGF give it.
absl::string_view DeclaredAtTop(absl::string_view bytes) {
  const absl::string_view top = absl::StripLeadingAsciiWhitespace(bytes.substr(0, 100));
  if (!StartsWithAny(top, {"#", "'", "<?xml", "[Header]"})) return "";
  for (const absl::string_view key : {"encoding=\"", "encoding='", "encoding=", "\nLang="}) {
    std::size_t at = 0;
    const absl::string_view name = NameAfter(top, key, "\"' \r\n", at);
    if (!name.empty()) return name;
  }
  return "";
}

}  // namespace

Source::Source(std::istream& input, absl::string_view encoding, std::string path)
    : input_(input), path_(std::move(path)) {
  ReadBlock();
  encoding_ = io::GivenEncoding(raw_, encoding);
  declared_ = io::EncodingNamed(DeclaredAtTop(raw_));
}

// Empty if it has to be detected. SGF's games declare their own, so the block is cut short before
// one that differs from its first.
std::string Source::EncodingOf(absl::string_view& block) {
  if (!encoding_.empty()) return encoding_;
  std::string first;
  for (std::size_t at = 0; at != absl::string_view::npos; at += at != absl::string_view::npos) {
    const std::string named = io::EncodingNamed(NameAfter(block, "CA[", "]", at));
    if (named.empty() || named == first) continue;
    const std::size_t game = block.rfind("(;", at);
    if (first.empty()) {
      declared_ = first = named;
    } else if (game != 0 && game != absl::string_view::npos) {
      block = block.substr(0, game);
      break;
    }
  }
  // An editor that saves a file into UTF-8, or out of it, leaves the declaration as it was.
  const bool is_stale = declared_ == io::kUtf8 ? !io::IsMostlyUtf8(block)
                                               : io::IsUtf8(block) && HasLongSequence(block);
  if (!declared_.empty() && !is_stale && io::Recode("", declared_, io::kUtf8).ok())
    return declared_;
  if (io::IsMostlyUtf8(block)) return io::kUtf8;
  // The detector misses Shift_JIS in a few names more often than not, but does not call it EUC-JP.
  const std::string usual = EncodingByFormat(block);
  return usual == io::kShiftJis && io::DetectEncoding(block).value_or("") == "EUC-JP" ? "EUC-JP"
                                                                                      : usual;
}

std::string Source::TakeBytes(std::size_t count) {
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
    length = WholeLines(raw_, encoding_);
  }
  if (!input_.good()) length = raw_.size();
  absl::string_view block(raw_.data(), length);
  const std::string encoding = EncodingOf(block);
  absl::StatusOr<std::string> text = io::DecodeText(block, encoding);
  if (!text.ok()) return Fail(text.status());
  text_ = *std::move(text);
  length = block.size();
  if (length > 0 && !absl::EndsWith(text_, "\n")) text_ += '\n';
  raw_.erase(0, length);
  at_ = line_end_ = 0;
}

}  // namespace qiyuan::records
