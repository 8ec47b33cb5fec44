// What a match's engines are made of, so that games from before and after a change are not pooled.

#pragma once

#include <map>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "tools/match/engine_settings.h"

namespace qiyuan {

// A checksum for each file, by a name that does not depend on where the match is run.
using Contents = std::map<std::string, std::string>;

// Empty if the file cannot be read. It tells changes apart, and is no guard against forgery.
std::string ChecksumOf(const std::string& path);

// Each engine's program, and the files that its arguments and options name, except logs.
Contents ContentsOf(const std::vector<EngineSettings>& engines);
// This program, if it is one of the engines.
Contents ContentsOfSelf(const std::vector<EngineSettings>& engines);

// Only files that both know are compared, since an engine may create those that it names.
absl::Status CheckSameContents(const Contents& stored, const Contents& present);

}  // namespace qiyuan
