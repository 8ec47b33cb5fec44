#include "engine/protocol/gtp/native_client.h"

#include "engine/protocol/gtp/conversation.h"
#include "engine/protocol/gtp/search_text.h"
#include "rules/common/status.h"

namespace qiyuan::gtp {

absl::StatusOr<std::string> NativeClient::Greet(const Game& game, const Options& options) {
  QIYUAN_RETURN_IF_ERROR(Tell("set_game " + game.spec().Text()));
  for (const auto& [name, value] : options) {
    QIYUAN_RETURN_IF_ERROR(Tell(absl::StrCat("set_option ", name, " ", value)));
  }
  return Ask(channel_, "name");
}

absl::Status NativeClient::NewGame(const Game& game, Seat seat, const MoveRequest& /*start*/) {
  seat_ = seat;
  plies_told_ = 0;
  QIYUAN_RETURN_IF_ERROR(Tell("set_game " + game.spec().Text()));
  QIYUAN_ASSIGN_OR_RETURN(const std::string view, game.StartViewText(seat));
  return Tell(game.HasSecrets() ? absl::StrCat("set_view ", seat, " ", view)
                                : "set_position " + view);
}

// Both commands go in one write: waking a process is most of what a ply costs the referee.
absl::StatusOr<MoveReply> NativeClient::Think(const Game& game, const MoveRequest& request) {
  const std::string news = TakeNews(game);
  const std::string search = "search" + SearchArguments(request);
  QIYUAN_RETURN_IF_ERROR(channel_.Send(news.empty() ? search : absl::StrCat(news, "\n", search)));
  if (!news.empty()) QIYUAN_RETURN_IF_ERROR(AwaitReply(channel_, news).status());
  QIYUAN_ASSIGN_OR_RETURN(const std::string reply, AwaitReply(channel_, search));
  return ParseSearchReply(reply);
}

std::string NativeClient::TakeNews(const Game& game) {
  if (plies_told_ == game.Plies()) return "";
  std::string command = game.HasSecrets() ? "observe" : "move";
  while (plies_told_ < game.Plies()) {
    absl::StrAppend(&command, " ", game.ReportAt(plies_told_++, seat_));
  }
  return command;
}

absl::Status NativeClient::Tell(absl::string_view command) {
  return Ask(channel_, command).status();
}

}  // namespace qiyuan::gtp
