#include <algorithm>
#include <cmath>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "engine/protocol/nboard/nboard.h"
#include "engine/records/formats/ggf.h"
#include "eval/othello/scale.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::nboard {
namespace {

// Time that is lost if unused becomes a short clock that every move refills.
ggf::Clock ClockOf(const SeatClock& clock) {
  if (!clock.IsLimited()) return {};
  ggf::Clock told = {clock.remaining.value_or(Milliseconds(0)) + clock.byoyomi,
                     clock.increment + clock.byoyomi};
  if (clock.per_move && (told.main.count() == 0 || *clock.per_move < told.main)) {
    told = {*clock.per_move, *clock.per_move};
  }
  told.main = std::max(told.main, Milliseconds(1));  // Zero would mean no clock.
  return told;
}

// Edax puts spaces where the protocol has slashes.
absl::StatusOr<MoveReply> ReadAnswer(absl::string_view text) {
  if (Words(text).empty()) return BadInput("the engine answered === without a move");
  const bool slashed = text.find('/') != absl::string_view::npos;
  QIYUAN_ASSIGN_OR_RETURN(const ggf::Move move,
                          ggf::ReadMove(absl::StrJoin(Words(text), slashed ? "" : "/")));
  MoveReply reply{move.text};
  if (move.eval) reply.score = std::lround(std::clamp(*move.eval, -64.0, 64.0) * disc_scale::kDisc);
  return reply;
}

class NboardClient final : public Client {
 public:
  explicit NboardClient(Channel& channel) : channel_(channel) {}

  absl::StatusOr<std::string> Greet(const Game& game, const Options& options) override {
    QIYUAN_RETURN_IF_ERROR(CheckGame(game));
    QIYUAN_RETURN_IF_ERROR(channel_.Send("nboard 2"));
    for (const auto& [name, value] : options) {
      QIYUAN_RETURN_IF_ERROR(channel_.Send(absl::StrCat("set ", name, " ", value)));
    }
    QIYUAN_RETURN_IF_ERROR(Ping());
    return name_;
  }

  absl::Status NewGame(const Game& game, Seat /*seat*/, const MoveRequest& start) override {
    if (start.nodes > 0) warnings_.insert("nboard has no node limit");
    if (start.clock.per_move || start.clock.byoyomi.count() > 0) {
      warnings_.insert("nboard has no time for one move: it is sent as a clock with an increment");
    }
    if (start.depth > 0) {
      QIYUAN_RETURN_IF_ERROR(channel_.Send(absl::StrCat("set depth ", start.depth)));
    }
    QIYUAN_RETURN_IF_ERROR(SendGame(game, start));
    return Ping();
  }

  absl::StatusOr<MoveReply> Think(const Game& game, const MoveRequest& request) override {
    // Engines go wrong when asked to pass, and there is nothing to choose.
    if (game.MustPass()) return MoveReply{"pass"};
    QIYUAN_RETURN_IF_ERROR(SendGame(game, request));
    QIYUAN_RETURN_IF_ERROR(channel_.Send("go"));
    nodes_ = 0;
    QIYUAN_ASSIGN_OR_RETURN(const std::string answer, Await("==="));
    QIYUAN_ASSIGN_OR_RETURN(MoveReply reply, ReadAnswer(answer));
    reply.nodes = nodes_;
    return reply;
  }

  void Quit() override { channel_.Send("quit").IgnoreError(); }

  std::vector<std::string> Warnings() const override {
    return {warnings_.begin(), warnings_.end()};
  }

 private:
  // An engine's clock is the record's less its move times. With none of those, and the mover's
  // time as both players', it is right whichever properties the engine reads.
  absl::Status SendGame(const Game& game, const MoveRequest& request) {
    ggf::Record record = ggf::RecordOf(game);
    record.players = {"black", "white"};
    record.clocks.fill(ClockOf(request.clock));
    return channel_.Send(absl::StrCat("set game ", ggf::Write(record)));
  }

  // Also skips whatever an earlier search still had to say.
  absl::Status Ping() {
    const std::string number = absl::StrCat(++pings_);
    QIYUAN_RETURN_IF_ERROR(channel_.Send(absl::StrCat("ping ", number)));
    for (;;) {
      QIYUAN_ASSIGN_OR_RETURN(const std::string echo, Await("pong"));
      if (absl::EqualsIgnoreCase(echo, number)) return absl::OkStatus();
    }
  }

  // The rest of the next line that starts with `prefix`.
  absl::StatusOr<std::string> Await(absl::string_view prefix) {
    for (;;) {
      QIYUAN_ASSIGN_OR_RETURN(const std::string line, channel_.Receive());
      absl::string_view rest = absl::StripAsciiWhitespace(line);
      if (absl::ConsumePrefix(&rest, prefix)) return std::string(absl::StripAsciiWhitespace(rest));
      if (absl::ConsumePrefix(&rest, kErrorPrefix)) return BadInput("the engine refused: ", rest);
      Overhear(Words(line));
    }
  }

  void Overhear(const std::vector<absl::string_view>& words) {
    if (words.size() < 3) return;
    if (words[0] == "set" && words[1] == "myname") name_ = std::string(words[2]);
    if (words[0] == "nodestats" && !absl::SimpleAtoi(words[1], &nodes_)) nodes_ = 0;
  }

  Channel& channel_;
  std::string name_;
  std::set<std::string> warnings_;
  std::uint64_t nodes_ = 0;
  int pings_ = 0;
};

}  // namespace

std::unique_ptr<Client> NewClient(Channel& channel) {
  return std::make_unique<NboardClient>(channel);
}

}  // namespace qiyuan::nboard
