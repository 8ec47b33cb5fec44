#include "engine/records/format.h"

#include <algorithm>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "engine/io/files.h"
#include "engine/records/text.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::records {
namespace {

// Of the formats that fit, the first that holds the game, or else the first.
template <typename Predicate>
const Format* BestFit(absl::string_view spec, const Predicate& fits) {
  const Format* first = nullptr;
  for (const Format& format : Formats()) {
    if (!fits(format)) continue;
    if (format.Holds(spec)) return &format;
    if (first == nullptr) first = &format;
  }
  return first;
}

absl::StatusOr<std::string> WriteWithinRoom(const Record& record, const Format& format) {
  return format.room.any_node ? format.write(record)
                              : format.write(Simplified(record, format.room));
}

const Format* RecogniseText(absl::string_view text, absl::string_view spec) {
  for (const absl::string_view raw : absl::StrSplit(text, '\n')) {
    const std::string line = io::Narrowed(raw);
    if (line.empty() || StartsWithAny(line, {"#", "'", "*", "%"})) continue;
    const Format* found = BestFit(
        spec, [&](const Format& format) { return !format.is_binary && format.recognises(line); });
    if (found != nullptr) return found;
  }
  return nullptr;
}

}  // namespace

bool Format::Holds(absl::string_view spec) const {
  const absl::string_view game = spec.substr(0, spec.find(':'));
  return games.empty() || std::find(games.begin(), games.end(), game) != games.end();
}

const std::vector<Format>& Formats() {
  static const std::vector<Format> formats = [] {
    std::vector<Format> all;
    for (const auto family :
         {QiyuanFormats, KifFormats, CsaFormats, UsiFormats, JkfFormats, OthelloFormats, SgfFormats,
          GoServerFormats, GomokuFormats, XmlFormats, PgnFormats, XiangqiSiteFormats, XqfFormats,
          CcBridgeFormats, DhtmlFormats}) {
      for (Format& format : family()) all.push_back(std::move(format));
    }
    return all;
  }();
  return formats;
}

absl::StatusOr<const Format*> FindFormat(absl::string_view name_or_path, absl::string_view spec) {
  const absl::string_view last = name_or_path.substr(name_or_path.rfind('.') + 1);
  const Format* found = BestFit(spec, [&](const Format& format) {
    return absl::EqualsIgnoreCase(name_or_path, format.name) ||
           absl::EqualsIgnoreCase(last, format.extension);
  });
  if (found != nullptr) return found;
  std::vector<std::string> names;
  for (const Format& format : Formats()) {
    const bool same = format.name == format.extension;
    names.push_back(same ? format.name : absl::StrCat(format.name, " (.", format.extension, ")"));
  }
  return BadInput("unknown record format ", Quoted(last), "; choose from ",
                  absl::StrJoin(names, ", "));
}

const Format* RecogniseFormat(Source& source, absl::string_view spec) {
  const Format* found = BestFit(spec, [&](const Format& format) {
    return format.is_binary && format.recognises(source.RawHead());
  });
  return found != nullptr ? found : RecogniseText(source.PeekBlock(), spec);
}

std::string EncodingByFormat(absl::string_view bytes) {
  std::set<std::string> encodings;
  for (const Format& format : Formats()) encodings.insert(format.legacy_encoding);
  encodings.erase("");
  for (const std::string& encoding : encodings) {
    const Format* format = RecogniseText(io::DecodeText(bytes, encoding).value_or(""), "");
    if (format != nullptr && format->legacy_encoding == encoding) return encoding;
  }
  return "";
}

std::set<std::string> LossesInWriting(const Record& record, const Format& format,
                                      absl::string_view bytes) {
  // Reading the copy takes as long as converting, so it is skipped where there is room for all.
  if (format.games.empty() || (record.format == format.name && format.room.any_node)) return {};
  const std::string game = record.spec.substr(0, record.spec.find(':'));
  const absl::StatusOr<Record> copy =
      ReadRecords(bytes, {.spec = game, .format = format.name}).front();
  return copy.ok() ? Losses(record, *copy) : std::set<std::string>{"the game's options"};
}

absl::StatusOr<std::string> WriteInFormat(const Record& record, const Format& format) {
  if (format.write == nullptr) return BadInput(format.name, " files can be read but not written");
  if (!format.Holds(record.spec)) {
    return BadInput("the format ", format.name, " cannot hold ", record.spec, "; use .",
                    UsualExtension(record));
  }
  QIYUAN_ASSIGN_OR_RETURN(std::string text, WriteWithinRoom(record, format));
  if (format.is_binary) return text;
  // Zero bytes in a name or a comment would make the file look like UTF-16.
  std::erase(text, '\0');
  if (format.encoding == io::kUtf8) return text;
  // The programs that want an old encoding run on Windows.
  absl::StrReplaceAll({{"\n", "\r\n"}}, &text);
  QIYUAN_ASSIGN_OR_RETURN(std::string bytes, io::Recode(text, io::kUtf8, format.encoding));
  // Recode puts a question mark for a character that does not fit, and none is a trail byte.
  const bool fits = std::ranges::count(bytes, '?') == std::ranges::count(text, '?');
  if (fits || format.utf8_mark.empty()) return bytes;
  return absl::StrCat(format.utf8_mark, "\r\n", text);
}

absl::StatusOr<std::string> WriteRecord(const Record& record, absl::string_view format) {
  QIYUAN_ASSIGN_OR_RETURN(const Format* found, FindFormat(format, record.spec));
  return WriteInFormat(record, *found);
}

std::string UsualExtension(const Record& record) {
  for (const Format& format : Formats()) {
    const bool is_special = !format.games.empty() && format.write != nullptr;
    if (is_special && format.Holds(record.spec)) {
      return WriteWithinRoom(record, format).ok() ? format.extension : Formats().front().extension;
    }
  }
  return Formats().front().extension;
}

absl::Status SaveRecord(const Record& record, const std::string& path) {
  QIYUAN_ASSIGN_OR_RETURN(const std::string bytes, WriteRecord(record, path));
  return io::WriteAtomically(path, bytes);
}

}  // namespace qiyuan::records
