#include "absl/strings/str_split.h"
#include "engine/player/learner.h"
#include "engine/player/player.h"
#include "rules/common/status.h"
#include "tools/cli/command.h"
#include "tools/cli/flags.h"
#include "tools/train/trainer.h"

namespace qiyuan::commands::train {
namespace {

using qiyuan::train::TrainingPlan;

// What takes the place of a game's own training settings.
struct Overrides {
  std::vector<Flag> Flags() {
    return {
        Flag::Number("nodes", "for each move of self-play", nodes, 1, 1'000'000'000),
        Flag::Number("strays", "the share of those moves that are picked at random among the best",
                     strays, 0.0, 1),
        Flag::Number("epochs", "passes over the games", epochs, 1, 10'000),
        Flag::Number("hindsight", "TD(lambda): the share of a target that comes from later moves",
                     td_lambda, 0.0, 1),
        Flag::Number("spread", "how large a table's weights are expected to be", spread, 0.01, 1e6),
        Flag::Number("width", "a network's hidden units, a multiple of 32", width,
                     Weights::kWidthStep, Weights::kWidest)};
  }

  absl::Status ApplyTo(TrainingSettings& training) const {
    if (width && training.shape.inputs == 0) return BadInput(training.name, " has no network");
    if (width.value_or(0) % Weights::kWidthStep != 0)
      return BadInput("--width must be a multiple of ", Weights::kWidthStep);
    training.self_play.nodes = nodes.value_or(training.self_play.nodes);
    training.self_play.stray_rate = strays.value_or(training.self_play.stray_rate);
    training.fitting.epochs = epochs.value_or(training.fitting.epochs);
    training.fitting.td_lambda = td_lambda.value_or(training.fitting.td_lambda);
    training.fitting.spread = spread.value_or(training.fitting.spread);
    training.shape.width = width.value_or(training.shape.width);
    return absl::OkStatus();
  }

  std::optional<int> nodes, epochs, width;
  std::optional<double> strays, td_lambda, spread;
};

absl::Status ReadGames(const std::vector<std::string>& specs, TrainingPlan& plan) {
  for (const std::string& spec : specs) {
    QIYUAN_ASSIGN_OR_RETURN(const std::unique_ptr<Game> game, NewGame(spec));
    const std::unique_ptr<Learner> learner = game->NewPlayer()->NewLearner();
    if (!learner) return BadInput(game->info().name, " has no learned evaluation");
    if (!plan.specs.empty() && learner->training().name != plan.training.name) {
      return BadInput(spec, " and ", specs.front(), " do not share their weights");
    }
    if (game->Seats() != 2 && learner->LearnsValues()) {
      return BadInput("training takes games of two seats, unlike ", spec);
    }
    if (!plan.records.empty() && learner->LearnsValues()) {
      return BadInput("records have no scores, which training ", game->info().name, " needs");
    }
    plan.training = learner->training();
    plan.specs.push_back(game->spec().Text());
  }
  return absl::OkStatus();
}

absl::Status Run(const Arguments& arguments) {
  TrainingPlan plan = {.threads = Processors()};
  Overrides overrides;
  std::string records;
  std::string shard = "0/1";
  Usage usage = {
      "train GAME...",
      "Learn an evaluation from self-play. Each generation plays games, fits a candidate and "
      "keeps it if it wins a match. The same command resumes. Several specs of one game share "
      "the games and the weights.",
      {Flag::Text("dir", "DIR", "where the run is kept (default: in the user's cache)",
                  plan.folder),
       Flag::Number("generations", "go on until so many are over", plan.generations, 1, 999),
       Flag::Number("games", "self-play games in each", plan.games, 0, 100'000'000),
       Flag::Text("records", "PATH,...",
                  "in Go, take the games from these files and folders instead", records),
       Flag::Text("weights", "FILE", "start from this file, or from 'none' (default: the built-in)",
                  plan.first_weights),
       Flag::Number("window", "fit to the games of so many generations", plan.window, 1, 999),
       Flag::Number("test-games", "of the match, for each spec", plan.test_games, 0, 1'000'000),
       Flag::Number("test-nodes", "for each of its moves", plan.test_nodes, 1, 1'000'000'000),
       Flag::Number("threads", "to play and fit with", plan.threads, 1, 1024),
       Flag::Seed("of the games and the fit", plan.seed),
       Flag::Text("shard", "K/N", "only play this share of the next generation's games", shard),
       Flag::Json(plan.json)},
      1,
      64};
  usage.Add(overrides.Flags());
  return RunWithFlags(usage, arguments, [&](const Arguments& specs) -> absl::Status {
    plan.records = absl::StrSplit(records, ',', absl::SkipEmpty());
    QIYUAN_RETURN_IF_ERROR(ReadGames(specs, plan));
    QIYUAN_RETURN_IF_ERROR(overrides.ApplyTo(plan.training));
    QIYUAN_ASSIGN_OR_RETURN(plan.shard, Shard::Parse(shard));
    if (plan.shard.count > 1 && !plan.records.empty()) {
      return BadInput("--shard shares out self-play, and --records needs none");
    }
    return qiyuan::train::Train(plan);
  });
}

}  // namespace

void Register(CommandTable& table) {
  table.push_back({"train", "learn an evaluation from self-play", Run});
}

}  // namespace qiyuan::commands::train
