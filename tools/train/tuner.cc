#include "tools/train/tuner.h"

#include <algorithm>
#include <array>
#include <deque>
#include <iostream>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "tools/cli/json_output.h"
#include "tools/match/display.h"
#include "tools/match/opening_book.h"
#include "tools/match/runner.h"
#include "tools/match/schedule.h"
#include "tools/match/sides.h"
#include "tools/train/spsa.h"

namespace qiyuan::train {
namespace {

absl::StatusOr<std::vector<Parameter>> ChooseParameters(const TuningPlan& plan, const Game& game,
                                                        const EngineSettings& engine) {
  EngineOptions options;
  for (const auto& [name, value] : engine.options) QIYUAN_RETURN_IF_ERROR(options.Set(name, value));
  options.eval.tuning = plan.start;
  const std::unique_ptr<Player> player = game.NewPlayer();
  QIYUAN_RETURN_IF_ERROR(player->Configure(options));

  const std::vector<Parameter> all = player->Parameters(game);
  std::vector<std::string> names;
  std::vector<Parameter> chosen;
  for (const Parameter& parameter : all) {
    names.push_back(parameter.name);
    if (plan.only.empty() && parameter.value != 0) chosen.push_back(parameter);
  }
  for (const std::string& name : plan.only) {
    QIYUAN_ASSIGN_OR_RETURN(const int index, ParseChoice(name, "parameter", names));
    chosen.push_back(all[index]);
  }
  return chosen;
}

class Tuner {
 public:
  Tuner(const TuningPlan& plan, const Game& start, EngineSettings engine,
        std::vector<Parameter> parameters, OpeningBook book)
      : plan_(plan),
        engine_(std::move(engine)),
        seatings_(AllSeatings(Sides(start), 2)),
        most_moves_(3 * start.info().typical_moves),
        spsa_(std::move(parameters), plan.rounds),
        book_(std::move(book)),
        rng_(plan.seed),
        display_(plan.json ? std::cerr : std::cout) {}

  absl::Status Run() {
    display_.Note(absl::StrCat("Starting from ", spsa_.Text()));
    const RunHooks hooks = {
        .next = [this] { return NextGame(); },
        .finished = [this](const PlayedGame& game) { return Finished(game); },
        .tick = [this] { display_.Show(absl::StrCat("round ", rounds_, " of ", plan_.rounds)); }};
    RunContext context;
    absl::Status status = RunGames({.concurrency = plan_.threads}, hooks, context);
    display_.Show("");
    display_.Result(Tuning(spsa_.Text()));
    if (plan_.json) PrintJson({{"rounds", rounds_}, {"tuning", Tuning(spsa_.Text())}});
    return status;
  }

 private:
  struct Trial {
    Spsa::Signs signs;
    std::array<EngineSettings, 2> engines;
    int games = 0;
    int lead = 0;
  };

  // The start's settings stay in force for the parameters that are left alone.
  std::string Tuning(const std::string& changes) const {
    std::string text;
    for (const absl::string_view setting :
         absl::StrSplit(plan_.start, ',', absl::SkipWhitespace())) {
      const auto is_changed = [&](const Parameter& one) {
        return absl::StartsWithIgnoreCase(setting, one.name + "=");
      };
      if (std::ranges::none_of(spsa_.parameters(), is_changed))
        absl::StrAppend(&text, setting, ",");
    }
    return text + changes;
  }

  std::optional<GameSetup> NextGame() {
    const std::int64_t round = started_ / std::ssize(seatings_);
    if (round == plan_.rounds) return std::nullopt;
    if (round == std::ssize(trials_)) {
      Trial& trial = trials_.emplace_back(Trial{spsa_.Draw(rng_), {engine_, engine_}});
      for (const int side : {0, 1}) {
        trial.engines[side].name = absl::StrCat(side);
        trial.engines[side].options.emplace_back(
            "tuning", Tuning(spsa_.Perturbed(trial.signs, 1 - 2 * side, rng_)));
      }
    }
    GameSetup setup = {.number = started_,
                       .spec = plan_.spec,
                       .engines = {},
                       .opening = book_.For(round),
                       .deal = Mix(plan_.seed) + round,
                       .seed = rng_.Next(),
                       .adjudication = {.max_moves = most_moves_}};
    for (const int side : seatings_[started_++ % seatings_.size()]) {
      setup.engines.push_back(&trials_[round].engines[side]);
    }
    return setup;
  }

  absl::Status Finished(const PlayedGame& game) {
    Trial& trial = trials_[game.number / seatings_.size()];
    const Seating& seating = seatings_[game.number % seatings_.size()];
    std::array<bool, 2> won = {};
    for (std::size_t seat = 0; seat < seating.size(); ++seat) {
      won[seating[seat]] |= game.seats[seat].won;
    }
    trial.lead += won[0] - won[1];
    if (++trial.games < std::ssize(seatings_)) return absl::OkStatus();
    spsa_.Learn(trial.signs, static_cast<double>(trial.lead) / trial.games);
    if (++rounds_ % std::max(plan_.rounds / 10, 1) == 0 && rounds_ < plan_.rounds) {
      display_.Note(absl::StrCat("After ", rounds_, " rounds: ", spsa_.Text()));
    }
    return absl::OkStatus();
  }

  const TuningPlan& plan_;
  const EngineSettings engine_;
  const std::vector<Seating> seatings_;
  const int most_moves_;
  Spsa spsa_;
  OpeningBook book_;
  Rng rng_;
  Display display_;
  std::deque<Trial> trials_;  // The referee knows an engine by its address, so none is removed.
  std::int64_t started_ = 0;
  int rounds_ = 0;
};

}  // namespace

absl::Status Tune(const TuningPlan& plan) {
  QIYUAN_ASSIGN_OR_RETURN(const std::unique_ptr<Game> start, NewGame(plan.spec));
  QIYUAN_ASSIGN_OR_RETURN(EngineSettings engine, EngineSettings::Parse(plan.engine));
  QIYUAN_ASSIGN_OR_RETURN(auto parameters, ChooseParameters(plan, *start, engine));
  QIYUAN_ASSIGN_OR_RETURN(OpeningBook book, OpeningBook::Load({}, *start, plan.seed));
  return Tuner(plan, *start, std::move(engine), std::move(parameters), std::move(book)).Run();
}

}  // namespace qiyuan::train
