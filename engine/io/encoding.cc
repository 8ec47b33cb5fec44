#include "engine/io/encoding.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/strip.h"

namespace qiyuan::io {
namespace {

unsigned char ByteAt(absl::string_view bytes, std::size_t at) {
  return at < bytes.size() ? bytes[at] : 0;
}

// A few broken characters, as in a file that was cut short, do not make it another encoding.
bool IsMostlyUtf8(absl::string_view bytes) {
  std::size_t sound = 0;
  std::size_t broken = 0;
  for (std::size_t at = 0; at < bytes.size();) {
    const int length = SequenceLength(bytes, at);
    if (ByteAt(bytes, at) >= 0x80) ++(length > 0 ? sound : broken);
    at += std::max(length, 1);
  }
  return sound >= 4 * broken;
}

// SGF's CA[...], for encodings that cannot be told from GBK by their bytes.
const char* DeclaredEncoding(absl::string_view bytes) {
  const std::size_t at = bytes.find("CA[");
  if (at == absl::string_view::npos) return nullptr;
  constexpr std::array<std::array<const char*, 2>, 6> kDeclared = {{{"big5", "BIG5"},
                                                                    {"euc-kr", "CP949"},
                                                                    {"euc-jp", "EUC-JP"},
                                                                    {"gb", kGbk},
                                                                    {"shift", kShiftJis},
                                                                    {"sjis", kShiftJis}}};
  for (const auto& [prefix, encoding] : kDeclared) {
    if (absl::StartsWithIgnoreCase(bytes.substr(at + 3), prefix)) return encoding;
  }
  return nullptr;
}

// 手合割, 手数, 手： and 手の持駒 in Shift_JIS. They settle what counting bytes cannot, since names
// in half-width katakana look like Chinese.
bool HasShogiHeading(absl::string_view bytes) {
  constexpr absl::string_view kHeadings[] = {"\x8E\xE8\x8D\x87\x8A\x84", "\x8E\xE8\x90\x94",
                                             "\x8E\xE8\x81\x46",
                                             "\x8E\xE8\x82\xCC\x8E\x9D\x8B\xEE"};
  return std::ranges::any_of(kHeadings, [&](auto word) { return absl::StrContains(bytes, word); });
}

// Everyday Japanese has first bytes below A0, everyday Chinese has both bytes above it, and a
// European letter mostly stands alone.
const char* LegacyEncoding(absl::string_view bytes) {
  if (HasShogiHeading(bytes)) return kShiftJis;
  std::size_t japanese = 0;
  std::size_t chinese = 0;
  std::size_t european = 0;
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    const unsigned char lead = ByteAt(bytes, at);
    if (lead < 0x80) continue;
    const unsigned char trail = ByteAt(bytes, ++at);
    ++(lead < 0xA0 ? japanese : trail > 0xA0 ? chinese : european);
  }
  if (european > 2 * (japanese + chinese)) return "CP1252";
  return japanese > chinese ? kShiftJis : kGbk;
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

const char* WideEncodingOf(absl::string_view head) {
  if (absl::StartsWith(head, "\xFF\xFE")) return "UTF-16LE";
  if (absl::StartsWith(head, "\xFE\xFF")) return "UTF-16BE";
  // Without a mark, the high bytes of ASCII characters give it away.
  head = head.substr(0, 1024);
  std::array<std::size_t, 2> zeros = {};
  for (std::size_t at = 0; at < head.size(); ++at) zeros[at % 2] += head[at] == 0;
  if (std::max(zeros[0], zeros[1]) <= head.size() / 32) return nullptr;
  return zeros[1] > zeros[0] ? "UTF-16LE" : "UTF-16BE";
}

std::string GuessEncoding(absl::string_view bytes) {
  if (IsMostlyUtf8(bytes)) return kUtf8;
  const char* declared = DeclaredEncoding(bytes);
  return declared != nullptr ? declared : LegacyEncoding(bytes);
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
