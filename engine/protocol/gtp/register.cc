#include <memory>

#include "engine/protocol/gtp/client.h"
#include "engine/protocol/gtp/native_commands.h"
#include "engine/protocol/gtp/server.h"
#include "engine/protocol/gtp/standard_commands.h"
#include "engine/protocol/protocol.h"
#include "rules/common/status.h"

namespace qiyuan::gtp {
namespace {

absl::StatusOr<std::unique_ptr<Protocol>> NewEngine(absl::string_view spec, Output& output) {
  QIYUAN_ASSIGN_OR_RETURN(std::unique_ptr<Game> game, NewGame(spec));
  auto server = std::make_unique<Server>(std::move(game), output);
  AddNativeCommands(*server);
  AddStandardCommands(*server);
  return std::unique_ptr<Protocol>(std::move(server));
}

}  // namespace

void AddStandardCommands(Server& server) {
  AddBoardCommands(server);
  AddClockCommands(server);
  AddThinkingCommands(server);
  AddGoCommands(server);
  AddGoGuiCommands(server);
  AddKataCommands(server);
}

void Register(ProtocolTable& table) {
  table.push_back({
      .name = "gtp",
      .summary = "speak GTP: the native protocol for every game, and that of Go GUIs",
      // A build may leave Go out.
      .default_game = NewGame("go").ok() ? "go" : ListGames().front()->name,
      // It gets every first line that no other protocol claims.
      .recognises = [](absl::string_view) { return false; },
      .new_engine = NewEngine,
      .new_client = NewClient,
  });
}

}  // namespace qiyuan::gtp
