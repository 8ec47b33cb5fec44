// From a file to its games, whatever the format.

#include <fstream>
#include <sstream>
#include <utility>

#include "engine/io/files.h"
#include "engine/records/format.h"
#include "engine/records/record.h"
#include "rules/common/status.h"

namespace qiyuan::records {
namespace {

absl::StatusOr<const Format*> FormatToRead(Source& source, const ReadOptions& options,
                                           const std::string& hint) {
  if (!options.format.empty()) return FindFormat(options.format, hint);
  if (source.RawHead().empty() && source.status().ok()) return BadInput("it is empty");
  if (const Format* format = RecogniseFormat(source, hint)) return format;
  QIYUAN_RETURN_IF_ERROR(source.status());
  // Its reader will say what is wrong.
  const absl::StatusOr<const Format*> named = FindFormat(options.name, hint);
  if (named.ok() && !(*named)->is_binary && (*named)->extension != "txt") return *named;
  return BadInput("it is not a game record in any known format");
}

absl::StatusOr<std::string> StandardSpec(const std::string& spec) {
  if (spec.empty()) return spec;
  QIYUAN_ASSIGN_OR_RETURN(const std::unique_ptr<Game> game, NewGame(spec));
  return game->spec().Text();
}

// "games.sgf:12: game 3: cause", without what is unknown or goes without saying.
absl::Status Located(const std::string& name, std::int64_t line, std::int64_t game,
                     const absl::Status& cause) {
  return BadInput(name, line > 0 ? absl::StrCat(":", line) : "", ": ",
                  game > 1 ? absl::StrCat("game ", game, ": ") : "", cause.message());
}

// Returns the error that is the whole file's.
absl::Status VisitSource(Source& source, const ReadOptions& options, const RecordVisitor& visit) {
  QIYUAN_ASSIGN_OR_RETURN(const std::string hint, StandardSpec(options.spec));
  QIYUAN_ASSIGN_OR_RETURN(const Format* format, FormatToRead(source, options, hint));
  std::int64_t number = 0;
  while (const std::optional<GameText> game_text = format->cut(source)) {
    ++number;
    RecordBuilder builder(hint, game_text->first_line, io::EncodingNamed(options.encoding));
    const absl::Status status = format->read(game_text->text, builder);
    absl::StatusOr<Record> record = status.ok() ? builder.Finish() : status;
    if (record.ok()) record->format = format->name;
    const bool go_on = record.ok()
                           ? visit(std::move(record))
                           : visit(Located(options.name, builder.line(), number, record.status()));
    if (!go_on) return absl::OkStatus();
  }
  if (number == 0 && source.status().ok()) return BadInput("it holds no game");
  return source.status();
}

}  // namespace

void VisitRecords(std::istream& input, const ReadOptions& options, const RecordVisitor& visit) {
  Source source(input, options.encoding, options.name);
  const absl::Status status = VisitSource(source, options, visit);
  if (!status.ok())
    visit(Located(options.name, source.status().ok() ? 0 : source.line(), 0, status));
}

void VisitRecordFile(const std::string& path, ReadOptions options, const RecordVisitor& visit) {
  options.name = path;
  std::ifstream file;
  if (const absl::Status status = io::OpenToRead(path, file); !status.ok()) {
    visit(status);
    return;
  }
  VisitRecords(file, options, visit);
}

std::vector<absl::StatusOr<Record>> ReadRecords(absl::string_view bytes,
                                                const ReadOptions& options) {
  std::vector<absl::StatusOr<Record>> records;
  std::istringstream input{std::string(bytes)};
  VisitRecords(input, options, [&](absl::StatusOr<Record> record) {
    records.push_back(std::move(record));
    return true;
  });
  return records;
}

}  // namespace qiyuan::records
