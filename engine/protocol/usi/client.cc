#include "engine/protocol/uci_family/client.h"

#include <algorithm>

#include "engine/protocol/usi/usi.h"
#include "rules/common/status.h"

namespace qiyuan::usi {
namespace {

class Client final : public uci_family::Client {
 public:
  explicit Client(Channel& channel) : uci_family::Client(kDialect, channel) {}

  absl::Status AnnounceGame(Seat seat) override {
    seat_ = seat;
    QIYUAN_RETURN_IF_ERROR(Synchronize());
    return Send("usinewgame");
  }

  absl::Status EndGame(const Game& /*game*/, Outcome outcome) override {
    if (outcome.WonBy(seat_)) return Send("gameover win");
    return Send(outcome.winners == 0 ? "gameover draw" : "gameover lose");
  }

 private:
  std::string ClockWords(const MoveRequest& request, Seat mover) override {
    const SeatClock& own = request.clock;
    if (own.per_move) {
      return absl::StrCat("btime 0 wtime 0 byoyomi ", uci_family::Allowance(own).count());
    }
    const SeatClock& black = mover == 0 ? own : request.opponent_clock;
    const SeatClock& white = mover == 0 ? request.opponent_clock : own;
    // USI has no increment together with byoyomi; it then shows only in the growing main time.
    const bool has_increment = own.increment.count() > 0 && own.byoyomi.count() == 0;
    const auto main_time = [&](const SeatClock& clock) {
      const Milliseconds none(0);
      return std::max(clock.remaining.value_or(none) - (has_increment ? clock.increment : none),
                      none);
    };
    const std::string times =
        absl::StrCat("btime ", main_time(black).count(), " wtime ", main_time(white).count());
    if (own.moves_to_go > 0) Warn("USI cannot tell the engine that its clock will be refilled");
    if (!has_increment) return absl::StrCat(times, " byoyomi ", own.byoyomi.count());
    if (NameStartsWith("gpsshogi")) {
      Warn("gpsshogi aborts on an increment, so it is told of it as byoyomi");
      return absl::StrCat(times, " byoyomi ", own.increment.count());
    }
    return absl::StrCat(times, " binc ", black.increment.count(), " winc ",
                        white.increment.count());
  }

  Seat seat_ = 0;
};

}  // namespace

std::unique_ptr<qiyuan::Client> NewClient(Channel& channel) {
  return std::make_unique<Client>(channel);
}

}  // namespace qiyuan::usi
