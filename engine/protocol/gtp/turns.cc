#include "engine/protocol/gtp/turns.h"

#include <string>

#include "absl/strings/match.h"
#include "rules/common/status.h"

namespace qiyuan::gtp {
namespace {

// Some controllers never mention a forced pass: the other colour just moves twice.
bool ImpliesPass(const Game& game, Seat seat) {
  return IsOthello(game) && seat != game.ToMove() && game.MustPass();
}

}  // namespace

absl::StatusOr<std::unique_ptr<Game>> GiveTurn(const Game& game, Seat seat) {
  if (!ImpliesPass(game, seat)) return game.WithTurn(seat);
  std::unique_ptr<Game> copy = game.Clone();
  QIYUAN_RETURN_IF_ERROR(copy->Play("pass"));
  return copy;
}

absl::Status PlayFor(Seat seat, absl::string_view move, Game& game, GuiState& gui) {
  if (!IsOthello(game)) return game.PlayAs(seat, move);
  // Controllers made for Go close every game with two passes.
  if (game.Result().finished && absl::EqualsIgnoreCase(move, "pass")) return absl::OkStatus();
  QIYUAN_ASSIGN_OR_RETURN(const std::string position, game.PositionText());
  const bool implied = ImpliesPass(game, seat);
  if (implied) QIYUAN_RETURN_IF_ERROR(game.Play("pass"));
  absl::Status status = game.PlayAs(seat, move);
  if (!status.ok()) {
    if (implied) game.Undo();
  } else if (implied) {
    gui.implied_passes.insert(position);
  } else {
    gui.implied_passes.erase(position);
  }
  return status;
}

bool TakeBack(Game& game, const GuiState& gui) {
  if (!game.Undo()) return false;
  if (gui.implied_passes.empty()) return true;
  const std::unique_ptr<Game> earlier = game.Clone();
  if (earlier->Undo() && gui.implied_passes.contains(earlier->PositionText().value_or(""))) {
    game.Undo();
  }
  return true;
}

absl::StatusOr<std::unique_ptr<Game>> Replay(const Game& game, absl::string_view spec,
                                             absl::string_view start, int first_ply) {
  QIYUAN_ASSIGN_OR_RETURN(std::unique_ptr<Game> copy, NewGame(spec));
  QIYUAN_RETURN_IF_ERROR(copy->SetPosition(start));
  for (int ply = first_ply; ply < game.Plies(); ++ply) {
    QIYUAN_RETURN_IF_ERROR(copy->PlayAs(game.MoverAt(ply), game.MoveAt(ply)));
  }
  if (copy->ToMove() == game.ToMove()) return copy;
  return copy->WithTurn(game.ToMove());
}

}  // namespace qiyuan::gtp
