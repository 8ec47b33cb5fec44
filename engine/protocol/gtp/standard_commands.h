// GTP 2's commands for playing, and the extensions that GUIs and servers rely on.

#pragma once

#include "engine/protocol/gtp/server.h"

namespace qiyuan::gtp {

using Arguments = std::vector<std::string>;

// All of the groups below.
void AddStandardCommands(Server& server);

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
// KataGo's rules, parameters and raw outputs.
void AddKataCommands(Server& server);

// KataGo's kind of name, version and `set_position`, which take the place of ours.
void AddStandInCommands(Server& server);
absl::Status UseKataSettings(Server& server, const katago::Settings& settings);

// One that is refused in other games.
void AddGoCommand(Server& server, const std::string& name, const std::string& usage, Arity arity,
                  std::function<Server::Answer(Server&, const Arguments&)> handler);
// From pairs of a colour and a vertex. The game starts anew.
absl::Status AddStones(Game& game, const Arguments& words);

}  // namespace qiyuan::gtp
