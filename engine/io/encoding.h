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

// iconv's name for what a file or a user means by `label`. Files that say GB2312, say, use all
// that Windows has added to it.
std::string EncodingNamed(absl::string_view label);

// That of a byte order mark at the start, or else the one that the user names. It may be empty.
std::string GivenEncoding(absl::string_view head, absl::string_view named);

bool IsUtf8(absl::string_view bytes);
// Allows for a character that was cut in two now and then.
bool IsMostlyUtf8(absl::string_view bytes);

// For text that declares none. Refused if it cannot be told.
absl::StatusOr<std::string> DetectEncoding(absl::string_view bytes);

// What cannot be converted becomes a question mark. Refused if the system lacks an encoding.
absl::StatusOr<std::string> Recode(absl::string_view bytes, const std::string& from,
                                   const std::string& to);

// As UTF-8 with plain line feeds, and without byte order marks and DOS's end-of-file mark. An
// empty `encoding` is detected.
absl::StatusOr<std::string> DecodeText(absl::string_view bytes, std::string encoding);

// With ASCII in place of full-width digits, letters, signs and spaces, and trimmed.
std::string Narrowed(absl::string_view text);

}  // namespace qiyuan::io
