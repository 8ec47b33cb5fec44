#include <utility>

#include "engine/protocol/nboard/nboard.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::nboard {
namespace {

bool Recognises(absl::string_view line) {
  const std::vector<absl::string_view> words = Words(line);
  return !words.empty() && words[0] == "nboard";
}

absl::StatusOr<std::unique_ptr<Protocol>> StartEngine(absl::string_view spec, Output& output) {
  QIYUAN_ASSIGN_OR_RETURN(std::unique_ptr<Game> game, NewGame(spec));
  QIYUAN_RETURN_IF_ERROR(CheckGame(*game));
  return NewEngine(std::move(game), output);
}

}  // namespace

absl::Status CheckGame(const Game& game) {
  if (game.spec().name() == "othello") return absl::OkStatus();
  return BadInput("nboard carries only othello, not ", game.spec().name());
}

void Register(ProtocolTable& table) {
  table.push_back({.name = "nboard",
                   .summary = "speak NBoard's protocol to an Othello GUI",
                   .default_game = "othello",
                   .recognises = Recognises,
                   .new_engine = StartEngine,
                   .new_client = NewClient});
}

}  // namespace qiyuan::nboard
