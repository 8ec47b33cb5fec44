#include "tools/report/glyph_text.h"

#include <algorithm>
#include <bit>
#include <span>

namespace qiyuan::report {
namespace {

struct CodeRange {
  char32_t first;
  char32_t last;
};

constexpr char32_t kReplacement = 0xFFFD;

constexpr CodeRange kUnprintable[] = {{0, 0x1F},        {0x7F, 0x9F},     {0x2028, 0x202E},
                                      {0x2066, 0x2069}, {0xD800, 0xDFFF}, {0xFFFD, 0xFFFF}};
// Combining marks, joiners and variation selectors.
constexpr CodeRange kZeroWidth[] = {{0x300, 0x36F},   {0x1160, 0x11FF}, {0x1AB0, 0x1AFF},
                                    {0x1DC0, 0x1DFF}, {0x200B, 0x200F}, {0x20D0, 0x20FF},
                                    {0x3099, 0x309A}, {0xFE00, 0xFE0F}, {0xE0100, 0xE01EF}};
// The blocks of East Asian scripts, full-width forms and emoji.
constexpr CodeRange kDoubleWidth[] = {{0x1100, 0x115F},   {0x2E80, 0x303E},   {0x3041, 0xA4CF},
                                      {0xAC00, 0xD7A3},   {0xF900, 0xFAFF},   {0xFE30, 0xFE6F},
                                      {0xFF01, 0xFF60},   {0xFFE0, 0xFFE6},   {0x1F300, 0x1F64F},
                                      {0x1F680, 0x1F6FF}, {0x1F900, 0x1FAFF}, {0x20000, 0x3FFFD}};

bool IsIn(std::span<const CodeRange> ranges, char32_t code) {
  return std::any_of(ranges.begin(), ranges.end(),
                     [&](CodeRange range) { return code >= range.first && code <= range.last; });
}

// Takes one character off the front, or one byte if that starts none.
char32_t TakeCode(absl::string_view& text) {
  constexpr char32_t kLeastOfLength[] = {0, 0, 0x80, 0x800, 0x10000};
  const auto lead = static_cast<unsigned char>(text.front());
  const std::size_t length = std::countl_one(lead);
  text.remove_prefix(1);
  if (length == 0) return lead;
  if (length == 1 || length > 4 || text.size() < length - 1) return kReplacement;
  char32_t code = lead & 0x7F >> length;
  for (const char byte : text.substr(0, length - 1)) {
    if ((byte & 0xC0) != 0x80) return kReplacement;
    code = code << 6 | (byte & 0x3F);
  }
  text.remove_prefix(length - 1);
  return code < kLeastOfLength[length] || code > 0x10FFFF ? kReplacement : code;
}

}  // namespace

std::string Printable(absl::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const char* start = text.data();
    if (IsIn(kUnprintable, TakeCode(text))) {
      shown += "\xEF\xBF\xBD";
    } else {
      shown.append(start, text.data());
    }
  }
  return shown;
}

int DisplayWidth(absl::string_view text) {
  int width = 0;
  while (!text.empty()) {
    const char32_t code = TakeCode(text);
    width += IsIn(kZeroWidth, code) ? 0 : IsIn(kDoubleWidth, code) ? 2 : 1;
  }
  return width;
}

}  // namespace qiyuan::report
