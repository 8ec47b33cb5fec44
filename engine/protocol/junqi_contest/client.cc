#include "engine/protocol/junqi_contest/client.h"

#include <algorithm>
#include <chrono>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/protocol/junqi_contest/wire.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::junqi_contest {
namespace {

// Engines read START by columns: four digits of time, and two of the limit.
constexpr int kMostSecondsSent = 9999;
constexpr int kMostLimit = 99;
constexpr int kContestSeconds = 1800;
// Time for each move has to be told as time for the game. Few engines spend more than this share
// of their clock on one move.
constexpr int kMovesOnTheClock = 20;
constexpr int kDeployments = 2;

enum EndCode { kLost = 0, kWon = 1, kAborted = 2 };

int GameSeconds(const SeatClock& clock) {
  if (!clock.IsLimited()) return kContestSeconds;
  const Milliseconds each = clock.per_move.value_or(clock.increment + clock.byoyomi);
  const Milliseconds total = clock.remaining.value_or(Milliseconds(0)) + kMovesOnTheClock * each;
  return std::clamp<std::int64_t>(std::chrono::floor<std::chrono::seconds>(total).count(), 1,
                                  kMostSecondsSent);
}

class ContestClient final : public Client {
 public:
  explicit ContestClient(Channel& channel) : channel_(channel) {}

  absl::StatusOr<std::string> Greet(const Game& game, const Options& options) override {
    QIYUAN_RETURN_IF_ERROR(CheckCarried(game));
    if (!options.empty()) return BadInput("the contest protocol has no options");
    return Ask("INFO 1.0", "NAME");
  }

  absl::Status NewGame(const Game& game, Seat seat, const MoveRequest& start) override {
    if (game.Plies() > 0 || !absl::StrContains(game.StartText(), " @0 ")) {
      return BadInput("under the contest protocol a game starts from the empty board");
    }
    seat_ = seat;
    started_ = false;
    plies_told_ = kDeployments;
    flag_ = kNoFlag;
    clock_is_bent_ |= !start.clock.remaining || start.clock.per_move ||
                      (start.clock.increment + start.clock.byoyomi).count() > 0;
    return absl::OkStatus();
  }

  absl::Status CatchUp(const Game& game) override {
    if (plies_told_ >= game.Plies() || game.MoverAt(plies_told_) != seat_) return absl::OkStatus();
    QIYUAN_ASSIGN_OR_RETURN(const News news, NextNews(game));
    return channel_.Send(absl::StrCat("RESULT ", news.result, " ", flag_));
  }

  absl::StatusOr<MoveReply> Think(const Game& game, const MoveRequest& request) override {
    if (!started_) return Deploy(game, request);
    QIYUAN_RETURN_IF_ERROR(CatchUp(game));
    News news;
    if (plies_told_ < game.Plies()) {
      QIYUAN_ASSIGN_OR_RETURN(news, NextNews(game));
    }
    QIYUAN_ASSIGN_OR_RETURN(
        const std::string reply,
        Ask(absl::StrCat("GO ", news.move, " ", news.result, " ", flag_), "BESTMOVE"));
    QIYUAN_ASSIGN_OR_RETURN(std::string move, FromContest(reply, 2, seat_));
    return MoveReply{.move = std::move(move)};
  }

  absl::Status EndGame(const Game& /*game*/, Outcome outcome) override {
    if (!std::exchange(started_, false)) return absl::OkStatus();
    const EndCode code = outcome.winners == 0 ? kAborted : outcome.WonBy(seat_) ? kWon : kLost;
    return channel_.Send(absl::StrCat("END ", code));
  }

  // The protocol has no word for it: an engine exits at the end of its input.
  void Quit() override {}

  // Some engines exit at END.
  bool PlaysOneGame() const override { return true; }

  std::vector<std::string> Warnings() const override {
    std::vector<std::string> warnings = {
        "a contest engine expects the limit on plies without a fight to lose, but here it draws"};
    if (clock_is_bent_) {
      warnings.emplace_back("the contest protocol has only seconds for the whole game; use tc=");
    }
    return warnings;
  }

 private:
  struct News {
    std::string move = kNoMove;
    std::size_t result = 0;
  };

  // Sends a command, and gives the rest of the first line that starts with `keyword`.
  absl::StatusOr<std::string> Ask(absl::string_view command, absl::string_view keyword) {
    QIYUAN_RETURN_IF_ERROR(channel_.Send(command));
    while (true) {
      QIYUAN_ASSIGN_OR_RETURN(const std::string line, channel_.Receive());
      absl::string_view rest = absl::StripAsciiWhitespace(line);
      if (absl::ConsumePrefix(&rest, keyword)) return std::string(absl::StripAsciiWhitespace(rest));
      if (absl::StartsWith(rest, "ERROR")) return BadInput("the engine answered ", Quoted(line));
    }
  }

  absl::StatusOr<MoveReply> Deploy(const Game& game, const MoveRequest& request) {
    const int limit = game.spec().Integer("limit");
    const std::string start =
        absl::StrFormat("START %d %04d %02d", seat_, GameSeconds(request.clock),
                        limit == 0 ? kMostLimit : std::min(limit, kMostLimit));
    started_ = true;
    QIYUAN_ASSIGN_OR_RETURN(const std::string letters, Ask(start, "ARRAY"));
    return MoveReply{.move = "@" + letters};
  }

  // Reads the first report not yet told, and notes the opponent's flag if it is shown.
  absl::StatusOr<News> NextNews(const Game& game) {
    const std::vector<std::string> parts = absl::StrSplit(game.ReportAt(plies_told_++, seat_), ':');
    if (parts[0] == "timeout") return BadInput("the contest protocol cannot skip a turn");
    for (absl::string_view part : parts) {
      if (!absl::ConsumePrefix(&part, "F")) continue;
      // The opponent's back row is A.
      if (const std::string flag = ToContest(part, seat_); flag[0] == 'A') flag_ = flag;
    }
    return News{ToContest(parts[0], seat_), kResultLetters.find(parts[1])};
  }

  Channel& channel_;
  Seat seat_ = 0;
  bool started_ = false;
  int plies_told_ = 0;
  std::string flag_;
  bool clock_is_bent_ = false;
};

}  // namespace

std::unique_ptr<Client> NewClient(Channel& channel) {
  return std::make_unique<ContestClient>(channel);
}

}  // namespace qiyuan::junqi_contest
