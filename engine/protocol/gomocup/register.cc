#include <memory>
#include <utility>

#include "engine/protocol/gomocup/client.h"
#include "engine/protocol/gomocup/engine.h"
#include "engine/protocol/protocol.h"
#include "rules/common/status.h"

namespace qiyuan::gomocup {
namespace {

absl::StatusOr<std::unique_ptr<Protocol>> NewEngine(absl::string_view spec, Output& output) {
  QIYUAN_ASSIGN_OR_RETURN(std::unique_ptr<Game> game, NewGame(spec));
  QIYUAN_ASSIGN_OR_RETURN(const int rule, RuleNumber(game->spec()));
  return std::make_unique<Engine>(std::move(game), rule, output);
}

}  // namespace

void Register(ProtocolTable& table) {
  table.push_back({.name = "gomocup",
                   .summary = "Gomoku and renju for Piskvork, Yixin-Board and Gomocup",
                   .default_game = "gomoku",
                   .recognises = Engine::Recognises,
                   .new_engine = NewEngine,
                   .new_client = NewClient});
}

}  // namespace qiyuan::gomocup
