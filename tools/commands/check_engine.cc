#include "tools/cli/command.h"
#include "tools/match/check_command.h"

namespace qiyuan::commands::check_engine {

void Register(CommandTable& table) {
  table.push_back({"check-engine", "tell where an engine breaks its protocol", RunEngineCheck});
}

}  // namespace qiyuan::commands::check_engine
