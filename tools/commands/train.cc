#include <algorithm>
#include <array>

#include "absl/strings/str_split.h"
#include "engine/player/learner.h"
#include "engine/player/player.h"
#include "rules/common/status.h"
#include "tools/cli/command.h"
#include "tools/cli/flags.h"
#include "tools/train/data/game_file.h"
#include "tools/train/folder.h"
#include "tools/train/trainer.h"
#include "tools/train/trial_nodes.h"

namespace qiyuan::commands::train {
namespace {

using qiyuan::train::TrainingPlan;

// What takes the place of a game's own training settings.
struct Overrides {
  std::vector<Flag> Flags() {
    return {
        Flag::Number("nodes", "for each move of self-play", nodes, 1, 1'000'000'000),
        Flag::Number("root-moves",
                     "the moves that its search tries, drawn by their priors; 0 is all", root_moves,
                     0, 1000),
        Flag::Number("strays", "the share of those moves that are picked at random among the best",
                     strays, 0.0, 1),
        Flag::Number("epochs", "passes over the games", epochs, 1, 10'000),
        Flag::Number("hindsight", "TD(lambda): the share of a target that comes from later moves",
                     td_lambda, 0.0, 1),
        Flag::Number("spread", "how far a table's weights are expected to move", spread, 0.01, 1e6),
        Flag::Number("row-spread", "the same, for the first layer of a network", row_spread, 0.001,
                     10),
        Flag::Number("pace", "the size of the fit's steps, where 1 is full", pace, 0.001, 10),
        Flag::Number("entropy", "in reinforcement, what it is worth to keep the moves varied",
                     entropy, 0.0, 1),
        Flag::Number("batch", "in reinforcement, the decisions between two steps", batch, 100,
                     1'000'000)};
  }

  bool AskForSearch() const { return nodes || root_moves || strays || epochs || spread; }

  void ApplyTo(TrainingSettings& training) const {
    training.self_play.nodes = nodes.value_or(training.self_play.nodes);
    training.self_play.root_moves = root_moves.value_or(training.self_play.root_moves);
    training.self_play.stray_rate = strays.value_or(training.self_play.stray_rate);
    training.fitting.epochs = epochs.value_or(training.fitting.epochs);
    training.fitting.td_lambda = td_lambda.value_or(training.fitting.td_lambda);
    training.fitting.row_spread = row_spread.value_or(training.fitting.row_spread);
    training.fitting.spread = spread.value_or(training.fitting.spread);
    training.fitting.pace = pace;
    training.practice.actor_lambda = td_lambda.value_or(training.practice.actor_lambda);
    training.practice.entropy = entropy.value_or(training.practice.entropy);
    training.practice.batch = batch.value_or(training.practice.batch);
  }

  std::optional<int> nodes, root_moves, epochs, batch;
  std::optional<double> strays, td_lambda, spread, row_spread, pace, entropy;
};

std::vector<Flag> NetworkFlags(NetworkShape& network) {
  return {
      Flag::Integer("width", "the network's units for each side, a multiple of 32",
                    NetworkShape::kWidthStep, NetworkShape::kWidest,
                    [&](int width) { network.width = width; }),
      Flag::Value("layers", "N,...", "dense layers after those, such as 16,32",
                  [&](const std::string& text) {
                    QIYUAN_ASSIGN_OR_RETURN(network.layers, ParseLayers(text));
                    return absl::OkStatus();
                  }),
      Flag::Switch("king-buckets", "let the network weigh each piece by where its king stands",
                   network.by_king),
      Flag::Switch("policy", "let the network order the quiet moves", network.has_policy),
      Flag::Switch("alone", "let the network replace the hand-made evaluation", network.is_alone),
      Flag::Switch("by-point", "give each point units of its own; implies --policy",
                   network.by_point)};
}

absl::Status ReadGames(const std::vector<std::string>& specs, TrainingPlan& plan) {
  for (const std::string& spec : specs) {
    QIYUAN_ASSIGN_OR_RETURN(const std::unique_ptr<Game> game, NewGame(spec));
    const std::unique_ptr<Learner> learner = game->NewPlayer()->NewLearner();
    if (!learner) return BadInput(game->info().name, " has no learned evaluation");
    if (!plan.specs.empty() && learner->training().name != plan.training.name) {
      return BadInput(spec, " and ", specs.front(), " do not share their weights");
    }
    plan.reinforces &= learner->training().HasAgent() &&
                       !qiyuan::train::Folder::HoldsGames(plan.folder, learner->training().name);
    if (game->Seats() != 2 && learner->LearnsValues() && !plan.reinforces) {
      return BadInput("fitting to stored games takes two seats, unlike ", spec);
    }
    plan.training = learner->training();
    if (plan.reinforces) plan.test_nodes = qiyuan::train::TrialNodesOf(*game);
    plan.specs.push_back(game->spec().Text());
  }
  return absl::OkStatus();
}

absl::Status Run(const Arguments& arguments) {
  TrainingPlan plan = {.threads = Processors()};
  Overrides overrides;
  std::string records;
  std::string data;
  std::string shard;
  std::optional<int> games;
  std::optional<int> test_nodes;
  Usage usage = {
      "train GAME...",
      "Learn an evaluation from self-play. Each generation plays games, fits a candidate and "
      "keeps it if it wins a match. The same command resumes. Several specs of one game share "
      "the games and the weights.",
      {Flag::Text("dir", "DIR", "where the run is kept (default: in the user's cache)",
                  plan.folder),
       Flag::Number("generations", "go on until so many are over", plan.generations, 1, 999),
       Flag::Number("games",
                    "self-play games in each (default: 5000, or the game's own for reinforcement)",
                    games, 0, qiyuan::train::kMostGames),
       Flag::Text("data", "PATH,...",
                  "fit to these files and folders instead: self-play, PackedSfenValue or records",
                  data),
       Flag::Text("records", "PATH,...", "take each generation's games from these records instead",
                  records),
       Flag::Text("weights", "FILE", "start from this file, or from 'none' (default: the built-in)",
                  plan.first_weights),
       Flag::Number("window", "fit to the games of so many generations", plan.window, 1, 999),
       Flag::Number("test-games", "of the match, for each spec", plan.test_games, 0, 1'000'000),
       Flag::Number("test-nodes", "for each of its moves (default: 10000, or 100 rollouts)",
                    test_nodes, 1, 1'000'000'000),
       Flag::Number("threads", "to play and fit with", plan.threads, 1, 1024),
       Flag::Seed("of the games and the fit", plan.seed),
       Flag::Text("shard", "K/N", "only play this share of the next generation's games", shard),
       Flag::Json(plan.json)},
      1,
      64};
  usage.Add(overrides.Flags());
  usage.Add(NetworkFlags(plan.additions));
  usage.Add(plan.slurm.Flags());
  return RunWithFlags(usage, arguments, [&](const Arguments& specs) -> absl::Status {
    plan.records = absl::StrSplit(records, ',', absl::SkipEmpty());
    plan.data = absl::StrSplit(data, ',', absl::SkipEmpty());
    if (!shard.empty()) {
      QIYUAN_ASSIGN_OR_RETURN(plan.shard, Shard::Parse(shard));
    }
    const std::array sources = {!records.empty(), !data.empty(), !shard.empty(),
                                plan.slurm.shards > 0};
    if (std::ranges::count(sources, true) > 1) {
      return BadInput("give only one of --data, --records, --shard and --slurm");
    }
    plan.reinforces = std::ranges::count(sources, true) == 0 && !overrides.AskForSearch();
    QIYUAN_RETURN_IF_ERROR(ReadGames(specs, plan));
    overrides.ApplyTo(plan.training);
    plan.test_nodes = test_nodes.value_or(plan.test_nodes);
    plan.games = games.value_or(plan.reinforces ? plan.training.practice.games : plan.games);
    return qiyuan::train::Train(plan);
  });
}

}  // namespace

void Register(CommandTable& table) {
  table.push_back({"train", "learn an evaluation from self-play", Run});
}

}  // namespace qiyuan::commands::train
