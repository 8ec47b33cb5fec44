#include "engine/protocol/uci_family/engine.h"

#include <algorithm>
#include <utility>

#include "engine/protocol/uci/uci.h"

namespace qiyuan::uci {
namespace {

using uci_family::GoCommand;

class Engine final : public uci_family::Engine {
 public:
  Engine(std::unique_ptr<Game> game, Output& output)
      : uci_family::Engine(
            kDialect, {{"multipv", "MultiPV"}, {"lag", "Move Overhead"}, {"bookfile", "BookFile"}},
            std::move(game), output) {
    options().AddButton("Clear Hash", [this] { StartNewGame(); });
    OnBare("ucinewgame", [this] { StartNewGame(); });
    OnBare("debug", [] {});
    AcceptBarePositions();
  }

 private:
  std::optional<SeatClock> ReadClock(const GoCommand& go, Seat mover) const override {
    if (!go.Has("wtime") && !go.Has("btime")) return std::nullopt;
    return SeatClock{.remaining = go.Time(mover == 0 ? "wtime" : "btime"),
                     .increment = go.Time(mover == 0 ? "winc" : "binc"),
                     .moves_to_go = go.Count("movestogo")};
  }

  absl::Status Go(const GoCommand& go) override {
    if (!go.Has("mate")) return StartSearch(go, {});
    // Reductions hide a mate from a search of just its own length.
    constexpr int kSparePlies = 10;
    return StartSearch(go, {.depth = std::min(2 * go.Count("mate") + kSparePlies, kMaxPly - 1)});
  }
};

}  // namespace

std::unique_ptr<Protocol> NewEngine(std::unique_ptr<Game> game, Output& output) {
  return std::make_unique<Engine>(std::move(game), output);
}

}  // namespace qiyuan::uci
