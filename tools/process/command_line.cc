#include "tools/process/command_line.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "engine/io/files.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan {
namespace {

namespace fs = std::filesystem;

constexpr char kPathSeparator = fs::path::preferred_separator == '/' ? ':' : ';';

std::optional<std::string> FindProgram(const std::string& name, const std::string& directory) {
  std::vector<std::string> folders;
  if (!directory.empty()) folders.push_back(directory);
  if (!io::PathOf(name).has_parent_path()) {
    const char* path = std::getenv("PATH");
    for (absl::string_view folder : absl::StrSplit(path != nullptr ? path : "", kPathSeparator)) {
      folders.emplace_back(folder);
    }
    folders.emplace_back("/usr/games");  // Debian keeps engines there, off root's path.
  }
  folders.emplace_back(".");
  for (const std::string& folder : folders) {
    std::error_code ignored;
    const fs::path file = fs::absolute(io::PathOf(folder) / io::PathOf(name), ignored);
    if (fs::is_regular_file(file, ignored)) return io::TextOf(file);
  }
  return std::nullopt;
}

bool IsPlain(char c) { return absl::ascii_isalnum(c) || absl::StrContains("+,-./:=@_", c); }

}  // namespace

absl::StatusOr<std::vector<std::string>> SplitCommandLine(absl::string_view text) {
  std::vector<std::string> words;
  bool in_word = false;
  char quote = 0;
  for (const char c : text) {
    if (quote == 0 && absl::ascii_isspace(c)) {
      in_word = false;
      continue;
    }
    if (!in_word) words.emplace_back();
    in_word = true;
    if (c == quote) {
      quote = 0;
    } else if (quote == 0 && (c == '"' || c == '\'')) {
      quote = c;
    } else {
      words.back() += c;
    }
  }
  if (quote != 0) return BadInput("a quote is not closed in ", Quoted(text));
  return words;
}

std::string JoinCommandLine(const std::vector<std::string>& words) {
  return absl::StrJoin(words, " ", [](std::string* line, const std::string& word) {
    if (!word.empty() && std::all_of(word.begin(), word.end(), IsPlain)) {
      *line += word;
    } else {
      absl::StrAppend(line, "'", absl::StrReplaceAll(word, {{"'", R"('"'"')"}}), "'");
    }
  });
}

absl::StatusOr<std::vector<std::string>> ResolveCommand(const std::string& command,
                                                        const std::string& directory) {
  if (std::error_code ignored;
      !directory.empty() && !fs::is_directory(io::PathOf(directory), ignored)) {
    return BadInput("there is no folder ", Quoted(directory));
  }
  if (const auto program = FindProgram(command, directory)) return std::vector{*program};
  QIYUAN_ASSIGN_OR_RETURN(std::vector<std::string> words, SplitCommandLine(command));
  if (words.empty()) return BadInput("the command is empty");
  // If this finds nothing the system has the last word, and may add a suffix such as .exe.
  words[0] = FindProgram(words[0], directory).value_or(words[0]);
  return words;
}

}  // namespace qiyuan
