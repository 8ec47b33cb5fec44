#include "engine/protocol/uci_family/engine.h"

#include <utility>

#include "absl/strings/match.h"
#include "engine/protocol/ucci/ucci.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::ucci {
namespace {

using uci_family::GoCommand;
using uci_family::Operands;

class Engine final : public uci_family::Engine {
 public:
  Engine(std::unique_ptr<Game> game, Output& output)
      : uci_family::Engine(kDialect, {{"hash", "hashsize"}}, std::move(game), output) {
    options().Add("usemillisec", OptionSpec::Flag("usemillisec", false, ""),
                  [this](absl::string_view value) -> absl::Status {
                    QIYUAN_ASSIGN_OR_RETURN(uses_milliseconds_, ParseFlag(value, "usemillisec"));
                    return absl::OkStatus();
                  });
    options().AddAlias("bookfiles", "bookfile");
    options().AddButton("newgame", [this] { StartNewGame(); });
    AcceptBarePositions();
    On("banmoves", [this](Operands words) -> absl::Status {
      QIYUAN_ASSIGN_OR_RETURN(banned_moves_, CheckMoves({words.begin(), words.end()}));
      return absl::OkStatus();
    });
    OnBare("stop", [this] {
      const bool was_idle = !OwesAnswer();
      StopSearch();
      if (was_idle) Say(kDialect.no_move);
    });
    // An engine need not share its table, and says so by an answer without fields.
    OnBare("probe", [this] { Say("pophash"); });
    OnBare("quit", [this] {
      Quit();
      Say("bye");
    });
  }

 private:
  std::optional<SeatClock> ReadClock(const GoCommand& go, Seat /*mover*/) const override {
    if (!go.Has("time")) return std::nullopt;
    const int unit = uses_milliseconds_ ? 1 : 1000;
    return SeatClock{.remaining = go.Time("time") * unit,
                     .increment = go.Time("increment") * unit,
                     .moves_to_go = go.Count("movestogo")};
  }

  absl::Status Go(const GoCommand& go) override {
    if (!go.Has("depth") || go.Number("depth") > 0) {
      return StartSearch(go, {.avoided_moves = banned_moves_});
    }
    Say(kDialect.no_move);
    return absl::OkStatus();
  }

  absl::Status SetPosition(Operands words) override {
    banned_moves_.clear();
    return uci_family::Engine::SetPosition(words);
  }

  absl::Status SetOption(const uci_family::Assignment& assignment) override {
    // Zero leaves these to the engine.
    const bool has_automatic = absl::EqualsIgnoreCase(assignment.name, "hashsize") ||
                               absl::EqualsIgnoreCase(assignment.name, "threads");
    if (has_automatic && assignment.value == "0") return absl::OkStatus();
    // GUIs send all of UCCI's standard options, announced or not.
    const absl::Status status = options().Set(assignment);
    return absl::IsNotFound(status) ? absl::OkStatus() : status;
  }

  bool uses_milliseconds_ = false;
  std::vector<std::string> banned_moves_;
};

}  // namespace

std::unique_ptr<Protocol> NewEngine(std::unique_ptr<Game> game, Output& output) {
  return std::make_unique<Engine>(std::move(game), output);
}

}  // namespace qiyuan::ucci
