// The contest's text for points, moves and results, shared by both sides. Each engine sees itself
// at the bottom, so all of it depends on the engine's seat.

#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "engine/interface/game.h"

namespace qiyuan::junqi_contest {

inline constexpr char kNoMove[] = "0000";
inline constexpr char kNoFlag[] = "00";
// The letters of our reports, in the order of the contest's result codes.
inline constexpr absl::string_view kResultLetters = "lwtm";

// Refuses all but two-seat junqi with hidden pieces.
absl::Status CheckCarried(const Game& game);

// From our text, which must be valid: a6 is G0 for seat 0. Takes a point or a move.
std::string ToContest(absl::string_view points, Seat seat);
// To our text, from exactly `count` points.
absl::StatusOr<std::string> FromContest(absl::string_view text, int count, Seat seat);

}  // namespace qiyuan::junqi_contest
