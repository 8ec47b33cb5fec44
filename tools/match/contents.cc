#include "tools/match/contents.h"

#include <uv.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <system_error>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "engine/io/files.h"
#include "rules/common/hashing.h"
#include "rules/common/status.h"
#include "tools/process/command_line.h"

namespace qiyuan {
namespace {

namespace fs = std::filesystem;

void AddFile(const std::string& name, const fs::path& path, Contents& contents) {
  if (path.extension() == ".log") return;
  std::string checksum = ChecksumOf(io::TextOf(path));
  if (!checksum.empty()) contents[name] = std::move(checksum);
}

void AddEngine(const EngineSettings& engine, Contents& contents) {
  const fs::path folder = io::PathOf(engine.IsBuiltIn() ? "" : engine.directory);
  const auto add = [&](const std::string& word) {
    AddFile(absl::StrCat(engine.name, "'s ", word), folder / io::PathOf(word), contents);
  };
  if (!engine.IsBuiltIn()) {
    if (const auto words = ResolveCommand(engine.command, engine.directory); words.ok()) {
      AddFile(engine.name + "'s program", io::PathOf(words->front()), contents);
      std::for_each(words->begin() + 1, words->end(), add);
    }
  }
  std::ranges::for_each(engine.arguments, add);
  for (const auto& [key, value] : engine.options) {
    if (absl::StrContains(absl::AsciiStrToLower(key), "log")) continue;
    add(value);
    // USI engines are given the folder of their network.
    if (absl::EqualsIgnoreCase(key, "EvalDir")) add(value + "/nn.bin");
  }
}

}  // namespace

std::string ChecksumOf(const std::string& path) {
  std::error_code ignored;
  if (!fs::is_regular_file(io::PathOf(path), ignored)) return "";
  std::ifstream file(io::PathOf(path), std::ios::binary);
  if (!file) return "";
  std::uint64_t sum = 0;
  while (file) {
    std::array<std::uint64_t, 1024> block = {};
    sum += file.read(reinterpret_cast<char*>(block.data()), sizeof block).gcount();
    for (const std::uint64_t word : block) sum = Mix(sum + kGoldenRatio64) ^ word;
  }
  return absl::StrCat(absl::Hex(sum, absl::kZeroPad16));
}

Contents ContentsOf(const std::vector<EngineSettings>& engines) {
  Contents contents;
  for (const EngineSettings& engine : engines) AddEngine(engine, contents);
  return contents;
}

Contents ContentsOfSelf(const std::vector<EngineSettings>& engines) {
  Contents contents;
  std::array<char, 4096> path = {};
  std::size_t size = path.size();
  if (std::ranges::any_of(engines, &EngineSettings::IsBuiltIn) &&
      uv_exepath(path.data(), &size) == 0) {
    AddFile("qiyuan itself", io::PathOf(path.data()), contents);
  }
  return contents;
}

absl::Status CheckSameContents(const Contents& stored, const Contents& present) {
  for (const auto& [name, checksum] : stored) {
    if (const auto now = present.find(name); now != present.end() && now->second != checksum) {
      return BadInput("the file has a different configuration: ", name, " has changed");
    }
  }
  return absl::OkStatus();
}

}  // namespace qiyuan
