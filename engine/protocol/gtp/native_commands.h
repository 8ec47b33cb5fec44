#pragma once

#include "engine/protocol/gtp/server.h"

namespace qiyuan::gtp {

// The commands that work alike in every game.
void AddNativeCommands(Server& server);

}  // namespace qiyuan::gtp
