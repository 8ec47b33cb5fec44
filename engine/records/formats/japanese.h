// Shogi's moves and diagrams in Japanese, as KIF and KI2 have them.

#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "engine/interface/game.h"
#include "engine/records/formats/shogi_board.h"

namespace qiyuan::records {

// The move must be well formed.
std::string KifMoveText(const Game& before, const std::string& move);  // ５二金(41)
std::string Ki2MoveText(const Game& before, const std::string& move);  // △５二金右

// Either of those, narrowed and without spaces, in USI's spelling. It may still be illegal.
absl::StatusOr<std::string> ParseJapaneseMove(const Game& before, absl::string_view text);

// The hands, the board and the side to move.
std::string JapaneseDiagram(const ShogiBoard& board);
// The lines of one, narrowed: "|v香v桂 ・ ...|一", and what follows the colon in
// "先手の持駒:飛 歩二".
absl::Status ParseDiagramRank(absl::string_view line, int rank, ShogiBoard& board);
absl::Status ParseDiagramHand(absl::string_view text, Seat side, ShogiBoard& board);

}  // namespace qiyuan::records
