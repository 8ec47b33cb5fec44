#include "tools/cli/record_flags.h"

#include <limits>

#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan {

std::vector<Flag> RecordFlags::Flags() {
  return {
      Flag::Text("game", "GAME",
                 "supplies what the record leaves unsaid, such as renju for a .psq file",
                 reading.spec),
      Flag::Text("from", "FORMAT", "the format to read (default: told from the content)",
                 reading.format),
      Flag::Number("number", "take just this game of the file, counted from 1", number, 1,
                   std::numeric_limits<int>::max()),
      Flag::Text("to", "FORMAT", "the format to write (default: by the extension)", to),
      Flag::Text("encoding", "NAME", "write a PGN file in utf-8 (the default) or gbk", encoding)};
}

absl::StatusOr<records::Format> RecordFlags::OutputFormat(const std::string& path,
                                                          const std::string& spec) const {
  QIYUAN_ASSIGN_OR_RETURN(const records::Format* named,
                          records::FindFormat(to.empty() ? path : to, spec));
  records::Format format = *named;
  if (encoding.empty()) return format;
  if (format.extension != "pgn") return BadInput("only PGN has a choice of encodings");
  QIYUAN_ASSIGN_OR_RETURN(const int index, ParseChoice(encoding, "encoding", {"utf-8", "gbk"}));
  format.encoding = index == 0 ? io::kUtf8 : io::kGbk;
  return format;
}

}  // namespace qiyuan
