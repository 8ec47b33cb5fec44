#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/interface/game.h"
#include "engine/protocol/botzone/request.h"

namespace qiyuan::botzone {

struct Choice {
  Cards hand;
  std::vector<std::string> moves;  // Those that both sets of rules allow. Never empty.
};

// Brings `game` to the bot's view of the request. A play that our rules do not know is taken on
// trust. After a refusal the game is of no use.
absl::StatusOr<Choice> Replay(const Request& request, Game& game);

}  // namespace qiyuan::botzone
