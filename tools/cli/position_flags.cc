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

Usage WithPositionFlags(Usage usage) {
  usage.flags.insert(usage.flags.begin(),
                     {{"position", "start from this position", "TEXT"},
                      {"moves", "play these space-separated moves first", "MOVES"}});
  return usage;
}

absl::StatusOr<std::unique_ptr<Game>> GameFromFlags(const ParsedFlags& flags, std::uint64_t seed) {
  QIYUAN_ASSIGN_OR_RETURN(std::unique_ptr<Game> game, NewGame(flags.operands[0], seed));
  if (flags.Has("position")) QIYUAN_RETURN_IF_ERROR(game->SetPosition(flags.values.at("position")));
  QIYUAN_RETURN_IF_ERROR(game->PlayAll(flags.ValueOr("moves", "")));
  return game;
}

}  // namespace qiyuan
