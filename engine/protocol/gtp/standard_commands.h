// GTP 2's commands for playing, and the extensions that GUIs and servers rely on.

#pragma once

#include "engine/protocol/gtp/server.h"

namespace qiyuan::gtp {

// Setting up, playing, taking back and scoring, in any game that they make sense for.
void AddBoardCommands(Server& server);
// Time settings.
void AddClockCommands(Server& server);
// `genmove` and its kin, and analysis.
void AddThinkingCommands(Server& server);
// Komi, handicap, dead stones and records.
void AddGoCommands(Server& server);
// GoGui as a board for any stone game.
void AddGoGuiCommands(Server& server);

}  // namespace qiyuan::gtp
