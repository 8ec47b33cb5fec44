// Between UTF-8 and the encodings that users' files come in. Encodings have iconv's names.

#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace qiyuan::io {

inline constexpr char kUtf8[] = "UTF-8";
inline constexpr char kShiftJis[] = "CP932";
inline constexpr char kGbk[] = "GB18030";

// The length of the UTF-8 character of several bytes that starts there, or 0.
int SequenceLength(absl::string_view bytes, std::size_t at);

// "UTF-16LE" or "UTF-16BE" if a file starts like that, and otherwise null.
const char* WideEncodingOf(absl::string_view head);

// The likeliest encoding of bytes that are not UTF-16.
std::string GuessEncoding(absl::string_view bytes);

// What cannot be converted becomes a question mark. Refused if the system lacks an encoding.
absl::StatusOr<std::string> Recode(absl::string_view bytes, const std::string& from,
                                   const std::string& to);

// With ASCII in place of full-width digits, letters, signs and spaces, and trimmed.
std::string Narrowed(absl::string_view text);

}  // namespace qiyuan::io
