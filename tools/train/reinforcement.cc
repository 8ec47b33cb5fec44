#include "tools/train/reinforcement.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "engine/io/files.h"
#include "engine/player/load_config.h"
#include "rules/common/status.h"
#include "search/threads.h"
#include "tools/process/system.h"
#include "tools/train/fit/agent_fitter.h"

namespace qiyuan::train {
namespace {

constexpr int kProgressLines = 10;

// Full steps find the way, and the small ones at the end take the noise out.
float ShareOfPace(double done) {
  constexpr double kFallingPart = 0.5;
  return static_cast<float>(std::min(1.0, (1 - done) / kFallingPart));
}

std::string TallyText(const Experience::Tally& tally) {
  const auto games = static_cast<double>(tally.games);
  const auto decisions = static_cast<double>(std::max<std::int64_t>(tally.decisions, 1));
  return absl::StrFormat("%.0f decisions a game, %.0f%% drawn, entropy %.3f, critic's error %.4f",
                         decisions / games, 100 * static_cast<double>(tally.draws) / games,
                         tally.entropy / decisions, std::sqrt(tally.squared_error / decisions));
}

// The shapes of the best weights, or else the game's own, with what the flags change.
absl::StatusOr<TrainingSettings> WithShapes(const TrainingPlan& plan, const Weights& best) {
  if (plan.additions.is_alone) return BadInput("an agent's networks are never alone");
  TrainingSettings training = plan.training;
  for (const auto& [part, network] : {std::pair(&training.practice.actor, &best.actor),
                                      std::pair(&training.practice.critic, &best.critic)}) {
    part->network = plan.Enlarged(network->shape.width > 0 ? network->shape : part->network);
    QIYUAN_RETURN_IF_ERROR(NetworkWeights::Check(part->network, part->shape));
  }
  return training;
}

// Each thread plays games of its own, so that a run repeats.
class Tables {
 public:
  static absl::StatusOr<Tables> Create(const TrainingPlan& plan, std::uint64_t seed) {
    Tables tables(plan, seed);
    for (const std::string& spec : plan.specs) {
      QIYUAN_ASSIGN_OR_RETURN(tables.starts_.emplace_back(), NewGame(spec));
    }
    for (int thread = 0; thread < plan.threads; ++thread) {
      tables.learners_.push_back(tables.starts_.front()->NewPlayer()->NewLearner());
      tables.next_games_.push_back(thread);
    }
    return tables;
  }

  std::span<const Experience> PlayBatch(const std::shared_ptr<const Weights>& weights) {
    RunOnThreads(plan_.threads, [&](int thread) {
      Experience& experience = batch_[thread];
      experience.Clear();
      learners_[thread]->UseWeights(weights);
      for (std::int64_t& number = next_games_[thread];
           number < plan_.games &&
           experience.tally.decisions * plan_.threads < plan_.training.practice.batch;
           number += plan_.threads) {
        Rng rng(Mix(seed_) + number);
        const GameSpec& spec = starts_[number % std::ssize(starts_)]->spec();
        learners_[thread]->Practise(spec, plan_.training, rng, experience);
      }
    });
    return batch_;
  }

 private:
  Tables(const TrainingPlan& plan, std::uint64_t seed)
      : plan_(plan), seed_(seed), batch_(plan.threads) {}

  const TrainingPlan& plan_;
  std::uint64_t seed_;
  std::vector<std::unique_ptr<Game>> starts_;
  std::vector<std::unique_ptr<Learner>> learners_;
  std::vector<std::int64_t> next_games_;
  std::vector<Experience> batch_;
};

}  // namespace

absl::Status ReinforceCandidate(Run& run) {
  const TrainingPlan& plan = run.plan();
  QIYUAN_ASSIGN_OR_RETURN(const auto best, LoadWeights(run.BestWeights(), plan.training));
  QIYUAN_ASSIGN_OR_RETURN(const TrainingSettings training, WithShapes(plan, *best));
  QIYUAN_ASSIGN_OR_RETURN(Tables tables, Tables::Create(plan, run.Seed()));
  AgentFitter fitter(training, *best, run.Seed(), plan.threads);
  const auto pace = static_cast<float>(training.fitting.pace.value_or(training.practice.pace));
  run.Note(absl::StrCat("learning from ", plan.games, " games as they are played"));

  Experience::Tally total;
  Experience::Tally recent;
  for (int lines = 1; total.games < plan.games;) {
    if (Interrupted()) return absl::CancelledError("interrupted; this generation is lost");
    const float share = ShareOfPace(static_cast<double>(total.games) / plan.games);
    const auto batch = tables.PlayBatch(std::make_shared<const Weights>(fitter.Result()));
    fitter.Learn(batch, pace * share);
    for (const Experience& experience : batch) {
      total += experience.tally;
      recent += experience.tally;
    }
    const auto text = [&] { return absl::StrCat("game ", total.games, ": ", TallyText(recent)); };
    run.ShowNowAndThen(text);
    if (total.games * kProgressLines < std::int64_t{plan.games} * lines) continue;
    run.display().Note(text());
    recent = {};
    ++lines;
  }
  run.display().Show("");
  Weights weights = fitter.Result();
  weights.origin =
      absl::StrCat(run.Origin(), ", ", total.decisions, " decisions of ", total.games, " games");
  return io::WriteAtomically(run.Candidate(), weights.Serialize(training));
}

}  // namespace qiyuan::train
