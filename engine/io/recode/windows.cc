// Recode on Windows, which has code pages in place of iconv. All conversion goes through UTF-16.

#include <windows.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <optional>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "engine/io/encoding.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::io {
namespace {

// Windows has numbers for these two, but converts neither.
constexpr UINT kLittleEndian = 1200;
constexpr UINT kBigEndian = 1201;
constexpr UINT kGb18030 = 54936;

bool IsWide(UINT page) { return page == kLittleEndian || page == kBigEndian; }

std::optional<UINT> CodePageOf(const std::string& encoding) {
  // GBK, the everyday part of GB18030, stands in where the whole is missing.
  constexpr std::pair<const char*, UINT> kPages[] = {
      {kUtf8, CP_UTF8},         {"UTF-16LE", kLittleEndian},
      {"UTF-16BE", kBigEndian}, {kShiftJis, 932},
      {kGbk, kGb18030},         {kGbk, 936},
      {"EUC-JP", 20932},        {"KOI8-R", 20866},
      {"ISO-8859-2", 28592},    {"ISO-8859-5", 28595},
      {"ISO-8859-15", 28605}};
  for (const auto& [name, page] : kPages) {
    if (encoding == name && (IsWide(page) || IsValidCodePage(page))) return page;
  }
  absl::string_view number = encoding;
  UINT page = 0;
  const bool is_numbered =
      absl::ConsumePrefix(&number, "CP") || absl::ConsumePrefix(&number, "WINDOWS-");
  if (is_numbered && absl::SimpleAtoi(number, &page) && IsValidCodePage(page)) return page;
  return std::nullopt;
}

void SwapBytes(std::wstring& wide) {
  for (wchar_t& unit : wide) unit = std::rotl<std::uint16_t>(unit, 8);
}

std::wstring Decode(absl::string_view bytes, UINT page) {
  std::wstring wide(bytes.size(), 0);
  if (IsWide(page)) {
    wide.resize(bytes.size() / 2);
    std::memcpy(wide.data(), bytes.data(), 2 * wide.size());
    if (page == kBigEndian) SwapBytes(wide);
  } else {
    wide.resize(MultiByteToWideChar(page, 0, bytes.data(), bytes.size(), wide.data(), wide.size()));
  }
  std::replace(wide.begin(), wide.end(), L'\uFFFD', L'?');
  return wide;
}

std::string Encode(std::wstring wide, UINT page) {
  if (IsWide(page)) {
    if (page == kBigEndian) SwapBytes(wide);
    return {reinterpret_cast<const char*>(wide.data()), 2 * wide.size()};
  }
  // The pages that hold all of Unicode refuse this flag.
  const DWORD flags = page == CP_UTF8 || page == kGb18030 ? 0 : WC_NO_BEST_FIT_CHARS;
  const auto convert = [&](char* bytes, int room) {
    return WideCharToMultiByte(page, flags, wide.data(), wide.size(), bytes, room, nullptr,
                               nullptr);
  };
  std::string bytes(convert(nullptr, 0), 0);
  convert(bytes.data(), bytes.size());
  return bytes;
}

}  // namespace

absl::StatusOr<std::string> Recode(absl::string_view bytes, const std::string& from,
                                   const std::string& to) {
  const std::optional<UINT> source = CodePageOf(from);
  const std::optional<UINT> target = CodePageOf(to);
  if (!source || !target) {
    return BadInput("this system cannot convert ", Quoted(from), " to ", Quoted(to));
  }
  return Encode(Decode(bytes, *source), *target);
}

}  // namespace qiyuan::io
