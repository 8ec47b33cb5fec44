#include "tools/train/corpus.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <memory>

#include "absl/container/flat_hash_map.h"
#include "rules/common/status.h"
#include "tools/train/common_patterns.h"

namespace qiyuan::train {
namespace {

using PatternTerms = absl::flat_hash_map<PatternKey, int>;

// One thread's share of the work.
class Examiner {
 public:
  Examiner(const TrainingSettings& settings, const PatternTerms& patterns,
           std::pmr::memory_resource& arena)
      : settings_(settings), patterns_(patterns), allocator_(&arena) {}

  void Add(const SelfPlayedGame& record, Game& game, Learner& learner) {
    Examples& examples = IsForValidation(record) ? validation : training;
    // TD(λ), back from the end. What follows a random move says nothing of what came before it.
    std::optional<float> later = FinalValue(game);
    for (int ply = game.Plies() - 1; ply >= 0; --ply) {
      const std::string move = game.MoveAt(ply);
      if (later && !game.Allied(game.ToMove(), game.MoverAt(ply))) later = Reversed(*later);
      game.Undo();
      const std::optional<Score> score = record.scores[ply];
      if (!score) {
        later.reset();
        continue;
      }
      const float seen = ValueOf(*score);
      later =
          std::lerp(seen, later.value_or(seen), static_cast<float>(settings_.fitting.td_lambda));
      if (!IsDecisive(*score)) Learn(game, move, *later, learner, examples);
    }
  }

  Examples training;
  Examples validation;

 private:
  // Values are for the seat to move.
  float ValueOf(Score score) const {
    if (!settings_.certainty) return WinRate(score, settings_.scale);
    if (std::abs(score) > *settings_.certainty)
      score -= score > 0 ? *settings_.certainty : -*settings_.certainty;
    return static_cast<float>(score) / settings_.scale;
  }
  float Reversed(float value) const { return settings_.certainty ? -value : 1 - value; }
  // The last search of a game that is played for a margin has seen that margin.
  std::optional<float> FinalValue(const Game& game) const {
    const Outcome outcome = game.Result();
    if (!outcome.finished || settings_.certainty) return std::nullopt;
    return outcome.IsDraw() ? 0.5F : outcome.WonBy(game.ToMove()) ? 1.0F : 0.0F;
  }

  void Learn(const Game& game, const std::string& move, float target, Learner& learner,
             Examples& examples) {
    for (int symmetry = 0; symmetry < settings_.symmetries; ++symmetry) {
      const TrainingSample sample = learner.Describe(game, move, symmetry);
      if (sample.value) examples.values.push_back(Pack(*sample.value, target));
      if (sample.moves.size() < 2) continue;
      auto* moves = allocator_.allocate_object<Example>(sample.moves.size());
      std::ranges::transform(sample.moves, moves, [&](const auto& one) { return Pack(one, 0); });
      examples.choices.emplace_back(moves, sample.moves.size());
    }
  }

  Example Pack(const FeatureVector& description, float target) {
    const auto& [ours, theirs] = description.inputs;
    terms_ = description.terms;
    for (const PatternKey key : description.patterns) {
      if (const auto found = patterns_.find(key); found != patterns_.end()) {
        terms_.emplace_back(found->second, 1);
      }
    }
    auto* terms = allocator_.allocate_object<Term>(terms_.size());
    auto* inputs = allocator_.allocate_object<std::uint16_t>(ours.size() + theirs.size());
    std::uninitialized_copy(terms_.begin(), terms_.end(), terms);
    std::ranges::copy(theirs, std::ranges::copy(ours, inputs).out);
    return {terms,
            inputs,
            static_cast<float>(description.base),
            target,
            static_cast<std::uint16_t>(terms_.size()),
            {static_cast<std::uint8_t>(ours.size()), static_cast<std::uint8_t>(theirs.size())},
            static_cast<std::uint8_t>(description.bucket)};
  }

  const TrainingSettings& settings_;
  const PatternTerms& patterns_;
  std::pmr::polymorphic_allocator<> allocator_;
  std::vector<Term> terms_;
};

void Append(const Examples& more, Examples& all) {
  all.values.insert(all.values.end(), more.values.begin(), more.values.end());
  all.choices.insert(all.choices.end(), more.choices.begin(), more.choices.end());
}

}  // namespace

absl::Status Corpus::Fill(std::span<const SelfPlayedGame> games, const ReplayJob& job,
                          const std::vector<PatternKey>& known) {
  // Packing an example drops the patterns that get no weight, so those take a pass of their own.
  QIYUAN_ASSIGN_OR_RETURN(const std::vector<PatternKey> common, CommonPatterns(games, job));
  std::ranges::set_union(known, common, std::back_inserter(patterns));
  if (std::ssize(patterns) > job.training.shape.patterns) patterns = known;
  PatternTerms pattern_terms;
  for (int term = job.training.shape.terms; const PatternKey key : patterns) {
    pattern_terms[key] = term++;
  }
  std::deque<Examiner> examiners;
  for (int thread = 0; thread < job.threads; ++thread) {
    examiners.emplace_back(job.training, pattern_terms, arenas_.emplace_back());
  }
  const auto examine = [&](int thread, const SelfPlayedGame& record, Game& game, Learner& learner) {
    examiners[thread].Add(record, game, learner);
  };
  QIYUAN_RETURN_IF_ERROR(ReplayGames(games, WhichGames::kAll, job, examine));
  for (const Examiner& examiner : examiners) {
    Append(examiner.training, training);
    Append(examiner.validation, validation);
  }
  return absl::OkStatus();
}

}  // namespace qiyuan::train
