#include "tools/cli/record_flags.h"

#include <iostream>
#include <limits>

#include "rules/common/status.h"
#include "rules/common/text.h"
#include "tools/recording/game_files.h"

namespace qiyuan {

std::vector<Flag> RecordFlags::ReadingFlags() {
  return {Flag::Text("game", "GAME",
                     "supplies what the record leaves unsaid, such as renju for a .psq file",
                     reading.spec),
          Flag::Text("from", "FORMAT", "the format to read (default: told from the content)",
                     reading.format),
          Flag::Number("number", "take just this game of the file, counted from 1", number, 1,
                       std::numeric_limits<int>::max())};
}

std::vector<Flag> RecordFlags::Flags() {
  std::vector<Flag> flags = ReadingFlags();
  flags.push_back(
      Flag::Text("to", "FORMAT", "the format to write (default: by the extension)", to));
  flags.push_back(
      Flag::Text("encoding", "NAME", "write a PGN file in utf-8 (the default) or gbk", encoding));
  return flags;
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

absl::StatusOr<records::Record> RecordFlags::ChosenRecord(const std::string& path) const {
  if (number) return LoadGame(path, reading, *number);
  std::optional<absl::StatusOr<records::Record>> chosen;
  VisitGames(path, reading, [&](absl::StatusOr<records::Record> next) {
    if (chosen && chosen->ok()) {
      std::cerr << path << " holds more games; choose one with --number\n";
      return false;
    }
    if (chosen) std::cerr << chosen->status().message() << '\n';
    chosen = std::move(next);
    return true;
  });
  return *std::move(chosen);
}

}  // namespace qiyuan
