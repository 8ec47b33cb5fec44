// GTP's colours and vertices, for both ends of the pipe.

#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "engine/interface/game.h"

namespace qiyuan::gtp {

inline bool IsGo(const Game& game) { return game.info().name == "go"; }
inline bool IsOthello(const Game& game) { return game.info().name == "othello"; }

// The lines of a game with black and white stones on a square grid; 0 for any other game.
int BoardSize(const Game& game);

// Seats may change colour in a gomoku opening. In games without stones, Black is seat 0.
Seat BlackSeat(const Game& game);
const char* ColourText(const Game& game, Seat seat);
// A colour, or a seat's number.
absl::StatusOr<Seat> ParseColour(const Game& game, absl::string_view text);

// GTP's vertices are in capitals and have no column I, which gomoku's points have. Moves that are
// not points of a stone game stay as they are.
std::string VertexOfMove(const Game& game, absl::string_view move);
absl::StatusOr<std::string> MoveOfVertex(const Game& game, absl::string_view vertex);

// B+3.5, W+22 or 0.
std::string ScoreText(double black_lead);

}  // namespace qiyuan::gtp
