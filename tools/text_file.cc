#include "tools/text_file.h"

#include "absl/strings/str_replace.h"
#include "engine/records/encoding.h"
#include "engine/records/files.h"
#include "rules/text.h"

namespace qiyuan {

absl::StatusOr<std::string> ReadTextFile(const std::string& path) {
  QIYUAN_ASSIGN_OR_RETURN(const std::string bytes, records::ReadBytes(path));
  const char* wide = records::WideEncodingOf(bytes);
  const std::string encoding = wide != nullptr ? wide : records::GuessEncoding(bytes);
  QIYUAN_ASSIGN_OR_RETURN(std::string text, records::Recode(bytes, encoding, records::kUtf8));
  absl::StrReplaceAll({{"\xEF\xBB\xBF", ""}, {"\x1A", ""}, {"\r\n", "\n"}, {"\r", "\n"}}, &text);
  return text;
}

}  // namespace qiyuan
