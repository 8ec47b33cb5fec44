#include "engine/protocol/uci_family/engine.h"

#include <filesystem>
#include <utility>

#include "absl/strings/str_join.h"
#include "engine/protocol/usi/usi.h"
#include "rules/common/status.h"

namespace qiyuan::usi {
namespace {

using uci_family::GoCommand;

constexpr char kUsualEvalDir[] = "eval";

std::string MateAnswer(const Solution& solution) {
  if (solution.verdict == Verdict::kUnknown) return "checkmate timeout";
  if (solution.verdict != Verdict::kWon || solution.line.empty()) return "checkmate nomate";
  return "checkmate " + absl::StrJoin(solution.line, " ");
}

class Engine final : public uci_family::Engine {
 public:
  Engine(std::unique_ptr<Game> game, Output& output)
      : uci_family::Engine(kDialect,
                           {{"hash", "USI_Hash"},
                            {"ponder", "USI_Ponder"},
                            {"multipv", "MultiPV"},
                            {"evaldir", "EvalDir"},
                            {"fv_scale", "FV_SCALE"},
                            {"bookfile", "BookFile"}},
                           std::move(game), output) {
    options().AddAlias("USI_MultiPV", "MultiPV");
    // As users of other engines expect, a network in the usual folder needs no setting.
    options().Replace("EvalDir", kUsualEvalDir, [this](absl::string_view folder) {
      eval_dir_ = std::string(folder);
      return absl::OkStatus();
    });
    On("eval", [this](uci_family::Operands) { return ShowEvaluation(); });
    OnBare("usinewgame", [this] { StartNewGame(); });
    // A search that this cuts short still answers: GUIs count the answers to know which to discard.
    OnBare("gameover", [this] {
      StopSearch();
      StartNewGame();
    });
  }

 private:
  std::optional<SeatClock> ReadClock(const GoCommand& go, Seat mover) const override {
    const Milliseconds increment = go.Time(mover == 0 ? "binc" : "winc");
    if (!go.Has("btime") && !go.Has("wtime") && !go.Has("byoyomi") && increment.count() == 0) {
      return std::nullopt;
    }
    // The time that USI sends lacks this move's increment.
    return SeatClock{.remaining = go.Time(mover == 0 ? "btime" : "wtime") + increment,
                     .increment = increment,
                     .byoyomi = go.Time("byoyomi")};
  }

  absl::Status GetReady() override {
    LoadNetwork();
    return uci_family::Engine::GetReady();
  }

  void LoadNetwork() {
    if (!eval_dir_ || OwesAnswer()) return;
    std::string folder = *std::exchange(eval_dir_, std::nullopt);
    std::error_code ignored;
    if (folder == kUsualEvalDir && !std::filesystem::exists(folder + "/nn.bin", ignored))
      folder = "";
    const absl::Status loaded = session().SetOption("evaldir", folder);
    if (!loaded.ok()) Complain("EvalDir", BadInput(loaded.message(), kPlayingOn));
  }

  absl::Status ShowEvaluation() {
    QIYUAN_RETURN_IF_ERROR(position().status());
    if (OwesAnswer()) return BadInput("a search is running");
    LoadNetwork();
    QIYUAN_RETURN_IF_ERROR(session().AdoptGame((*position())->Clone()));
    QIYUAN_ASSIGN_OR_RETURN(const std::string value, session().Opinion("evaluation"));
    Say("eval = " + value);
    return absl::OkStatus();
  }

  absl::Status Go(const GoCommand& go) override {
    LoadNetwork();
    return go.Has("mate") ? SolveMate(go) : StartSearch(go, {});
  }

  // `go mate MS`, or `go mate infinite`. Its answer is "checkmate ...", never "bestmove".
  absl::Status SolveMate(const GoCommand& go) {
    std::optional<Milliseconds> time;
    if (!go.Has("infinite")) time = go.Time("mate");
    StartSolving(time, [this](const absl::StatusOr<Solution>& solution) {
      Complain("go mate", solution.status());
      Say(solution.ok() ? MateAnswer(*solution) : "checkmate timeout");
    });
    return absl::OkStatus();
  }

  std::optional<std::string> eval_dir_ = kUsualEvalDir;  // Set, but not yet read.
};

}  // namespace

std::unique_ptr<Protocol> NewEngine(std::unique_ptr<Game> game, Output& output) {
  return std::make_unique<Engine>(std::move(game), output);
}

}  // namespace qiyuan::usi
