#include "tools/cli/position_flags.h"

#include "engine/io/files.h"
#include "rules/common/status.h"

namespace qiyuan {

bool NamesFile(const std::string& operand) {
  if (NewGame(operand).ok()) return false;
  std::error_code ignored;
  return std::filesystem::exists(io::PathOf(operand), ignored) ||
         operand.find_first_of("./\\") < operand.find('=');
}

std::vector<Flag> PositionFlags::Flags() {
  return {Flag::Text("position", "TEXT", "start from this position", position),
          Flag::Text("moves", "MOVES", "play these space-separated moves first", moves)};
}

absl::StatusOr<std::unique_ptr<Game>> PositionFlags::SetUp(const std::string& spec,
                                                           std::uint64_t seed) const {
  QIYUAN_ASSIGN_OR_RETURN(std::unique_ptr<Game> game, NewGame(spec, seed));
  if (!position.empty()) QIYUAN_RETURN_IF_ERROR(game->SetPosition(position));
  QIYUAN_RETURN_IF_ERROR(game->PlayAll(moves));
  return game;
}

std::vector<Flag> SearchResourceFlags(EngineOptions& options) {
  std::vector<Flag> flags;
  for (const char* key : {"hash", "threads"}) {
    const OptionSpec& spec = **FindOption(EngineOptions::Specs(), key);
    flags.push_back(Flag::Value(key, "N", spec.help, [&options, key](const std::string& word) {
      return options.Set(key, word);
    }));
    flags.back().initial = spec.initial;
  }
  return flags;
}

}  // namespace qiyuan
