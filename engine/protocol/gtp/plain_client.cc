#include "engine/protocol/gtp/plain_client.h"

#include <algorithm>
#include <chrono>
#include <memory>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "engine/protocol/gtp/board_text.h"
#include "engine/protocol/gtp/conversation.h"
#include "engine/records/formats/go_setup.h"
#include "rules/common/status.h"

namespace qiyuan::gtp {
namespace {

constexpr Milliseconds kNone(0);

std::int64_t WholeSeconds(Milliseconds time) {
  return std::chrono::ceil<std::chrono::seconds>(std::max(time, kNone)).count();
}

// The arguments of `time_left` after the colour.
std::string TimeLeftText(const SeatClock& clock) {
  const Milliseconds main = clock.remaining.value_or(kNone);
  if (clock.per_move) {
    const bool main_is_shorter = clock.remaining && main + clock.byoyomi < *clock.per_move;
    return absl::StrCat(WholeSeconds(main_is_shorter ? main + clock.byoyomi : *clock.per_move),
                        " 1");
  }
  if (main <= kNone && clock.byoyomi > kNone)
    return absl::StrCat(WholeSeconds(clock.byoyomi), " 1");
  return absl::StrCat(WholeSeconds(main), " ", clock.moves_to_go);
}

// The arguments of `time_settings`.
std::string TimeControlText(const SeatClock& clock) {
  if (clock.per_move || clock.moves_to_go > 0) return "0 " + TimeLeftText(clock);
  return absl::StrCat(WholeSeconds(clock.remaining.value_or(kNone)), " ",
                      WholeSeconds(clock.byoyomi), clock.byoyomi > kNone ? " 1" : " 0");
}

bool HasFractions(const SeatClock& clock) {
  const auto times = {clock.per_move.value_or(kNone), clock.remaining.value_or(kNone),
                      clock.byoyomi};
  return std::any_of(times.begin(), times.end(),
                     [](Milliseconds time) { return time.count() % 1000 != 0; });
}

}  // namespace

absl::StatusOr<std::string> PlainClient::Greet(const Game& game, const Options& options) {
  const GameSpec& spec = game.spec();
  const bool has_opening_steps = spec.Has("opening") && spec.Choice("opening") != 0;
  if (BoardSize(game) == 0 || has_opening_steps) {
    return BadInput("GTP without the native commands cannot carry ", spec.Text());
  }
  if (Knows("set_game") && (IsGo(game) || IsOthello(game))) {
    QIYUAN_RETURN_IF_ERROR(Tell(IsGo(game) ? "set_game Go" : "set_game Othello"));
  }
  QIYUAN_RETURN_IF_ERROR(Tell(absl::StrCat("boardsize ", BoardSize(game))));
  for (const OptionSpec& rule : game.info().options) {
    const std::string& key = rule.key;
    const bool is_told = key == "size" || key == "komi" || key == "handicap" || key == "start";
    if (is_told || spec.Value(key) == rule.initial) continue;
    warnings_.insert(
        absl::StrCat("the engine cannot be told of the rule ", key, "=", spec.Value(key)));
  }
  // GTP has no options, but engines take settings as commands of their own.
  for (const auto& [name, value] : options) {
    QIYUAN_RETURN_IF_ERROR(Tell(absl::StrCat(name, " ", value)));
  }
  return Ask(channel_, "name");
}

absl::Status PlainClient::NewGame(const Game& game, Seat /*seat*/, const MoveRequest& start) {
  plies_told_ = 0;
  QIYUAN_RETURN_IF_ERROR(Tell("clear_board"));
  QIYUAN_RETURN_IF_ERROR(IsGo(game) ? SetUpGo(game) : SetUpOtherGame(game));
  return SetTimeControl(start);
}

absl::Status PlainClient::SetUpGo(const Game& game) {
  QIYUAN_RETURN_IF_ERROR(Tell("komi " + game.spec().Value("komi")));
  const std::string start = game.StartText();
  const std::vector<std::string> black = records::StonesIn(start, 'X');
  if (!black.empty() && records::HandicapIn(start) == std::ssize(black) &&
      Knows("set_free_handicap")) {
    QIYUAN_RETURN_IF_ERROR(Tell("set_free_handicap " + absl::StrJoin(black, " ")));
  } else {
    for (const std::string& vertex : black) QIYUAN_RETURN_IF_ERROR(Tell("play black " + vertex));
  }
  for (const std::string& vertex : records::StonesIn(start, 'O')) {
    QIYUAN_RETURN_IF_ERROR(Tell("play white " + vertex));
  }
  return absl::OkStatus();
}

absl::Status PlainClient::SetUpOtherGame(const Game& game) {
  QIYUAN_ASSIGN_OR_RETURN(const std::unique_ptr<Game> standard,
                          qiyuan::NewGame(IsOthello(game) ? "othello" : game.spec().Text()));
  if (game.StartText() == standard->StartText()) return absl::OkStatus();
  if (Knows("grhino-setup_board")) return Tell("grhino-setup_board " + game.StartText());
  return BadInput("this engine can only start from the standard position");
}

absl::Status PlainClient::SetTimeControl(const MoveRequest& start) {
  const SeatClock& clock = start.clock;
  if (start.nodes > 0 || start.depth > 0) warnings_.insert("GTP has no limit on nodes or depth");
  if (!clock.IsLimited()) return absl::OkStatus();
  if (!Knows("time_settings")) {
    warnings_.insert("the engine has no time_settings, so it cannot be told its time");
    return absl::OkStatus();
  }
  if (HasFractions(clock)) {
    warnings_.insert("GTP has whole seconds: the engine is told its time rounded up");
  }
  if (clock.increment > kNone) {
    warnings_.insert("GTP has no increment: the engine only sees its time grow");
  }
  return Tell("time_settings " + TimeControlText(clock));
}

absl::Status PlainClient::CatchUp(const Game& game) {
  for (; plies_told_ < game.Plies(); ++plies_told_) {
    const std::string& move = game.MoveAt(plies_told_);
    absl::Status status = Tell(absl::StrCat("play ", ColourText(game, game.MoverAt(plies_told_)),
                                            " ", VertexOfMove(game, move)));
    // Some Othello engines must be told of a pass, and others have made it already and refuse.
    const bool passed_unasked =
        IsOthello(game) && move == "pass" && absl::IsInvalidArgument(status);
    if (!status.ok() && !passed_unasked) return status;
  }
  return absl::OkStatus();
}

absl::StatusOr<MoveReply> PlainClient::Think(const Game& game, const MoveRequest& request) {
  if (IsOthello(game) && game.MustPass()) return MoveReply{.move = "pass"};
  const std::string colour = ColourText(game, game.ToMove());
  if (request.clock.IsLimited() && Knows("time_left")) {
    QIYUAN_RETURN_IF_ERROR(
        Tell(absl::StrCat("time_left ", colour, " ", TimeLeftText(request.clock))));
  }
  // The referee counts dead stones as alive, so the engine had better capture them.
  const bool cleans_up = IsGo(game) && Knows("kgs-genmove_cleanup");
  QIYUAN_ASSIGN_OR_RETURN(
      const std::string vertex,
      Ask(channel_, absl::StrCat(cleans_up ? "kgs-genmove_cleanup " : "genmove ", colour)));
  plies_told_ = game.Plies() + 1;
  if (absl::EqualsIgnoreCase(vertex, "resign")) return MoveReply{.move = "", .resigned = true};
  QIYUAN_ASSIGN_OR_RETURN(std::string move, MoveOfVertex(game, vertex));
  return MoveReply{.move = std::move(move)};
}

absl::Status PlainClient::Tell(absl::string_view command) {
  return Ask(channel_, command).status();
}

}  // namespace qiyuan::gtp
