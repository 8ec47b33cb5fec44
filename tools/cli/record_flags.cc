#include "tools/cli/record_flags.h"

#include <limits>

#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::review {

Usage WithRecordFlags(Usage usage) {
  usage.flags.insert(
      usage.flags.end(),
      {{"game", "supplies what the record leaves unsaid, such as renju for a .psq file", "GAME"},
       {"from", "the format to read (default: told from the content)", "FORMAT"},
       {"number", "take just this game of the file, counted from 1", "N"},
       {"to", "the format to write (default: by the extension)", "FORMAT"},
       {"encoding", "write a PGN file in utf-8 (the default) or gbk", "NAME"}});
  return usage;
}

records::ReadOptions ReadOptionsOf(const ParsedFlags& flags) {
  return {.spec = flags.ValueOr("game", ""), .format = flags.ValueOr("from", "")};
}

absl::StatusOr<std::optional<std::int64_t>> WantedGame(const ParsedFlags& flags) {
  std::optional<std::int64_t> number;
  if (!flags.Has("number")) return number;
  QIYUAN_ASSIGN_OR_RETURN(number, ParseInt(flags.values.at("number"), "the game's number", 1,
                                           std::numeric_limits<int>::max()));
  return number;
}

absl::StatusOr<records::Format> OutputFormat(const ParsedFlags& flags, const std::string& path,
                                             const std::string& spec) {
  QIYUAN_ASSIGN_OR_RETURN(const records::Format* named,
                          records::FindFormat(flags.ValueOr("to", path), spec));
  records::Format format = *named;
  if (!flags.Has("encoding")) return format;
  if (format.extension != "pgn") return BadInput("only PGN has a choice of encodings");
  QIYUAN_ASSIGN_OR_RETURN(const int index,
                          ParseChoice(flags.values.at("encoding"), "encoding", {"utf-8", "gbk"}));
  format.encoding = index == 0 ? io::kUtf8 : io::kGbk;
  return format;
}

}  // namespace qiyuan::review
