#include "engine/protocol/uci_family/client.h"

#include <algorithm>
#include <cstdint>

#include "absl/strings/match.h"
#include "engine/protocol/ucci/ucci.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::ucci {
namespace {

class Client final : public uci_family::Client {
 public:
  explicit Client(Channel& channel) : uci_family::Client(kDialect, channel) {}

  absl::Status AnnounceGame(Seat /*seat*/) override {
    // Fairy-Stockfish has no `newgame`, but keeps UCI's command.
    QIYUAN_RETURN_IF_ERROR(NameStartsWith(kFairyStockfish) ? Send("ucinewgame")
                                                           : SetOption("newgame", ""));
    return Synchronize();
  }
  bool CountsWholeSeconds() const override { return !uses_milliseconds_; }

 private:
  static constexpr char kFairyStockfish[] = "Fairy-Stockfish";

  absl::Status Adapt(const Options& options) override {
    // The versions of Fairy-Stockfish that lack the option always read milliseconds.
    uses_milliseconds_ = HasOption("usemillisec") || NameStartsWith(kFairyStockfish);
    for (const auto& [name, value] : options) {
      if (!absl::EqualsIgnoreCase(name, "usemillisec")) continue;
      QIYUAN_ASSIGN_OR_RETURN(uses_milliseconds_, ParseFlag(value, name));
    }
    return HasOption("usemillisec") ? SetOption("usemillisec", "true") : absl::OkStatus();
  }

  std::string ClockWords(const MoveRequest& request, Seat /*mover*/) override {
    if (request.depth > 0 || request.nodes > 0) {
      Warn("UCCI has one limit a move; the engine may heed only its clock");
    }
    std::string words = SideWords("", request.clock);
    if (request.opponent_clock.IsLimited()) {
      absl::StrAppend(&words, " ", SideWords("opp", request.opponent_clock));
    }
    return words;
  }

  std::string SideWords(const char* prefix, const SeatClock& clock) {
    const std::string time = absl::StrCat(prefix, "time ", InUnits(uci_family::Allowance(clock)));
    if (const int moves = uci_family::IsPerMove(clock) ? 1 : clock.moves_to_go; moves > 0) {
      return absl::StrCat(time, " ", prefix, "movestogo ", moves);
    }
    if (clock.byoyomi.count() > 0) {
      Warn("UCCI has no byoyomi; the engine is told of it as increment");
    }
    const Milliseconds increment = clock.increment + clock.byoyomi;
    return absl::StrCat(time, " ", prefix, "increment ",
                        uses_milliseconds_ ? increment.count() : increment.count() / 1000);
  }

  std::int64_t InUnits(Milliseconds time) {
    if (uses_milliseconds_) return time.count();
    if (time.count() % 1000 != 0) {
      Warn("the engine reads whole seconds, so its time is rounded down, but to no less than 1 s");
    }
    return std::max<std::int64_t>(time.count() / 1000, 1);
  }

  bool uses_milliseconds_ = false;
};

}  // namespace

std::unique_ptr<qiyuan::Client> NewClient(Channel& channel) {
  return std::make_unique<Client>(channel);
}

}  // namespace qiyuan::ucci
