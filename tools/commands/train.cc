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

Usage TrainUsage() {
  return {"train GAME...",
          "Learn an evaluation from self-play. Each generation plays games, fits a candidate and "
          "keeps it if it wins a match. The same command resumes. Several specs of one game share "
          "the games and the weights.",
          {{"dir", "where the run is kept (default: in the user's cache)", "DIR"},
           {"generations", "go on until so many are over (default: 1)", "N"},
           {"games", "self-play games in each (default: 5000)", "N"},
           {"records", "in Go, take the games from these files and folders instead", "PATH,..."},
           {"nodes", "for each of their moves", "N"},
           {"strays", "the share of them that are picked at random among the best", "0..1"},
           {"weights", "start from this file, or from 'none' (default: the built-in)", "FILE"},
           {"window", "fit to the games of so many generations (default: 4)", "N"},
           {"epochs", "passes over them", "N"},
           {"hindsight", "the share of a target that comes from later moves", "0..1"},
           {"spread", "how large a table's weights are expected to be", "X"},
           {"width", "a network's hidden units, a multiple of 32", "N"},
           {"test-games", "of the match, for each spec (default: 200)", "N"},
           {"test-nodes", "for each of its moves (default: 10000)", "N"},
           {"threads", "(default: all)", "N"},
           {"seed", "(default: 0)", "N"},
           {"shard", "only play this share of the next generation's games", "K/N"},
           {"json", "print one JSON object"}},
          1,
          64};
}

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

absl::Status ReadTraining(const ParsedFlags& flags, TrainingSettings& training) {
  QIYUAN_RETURN_IF_ERROR(flags.Read("nodes", 1, 1'000'000'000, training.self_play.nodes));
  QIYUAN_RETURN_IF_ERROR(flags.Read("strays", 0, 1, training.self_play.stray_rate));
  QIYUAN_RETURN_IF_ERROR(flags.Read("epochs", 1, 10'000, training.fitting.epochs));
  QIYUAN_RETURN_IF_ERROR(flags.Read("hindsight", 0, 1, training.fitting.td_lambda));
  QIYUAN_RETURN_IF_ERROR(flags.Read("spread", 0.01, 1e6, training.fitting.spread));
  if (flags.Has("width") && training.shape.inputs == 0)
    return BadInput(training.name, " has no network");
  QIYUAN_RETURN_IF_ERROR(
      flags.Read("width", Weights::kWidthStep, Weights::kWidest, training.shape.width));
  if (training.shape.width % Weights::kWidthStep == 0) return absl::OkStatus();
  return BadInput("--width must be a multiple of ", Weights::kWidthStep);
}

absl::Status Run(const Arguments& arguments) {
  QIYUAN_ASSIGN_OR_RETURN(const auto flags, ParseFlags(TrainUsage(), arguments));
  if (!flags) return absl::OkStatus();
  TrainingPlan plan = {
      .folder = flags->ValueOr("dir", ""),
      .records = absl::StrSplit(flags->ValueOr("records", ""), ',', absl::SkipEmpty()),
      .first_weights = flags->ValueOr("weights", ""),
      .json = flags->Has("json")};
  QIYUAN_RETURN_IF_ERROR(ReadGames(flags->operands, plan));
  QIYUAN_RETURN_IF_ERROR(ReadTraining(*flags, plan.training));
  QIYUAN_RETURN_IF_ERROR(flags->Read("generations", 1, 999, plan.generations));
  QIYUAN_RETURN_IF_ERROR(flags->Read("games", 0, 100'000'000, plan.games));
  QIYUAN_RETURN_IF_ERROR(flags->Read("window", 1, 999, plan.window));
  QIYUAN_RETURN_IF_ERROR(flags->Read("test-games", 0, 1'000'000, plan.test_games));
  QIYUAN_RETURN_IF_ERROR(flags->Read("test-nodes", 1, 1'000'000'000, plan.test_nodes));
  QIYUAN_ASSIGN_OR_RETURN(plan.threads, flags->Threads());
  QIYUAN_ASSIGN_OR_RETURN(plan.seed, flags->Seed());
  QIYUAN_ASSIGN_OR_RETURN(plan.shard, Shard::Parse(flags->ValueOr("shard", "0/1")));
  if (plan.shard.count > 1 && !plan.records.empty()) {
    return BadInput("--shard shares out self-play, and --records needs none");
  }
  return qiyuan::train::Train(plan);
}

}  // namespace

void Register(CommandTable& table) {
  table.push_back({"train", "learn an evaluation from self-play", Run});
}

}  // namespace qiyuan::commands::train
