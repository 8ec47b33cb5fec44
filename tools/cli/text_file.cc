#include "tools/cli/text_file.h"

#include "engine/io/encoding.h"
#include "engine/io/files.h"
#include "rules/common/status.h"

namespace qiyuan {

std::string& InputEncoding() {
  static std::string encoding;
  return encoding;
}

absl::StatusOr<std::string> ReadTextFile(const std::string& path) {
  QIYUAN_ASSIGN_OR_RETURN(const std::string bytes, io::ReadBytes(path));
  const absl::StatusOr<std::string> text =
      io::DecodeText(bytes, io::GivenEncoding(bytes, InputEncoding()));
  return text.ok() ? text : BadInput(path, ": ", text.status().message());
}

}  // namespace qiyuan
