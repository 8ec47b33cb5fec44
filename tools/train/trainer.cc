#include "tools/train/trainer.h"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "absl/strings/str_format.h"
#include "engine/io/files.h"
#include "rules/common/status.h"
#include "tools/cli/json_output.h"
#include "tools/match/match_flags.h"
#include "tools/match/tally.h"
#include "tools/train/fitting.h"
#include "tools/train/gathering.h"
#include "tools/train/reinforcement.h"

namespace qiyuan::train {
namespace {

absl::StatusOr<Generation> TestCandidate(Run& run) {
  const TrainingPlan& plan = run.plan();
  Results total;
  for (std::size_t index = 0; index < plan.specs.size() && plan.test_games > 0; ++index) {
    const std::string file =
        run.folder().Path(absl::StrCat("test-", run.Number(), ".", index, ".jsonl"));
    const auto number = [](auto value) { return absl::StrCat(value); };
    QIYUAN_ASSIGN_OR_RETURN(
        MatchPlan match,
        ParseMatchFlags({plan.specs[index],
                         "-engine",
                         "name=candidate",
                         "option.weights=" + run.Candidate(),
                         "-engine",
                         "name=best",
                         "option.weights=" + run.BestWeights(),
                         "-each",
                         "option.hash=" + number(2 * plan.training.self_play.hash_megabytes),
                         plan.training.self_play.by_alpha_beta && !plan.reinforces
                             ? "option.player=alphabeta"
                             : "option.player=auto",
                         "nodes=" + number(plan.test_nodes),
                         "-rounds",
                         number((plan.test_games + 1) / 2),
                         "-maxmoves",
                         number(plan.training.self_play.most_plies / 2),
                         "-srand",
                         number(run.Seed()),
                         "-concurrency",
                         number(plan.threads),
                         "-out",
                         file,
                         "-quiet",
                         "-ratinginterval",
                         "0"}));
    match.on_end = [&](const Tally& tally) {
      const Results& results = tally.engines().front().results;
      total.wins += results.wins;
      total.draws += results.draws;
      total.losses += results.losses;
    };
    QIYUAN_RETURN_IF_ERROR(PlayMatch(std::move(match)));
  }
  return Generation{run.Number(), total.wins > total.losses, static_cast<int>(total.Games()),
                    total.Score().value_or(0)};
}

void ReportRun(Run& run) {
  const std::vector<Generation>& done = run.folder().generations();
  const bool has_winner = std::ranges::any_of(done, &Generation::kept);
  const std::string best = run.folder().Path("best.qyw");
  if (has_winner) run.display().Result(absl::StrCat("The best weights are in ", best));
  if (!run.plan().json) return;
  Json generations = Json::array();
  for (const Generation& generation : done) generations.push_back(generation.ToJson());
  PrintJson({{"generations", generations}, {"weights", has_winner ? Json(best) : Json()}});
}

}  // namespace

absl::Status Train(const TrainingPlan& plan) {
  CatchSignals();
  QIYUAN_ASSIGN_OR_RETURN(Folder folder,
                          Folder::Open(plan.folder, plan.training.name, plan.shard.has_value()));
  Run run(plan, std::move(folder));
  // Before hours of games, not after them.
  if (!plan.reinforces) QIYUAN_RETURN_IF_ERROR(CandidateShape(run).status());
  run.display().Note(absl::StrCat("Training in ", run.folder().Path("")));
  if (run.Number() > plan.generations) {
    run.display().Note(
        absl::StrCat("Generation ", run.Number() - 1,
                     " is over. For another, raise --generations or choose a new --dir"));
  }
  while (run.Number() <= plan.generations) {
    if (!plan.reinforces) QIYUAN_RETURN_IF_ERROR(GatherGames(run));
    if (plan.shard) break;
    if (!std::filesystem::exists(io::PathOf(run.Candidate()))) {
      QIYUAN_RETURN_IF_ERROR(plan.reinforces ? ReinforceCandidate(run) : FitCandidate(run));
    }
    QIYUAN_ASSIGN_OR_RETURN(const Generation generation, TestCandidate(run));
    QIYUAN_RETURN_IF_ERROR(run.folder().Finish(generation));
    const std::string test = generation.games == 0
                                 ? "was not tested"
                                 : absl::StrFormat("scored %.1f%% in %d games",
                                                   100 * generation.score, generation.games);
    run.display().Result(absl::StrFormat("Generation %d %s: %s", generation.number, test,
                                         generation.kept ? "kept" : "not kept"));
  }
  ReportRun(run);
  return absl::OkStatus();
}

}  // namespace qiyuan::train
