// All that the browser learns of games. Of a game with secrets it gets the viewer's views and
// reports, and nothing that was worked out from another seat's.

#pragma once

#include "tools/match/json_lines.h"
#include "tools/serve/room.h"

namespace qiyuan::serve {

// Every game, with its options.
Json CatalogueJson();

// The game as it stood after `ply` plies.
Json StateJson(const Room& room, int ply);

}  // namespace qiyuan::serve
