// Files of one JSON object a line that only ever grow, so that a crash can spoil nothing but the
// last line.

#pragma once

#include <functional>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "tools/match/append_file.h"

namespace qiyuan {

using Json = nlohmann::ordered_json;

// On one line. Bytes that are not UTF-8 are replaced.
std::string JsonText(const Json& value);
// Whether the text is UTF-8, and so is read back as it was written.
bool SurvivesJson(const std::string& text);

// It may use Json's checked accessors freely: what they throw is reported as a fault of the line.
using LineReader = std::function<absl::Status(const Json& line)>;

absl::Status ReadJsonObject(const Json& line, const LineReader& reader);

// Passes over a byte order mark, blank lines, `#` comments and a half-written last line. Errors
// name the file and the line.
absl::Status ReadJsonLines(const std::string& path, const LineReader& reader);

// Whether there is a file to go on with: one that can be opened for reading.
bool FileExists(const std::string& path);

class JsonLinesFile {
 public:
  // Creates the file if need be, locks it against other writers, reads what it holds, and cuts off
  // a half-written last line. A file that is refused is left as it was.
  static absl::StatusOr<std::unique_ptr<JsonLinesFile>> Open(const std::string& path,
                                                             const LineReader& reader);

  // As AppendFile does.
  absl::Status Append(const Json& line);

 private:
  explicit JsonLinesFile(std::unique_ptr<AppendFile> file) : file_(std::move(file)) {}

  std::unique_ptr<AppendFile> file_;
};

}  // namespace qiyuan
