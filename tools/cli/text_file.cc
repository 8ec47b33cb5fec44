#include "tools/cli/text_file.h"

#include "absl/strings/str_replace.h"
#include "engine/io/encoding.h"
#include "engine/io/files.h"
#include "rules/common/status.h"

namespace qiyuan {

absl::StatusOr<std::string> ReadTextFile(const std::string& path) {
  QIYUAN_ASSIGN_OR_RETURN(const std::string bytes, io::ReadBytes(path));
  const char* wide = io::WideEncodingOf(bytes);
  const std::string encoding = wide != nullptr ? wide : io::GuessEncoding(bytes);
  QIYUAN_ASSIGN_OR_RETURN(std::string text, io::Recode(bytes, encoding, io::kUtf8));
  absl::StrReplaceAll({{"\xEF\xBB\xBF", ""}, {"\x1A", ""}, {"\r\n", "\n"}, {"\r", "\n"}}, &text);
  return text;
}

}  // namespace qiyuan
