#include "engine/io/encoding.h"

#include <uchardet.h>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <memory>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "rules/common/status.h"

namespace qiyuan::io {
namespace {

unsigned char ByteAt(absl::string_view bytes, std::size_t at) {
  return at < bytes.size() ? bytes[at] : 0;
}

bool IsAscii(absl::string_view bytes) {
  return std::ranges::none_of(bytes, [](char byte) { return (byte & 0x80) != 0; });
}

// Markup and moves would drown the few names that a record has, and the detector has no opinion
// of a short text. So it is shown only the words that are not ASCII, and enough of them.
std::string SampleOf(absl::string_view bytes) {
  constexpr std::size_t kEnough = 2048;
  std::string sample;
  for (const absl::string_view word : absl::StrSplit(bytes, absl::ByAnyChar("\r\n ,;:()"))) {
    if (!IsAscii(word) && sample.size() < 8 * kEnough) absl::StrAppend(&sample, word, " ");
  }
  while (!sample.empty() && sample.size() < kEnough) sample += sample;
  return sample;
}

}  // namespace

int SequenceLength(absl::string_view bytes, std::size_t at) {
  const unsigned char lead = ByteAt(bytes, at);
  if (lead < 0xC2 || lead > 0xF4) return 0;
  const int length = std::countl_one(lead);
  for (int i = 1; i < length; ++i) {
    if ((ByteAt(bytes, at + i) & 0xC0) != 0x80) return 0;
  }
  return length;
}

std::string EncodingNamed(absl::string_view label) {
  constexpr std::pair<const char*, const char*> kMeant[] = {
      {"UTF8", kUtf8},      {"GB2312", kGbk},        {"GBK", kGbk},
      {"BIG5", "CP950"},    {"SHIFTJIS", kShiftJis}, {"SJIS", kShiftJis},
      {"EUCKR", "CP949"},   {"UHC", "CP949"},        {"ISO88591", "CP1252"},
      {"LATIN1", "CP1252"}, {"UTF16", "UTF-16LE"},   {"MACCENTRALEUROPE", "CP1252"}};
  std::string name = absl::AsciiStrToUpper(absl::StripAsciiWhitespace(label));
  const std::string bare = absl::StrReplaceAll(name, {{"-", ""}, {"_", ""}});
  for (const auto& [said, meant] : kMeant) {
    if (bare == said) return meant;
  }
  return name;
}

std::string GivenEncoding(absl::string_view head, absl::string_view named) {
  if (absl::StartsWith(head, "\xFF\xFE")) return "UTF-16LE";
  if (absl::StartsWith(head, "\xFE\xFF")) return "UTF-16BE";
  return absl::StartsWith(head, "\xEF\xBB\xBF") ? kUtf8 : EncodingNamed(named);
}

bool IsUtf8(absl::string_view bytes) {
  return IsAscii(bytes) || Recode(bytes, kUtf8, kUtf8).value_or("") == bytes;
}

bool IsMostlyUtf8(absl::string_view bytes) {
  if (IsAscii(bytes)) return true;
  const auto broken = std::ranges::count(Recode(bytes, kUtf8, kUtf8).value_or(""), '?') -
                      std::ranges::count(bytes, '?');
  return 10 * broken < std::ranges::count_if(
                           bytes, [](char byte) { return (byte & 0x80) != 0; });
}

absl::StatusOr<std::string> DetectEncoding(absl::string_view bytes) {
  if (IsMostlyUtf8(bytes)) return kUtf8;
  const std::string sample = SampleOf(bytes);
  const std::unique_ptr<uchardet, void (*)(uchardet_t)> detector(uchardet_new(), uchardet_delete);
  uchardet_handle_data(detector.get(), sample.data(), sample.size());
  uchardet_data_end(detector.get());
  std::string encoding = EncodingNamed(uchardet_get_charset(detector.get()));
  if (!encoding.empty()) return encoding;
  return BadInput(
      "its encoding cannot be told; name it with --input-encoding, such as gbk or euc-kr");
}

absl::StatusOr<std::string> DecodeText(absl::string_view bytes, std::string encoding) {
  if (encoding.empty()) {
    QIYUAN_ASSIGN_OR_RETURN(encoding, DetectEncoding(bytes));
  }
  QIYUAN_ASSIGN_OR_RETURN(const std::string text, Recode(bytes, encoding, kUtf8));
  return absl::StrReplaceAll(text, {{"\uFEFF", ""}, {"\x1A", ""}, {"\r\n", "\n"}, {"\r", "\n"}});
}

std::string Narrowed(absl::string_view text) {
  constexpr int kFullWidthOffset = 0xFEE0;
  std::string narrow;
  while (!text.empty()) {
    const bool is_high = ByteAt(text, 0) == 0xEF && SequenceLength(text, 0) == 3;
    const int code = is_high ? 0xF000 | (text[1] & 0x3F) << 6 | (text[2] & 0x3F) : 0;
    if (code >= kFullWidthOffset + '!' && code <= kFullWidthOffset + '~') {
      narrow += static_cast<char>(code - kFullWidthOffset);
      text.remove_prefix(3);
    } else if (absl::ConsumePrefix(&text, "\u3000") || absl::ConsumePrefix(&text, "\u00A0")) {
      narrow += ' ';
    } else {
      narrow += text.front();
      text.remove_prefix(1);
    }
  }
  absl::StripAsciiWhitespace(&narrow);
  return narrow;
}

}  // namespace qiyuan::io
