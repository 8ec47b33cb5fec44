#include "engine/protocol/gtp/client.h"

#include <set>
#include <string>
#include <utility>

#include "absl/strings/str_split.h"
#include "engine/protocol/gtp/conversation.h"
#include "engine/protocol/gtp/native_client.h"
#include "engine/protocol/gtp/plain_client.h"
#include "rules/common/status.h"

namespace qiyuan::gtp {
namespace {

class DetectingClient final : public Client {
 public:
  explicit DetectingClient(Channel& channel)
      : channel_(channel), client_(std::make_unique<NativeClient>(channel)) {}

  absl::StatusOr<std::string> Greet(const Game& game, const Options& options) override {
    QIYUAN_ASSIGN_OR_RETURN(const std::string list, Ask(channel_, "list_commands"));
    std::set<std::string> commands = absl::StrSplit(list, absl::ByAnyChar(" \t\n"));
    if (!commands.contains("search") || !commands.contains("set_game")) {
      client_ = std::make_unique<PlainClient>(channel_, std::move(commands));
    }
    return client_->Greet(game, options);
  }
  absl::Status NewGame(const Game& game, Seat seat, const MoveRequest& start) override {
    return client_->NewGame(game, seat, start);
  }
  absl::Status CatchUp(const Game& game) override { return client_->CatchUp(game); }
  absl::StatusOr<MoveReply> Think(const Game& game, const MoveRequest& request) override {
    return client_->Think(game, request);
  }
  absl::Status EndGame(const Game& game, Outcome outcome) override {
    return client_->EndGame(game, outcome);
  }
  void Quit() override { client_->Quit(); }
  bool CountsWholeSeconds() const override { return client_->CountsWholeSeconds(); }
  std::vector<std::string> Warnings() const override { return client_->Warnings(); }

 private:
  Channel& channel_;
  std::unique_ptr<Client> client_;
};

}  // namespace

std::unique_ptr<Client> NewClient(Channel& channel) {
  return std::make_unique<DetectingClient>(channel);
}

}  // namespace qiyuan::gtp
