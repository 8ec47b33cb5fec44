#pragma once

#include <string>

#include "engine/protocol/client.h"

namespace qiyuan::gtp {

// Referees an engine that has the native commands, in any game.
class NativeClient final : public Client {
 public:
  explicit NativeClient(Channel& channel) : channel_(channel) {}

  absl::StatusOr<std::string> Greet(const Game& game, const Options& options) override;
  absl::Status NewGame(const Game& game, Seat seat, const MoveRequest& start) override;
  absl::StatusOr<MoveReply> Think(const Game& game, const MoveRequest& request) override;
  void Quit() override { channel_.Send("quit").IgnoreError(); }

 private:
  // The command that tells what has happened since the last one, or "".
  std::string TakeNews(const Game& game);
  absl::Status Tell(absl::string_view command);

  Channel& channel_;
  Seat seat_ = 0;
  int plies_told_ = 0;
};

}  // namespace qiyuan::gtp
