#include "engine/player/load_config.h"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/io/files.h"
#include "rules/common/status.h"

namespace qiyuan {

absl::Status UseFile(const std::string& path,
                     const std::function<absl::Status(absl::string_view bytes)>& use) {
  if (path.empty()) return use("");
  QIYUAN_ASSIGN_OR_RETURN(const std::string bytes, io::ReadBytes(path));
  const absl::Status status = bytes.empty() ? BadInput("it is empty") : use(bytes);
  return status.ok() ? status : BadInput("cannot use ", path, ": ", status.message());
}

absl::StatusOr<std::shared_ptr<const Weights>> LoadWeights(const std::string& path,
                                                           const TrainingSettings& training) {
  if (path.empty()) return BuiltInWeights(training);
  Weights weights = Weights::Blank(training);
  if (path != kNoWeights) {
    QIYUAN_RETURN_IF_ERROR(UseFile(path, [&](absl::string_view bytes) -> absl::Status {
      QIYUAN_ASSIGN_OR_RETURN(weights, Weights::Parse(bytes, training));
      return absl::OkStatus();
    }));
  }
  return std::make_shared<const Weights>(std::move(weights));
}

absl::Status RefuseUnused(const std::vector<std::string>& keys, const EvalOptions& options) {
  const std::pair<const char*, const std::string&> files[] = {{"weights", options.weights},
                                                              {"network", options.network},
                                                              {"evaldir", options.eval_dir},
                                                              {"tables", options.tables}};
  for (const auto& [key, path] : files) {
    if (!path.empty() && std::ranges::count(keys, key) > 0) {
      return BadInput("this game has no use for the option ", key);
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<int> FvScaleOf(const EvalOptions& options) {
  const std::string path = options.eval_dir + "/eval_options.txt";
  if (std::error_code ignored;
      options.eval_dir.empty() || !std::filesystem::exists(io::PathOf(path), ignored)) {
    return options.fv_scale;
  }
  QIYUAN_ASSIGN_OR_RETURN(const std::string text, io::ReadBytes(path));
  EngineOptions read = {.eval = options};
  // `FV_SCALE 24`, `FV_SCALE=24`, or `option name FV_SCALE type spin default 24`.
  for (const absl::string_view line :
       absl::StrSplit(absl::StripPrefix(text, "\xEF\xBB\xBF"), '\n')) {
    const std::vector<absl::string_view> words =
        absl::StrSplit(line, absl::ByAnyChar(" \t\r="), absl::SkipEmpty());
    const std::size_t name = words.size() > 2 && words[0] == "option" ? 2 : 0;
    if (words.empty() || !absl::EqualsIgnoreCase(words[name], "fv_scale")) continue;
    const std::size_t value =
        name == 0 ? 1 : std::ranges::find(words, "default") - words.begin() + 1;
    const absl::Status status = read.Set("fv_scale", value < words.size() ? words[value] : "");
    if (!status.ok()) return BadInput("cannot use ", path, ": ", status.message());
  }
  return read.eval.fv_scale;
}

}  // namespace qiyuan
