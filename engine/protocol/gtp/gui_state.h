#pragma once

#include <set>
#include <string>
#include <vector>

#include "engine/protocol/gtp/board_text.h"
#include "engine/protocol/gtp/clocks.h"
#include "engine/protocol/katago/settings.h"

namespace qiyuan::gtp {

// What GTP's standard commands remember beside the game.
struct GuiState {
  void StartGame() {
    clocks.Restart();
    implied_passes.clear();
    free_handicap.clear();
  }

  // A move as this controller writes it, and back.
  std::string Write(const Game& game, absl::string_view move) const {
    return draws_board || IsOthello(game) ? VertexOfMove(game, move) : std::string(move);
  }
  absl::StatusOr<std::string> Read(const Game& game, absl::string_view text) const {
    if (draws_board) return MoveOfVertex(game, text);
    return std::string(text);
  }

  Clocks clocks;
  // The controller has set or asked the board's size, so its columns are GTP's in gomoku too.
  bool draws_board = false;
  // Go: dead stones will be agreed on, so they need not be captured before passing.
  bool passes_politely = false;
  int resign_percent = 8;
  katago::Settings kata;
  std::vector<std::string> free_handicap;  // The stones of `set_free_handicap`.
  // The positions in which a forced pass was left unsaid, so that `undo` can skip it too.
  std::set<std::string> implied_passes;
};

}  // namespace qiyuan::gtp
