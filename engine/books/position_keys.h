#pragma once

#include <vector>

#include "absl/strings/string_view.h"
#include "engine/interface/game.h"
#include "rules/common/hashing.h"

namespace qiyuan {

// Books store these hashes, so they never change.
HashKey KeyOfText(absl::string_view text);

// Gives positions that are the same but for a turn or a mirror the same key. It comes from the
// position's text, so the game's own hashing is free to change.
class PositionKeys {
 public:
  HashKey Of(const Game& game);

 private:
  std::vector<std::vector<int>> symmetries_;
};

}  // namespace qiyuan
