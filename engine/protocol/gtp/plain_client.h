#pragma once

#include <set>
#include <string>
#include <utility>
#include <vector>

#include "engine/protocol/client.h"

namespace qiyuan::gtp {

// Referees an engine that has only GTP's standard commands, in a stone game.
class PlainClient final : public Client {
 public:
  // `commands` are those that the engine lists.
  PlainClient(Channel& channel, std::set<std::string> commands)
      : channel_(channel), commands_(std::move(commands)) {}

  absl::StatusOr<std::string> Greet(const Game& game, const Options& options) override;
  absl::Status NewGame(const Game& game, Seat seat, const MoveRequest& start) override;
  absl::Status CatchUp(const Game& game) override;
  absl::StatusOr<MoveReply> Think(const Game& game, const MoveRequest& request) override;
  void Quit() override { channel_.Send("quit").IgnoreError(); }
  bool CountsWholeSeconds() const override { return true; }
  std::vector<std::string> Warnings() const override {
    return {warnings_.begin(), warnings_.end()};
  }

 private:
  absl::Status SetUpGo(const Game& game);
  absl::Status SetUpOtherGame(const Game& game);
  absl::Status SetTimeControl(const MoveRequest& start);
  absl::Status Tell(absl::string_view command);
  bool Knows(const std::string& command) const { return commands_.contains(command); }

  Channel& channel_;
  std::set<std::string> commands_;
  std::set<std::string> warnings_;
  int plies_told_ = 0;
};

}  // namespace qiyuan::gtp
