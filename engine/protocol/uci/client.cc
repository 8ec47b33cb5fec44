#include "engine/protocol/uci_family/client.h"

#include "absl/strings/ascii.h"
#include "engine/protocol/uci/uci.h"
#include "rules/common/status.h"

namespace qiyuan::uci {
namespace {

// Adds `shift` to each rank in a move: "h2h9" and 1 give "h3h10".
std::string ShiftRanks(absl::string_view move, int shift) {
  std::string shifted;
  for (std::size_t index = 0; index < move.size();) {
    if (!absl::ascii_isdigit(move[index])) {
      shifted += move[index++];
      continue;
    }
    const bool is_ten = move.substr(index, 2) == "10";
    absl::StrAppend(&shifted, (is_ten ? 10 : move[index] - '0') + shift);
    index += is_ten ? 2 : 1;
  }
  return shifted;
}

class Client final : public uci_family::Client {
 public:
  explicit Client(Channel& channel) : uci_family::Client(kDialect, channel) {}

  absl::Status AnnounceGame(Seat /*seat*/) override {
    QIYUAN_RETURN_IF_ERROR(Send("ucinewgame"));
    return Synchronize();
  }

 private:
  // An engine of many variants starts in chess, and numbers ranks from 1 as chess does.
  absl::Status Adapt(const Options& /*options*/) override {
    if (!HasOption("UCI_Variant")) return absl::OkStatus();
    first_rank_ = 1;
    return SetOption("UCI_Variant", "xiangqi");
  }

  std::string TheirMove(const std::string& ours) const override {
    return ShiftRanks(ours, first_rank_);
  }
  std::string OurMove(absl::string_view theirs) const override {
    return ShiftRanks(theirs, -first_rank_);
  }

  std::string ClockWords(const MoveRequest& request, Seat mover) override {
    const SeatClock& own = request.clock;
    if (uci_family::IsPerMove(own)) {
      return absl::StrCat("movetime ", uci_family::Allowance(own).count());
    }
    if (own.byoyomi.count() > 0) Warn("UCI has no byoyomi; the engine is told of it as increment");
    const auto words_for = [](const char* colour, const SeatClock& clock) {
      const Milliseconds time = clock.remaining.value_or(Milliseconds(0)) + clock.byoyomi;
      return absl::StrCat(colour, "time ", time.count(), " ", colour, "inc ",
                          (clock.increment + clock.byoyomi).count());
    };
    std::string words = absl::StrCat(words_for("w", mover == 0 ? own : request.opponent_clock), " ",
                                     words_for("b", mover == 0 ? request.opponent_clock : own));
    if (own.moves_to_go > 0) absl::StrAppend(&words, " movestogo ", own.moves_to_go);
    return words;
  }

  int first_rank_ = 0;
};

}  // namespace

std::unique_ptr<qiyuan::Client> NewClient(Channel& channel) {
  return std::make_unique<Client>(channel);
}

}  // namespace qiyuan::uci
