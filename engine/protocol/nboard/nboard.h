// NBoard's protocol 2, for Othello.

#pragma once

#include <memory>

#include "engine/interface/game.h"
#include "engine/protocol/client.h"
#include "engine/protocol/protocol.h"

namespace qiyuan::nboard {

// The protocol has no errors, so ours go to the GUI's status line with this in front.
inline constexpr char kErrorPrefix[] = "status error: ";

absl::Status CheckGame(const Game& game);

std::unique_ptr<Protocol> NewEngine(std::unique_ptr<Game> game, Output& output);
std::unique_ptr<Client> NewClient(Channel& channel);

}  // namespace qiyuan::nboard
