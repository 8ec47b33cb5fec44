// Moving out of turn, as GTP allows.

#pragma once

#include <memory>

#include "engine/protocol/gtp/gui_state.h"

namespace qiyuan::gtp {

// A copy with `seat` to move, after the other side's forced pass if that is what it takes.
absl::StatusOr<std::unique_ptr<Game>> GiveTurn(const Game& game, Seat seat);

// Plays for `seat` in the position that GiveTurn gives. A refusal changes nothing.
absl::Status PlayFor(Seat seat, absl::string_view move, Game& game, GuiState& gui);

// Takes back one move of the controller's; false if there is none.
bool TakeBack(Game& game, const GuiState& gui);

// The game's moves over again, from `start` and under `spec`.
absl::StatusOr<std::unique_ptr<Game>> Replay(const Game& game, absl::string_view spec,
                                             absl::string_view start, int first_ply = 0);

}  // namespace qiyuan::gtp
