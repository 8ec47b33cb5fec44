#include "tools/match/json_lines.h"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/strip.h"
#include "engine/io/files.h"
#include "rules/common/status.h"

namespace qiyuan {
namespace {

// The part of a file that is worth keeping.
struct SoundPart {
  std::int64_t bytes = 0;
  bool lacks_newline = false;
  bool is_whole = true;
};

// A cut leaves the start of an object, with nothing wrong but its early end, and a power failure
// may leave zeros. Anything else is damage or another kind of file, which we must not shorten.
bool IsHalfWritten(absl::string_view text) {
  while (absl::ConsumeSuffix(&text, absl::string_view("\0", 1))) continue;
  if (text.empty()) return true;
  try {
    [[maybe_unused]] const Json whole = Json::parse(text.begin(), text.end());
  } catch (const Json::parse_error& error) {
    return text.front() == '{' && error.byte > text.size();
  } catch (const Json::exception&) {
    return false;  // A number out of range.
  }
  return false;
}

absl::StatusOr<SoundPart> Scan(const std::string& path, const LineReader& reader) {
  std::ifstream file(io::PathOf(path), std::ios::binary);
  if (!file) return BadInput("cannot read ", path, ": ", std::strerror(errno));
  if (std::error_code ignored; !std::filesystem::is_regular_file(io::PathOf(path), ignored)) {
    return BadInput(path, " is not a regular file");
  }
  SoundPart sound;
  std::string raw;
  for (std::int64_t number = 1; std::getline(file, raw); ++number) {
    const bool unterminated = file.eof();
    const absl::string_view text =
        absl::StripAsciiWhitespace(absl::StripPrefix(raw, "\xEF\xBB\xBF"));
    if (!text.empty() && text.front() != '#') {
      const Json line = Json::parse(text.begin(), text.end(), nullptr, /*allow_exceptions=*/false);
      const bool is_last = unterminated || (number > 1 && file.peek() == EOF);
      sound.is_whole = !(is_last && line.is_discarded() && IsHalfWritten(text));
      if (!sound.is_whole) break;
      if (const absl::Status status = ReadJsonObject(line, reader); !status.ok()) {
        return absl::Status(status.code(), absl::StrCat(path, ":", number, ": ", status.message()));
      }
    }
    sound.lacks_newline = unterminated;
    sound.bytes += std::ssize(raw) + 1;
  }
  if (file.bad()) return absl::DataLossError(absl::StrCat("cannot read all of ", path));
  return sound;
}

}  // namespace

std::string JsonText(const Json& value) {
  return value.dump(-1, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace);
}

bool SurvivesJson(const std::string& text) { return Json::parse(JsonText(text)) == text; }

absl::Status ReadJsonObject(const Json& line, const LineReader& reader) {
  if (!line.is_object()) return BadInput("this is not a valid JSON object");
  try {
    return reader(line);
  } catch (const Json::exception& error) {
    const absl::string_view text = error.what();
    return BadInput(text.substr(text.find(' ') + 1));  // Without the library's error code.
  }
}

absl::Status ReadJsonLines(const std::string& path, const LineReader& reader) {
  return Scan(path, reader).status();
}

bool FileExists(const std::string& path) { return std::ifstream(io::PathOf(path)).is_open(); }

absl::StatusOr<std::unique_ptr<JsonLinesFile>> JsonLinesFile::Open(const std::string& path,
                                                                   const LineReader& reader) {
  QIYUAN_ASSIGN_OR_RETURN(std::unique_ptr<AppendFile> file, AppendFile::Open(path));
  QIYUAN_ASSIGN_OR_RETURN(const SoundPart sound, Scan(path, reader));
  if (!sound.is_whole) QIYUAN_RETURN_IF_ERROR(file->CutAt(sound.bytes));
  if (sound.lacks_newline) QIYUAN_RETURN_IF_ERROR(file->Append("\n"));
  return std::unique_ptr<JsonLinesFile>(new JsonLinesFile(std::move(file)));
}

absl::Status JsonLinesFile::Append(const Json& line) {
  return file_->Append(JsonText(line) + "\n");
}

}  // namespace qiyuan
