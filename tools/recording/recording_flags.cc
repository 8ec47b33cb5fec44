#include "tools/recording/recording_flags.h"

#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "rules/common/status.h"

namespace qiyuan {
namespace {

// The file is a bare word for cutechess-cli and file=NAME for fastchess. Their other settings
// choose what to write, and we always write it all.
absl::Status ReadPgnOut(const Arguments& words, RecordingOptions& options) {
  for (absl::string_view word : words) {
    const bool is_bare = word == words.front() && !absl::StrContains(word, '=');
    if (absl::ConsumePrefix(&word, "file=") || is_bare) options.file = std::string(word);
  }
  return options.file.empty() ? BadInput("give file=NAME") : absl::OkStatus();
}

}  // namespace

std::vector<Flag> WithRecordingFlags(std::vector<Flag> flags, RecordingOptions& options) {
  flags.push_back(
      Flag::Text("records", "DIR", "write a record of each game there", options.folder));
  flags.push_back({"pgnout", "file=FILE", "add each game's record to that file",
                   Flag::Takes::kKeyValues,
                   [&options](const Arguments& words) { return ReadPgnOut(words, options); }});
  flags.push_back(Flag::Text("sgf", "FILE", "the same as -pgnout", options.file));
  flags.push_back(Flag::Text("event", "NAME", "the event, for records", options.event));
  flags.push_back(Flag::Text("site", "NAME", "its place, for records", options.site));
  return flags;
}

Arguments RecordingArguments(const RecordingOptions& options) {
  Arguments arguments;
  const auto add = [&](const char* flag, const std::string& value) {
    if (!value.empty()) arguments.insert(arguments.end(), {flag, value});
  };
  add("-records", options.folder);
  add("-sgf", options.file);
  add("-event", options.event);
  add("-site", options.site);
  return arguments;
}

}  // namespace qiyuan
