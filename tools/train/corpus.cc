#include "tools/train/corpus.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>

#include "engine/learner.h"
#include "engine/player.h"
#include "rules/text.h"
#include "search/threads.h"

namespace qiyuan::train {
namespace {

constexpr int kGamesPerValidationGame = 20;

// One thread's share of the work.
class Examiner {
 public:
  Examiner(const Recipe& recipe, std::pmr::memory_resource& arena)
      : recipe_(recipe), allocator_(&arena) {}

  absl::Status Add(const SelfPlayedGame& record) {
    QIYUAN_ASSIGN_OR_RETURN(const std::unique_ptr<Game> game, Replay(record));
    Examples& examples = (record.number + 1) % kGamesPerValidationGame == 0 ? validation : training;
    // TD(λ), back from the end. What follows a random move says nothing of what came before it.
    std::optional<float> later = FinalValue(*game);
    for (int ply = game->Plies() - 1; ply >= 0; --ply) {
      const std::string move = game->MoveAt(ply);
      if (later && !game->Allied(game->ToMove(), game->MoverAt(ply))) later = Reversed(*later);
      game->Undo();
      const std::optional<Score> score = record.scores[ply];
      if (!score) {
        later.reset();
        continue;
      }
      const float seen = ValueOf(*score);
      later = std::lerp(seen, later.value_or(seen), static_cast<float>(recipe_.fitting.hindsight));
      if (!IsDecisive(*score)) Learn(*game, move, *later, examples);
    }
    return absl::OkStatus();
  }

  Examples training;
  Examples validation;

 private:
  absl::StatusOr<std::unique_ptr<Game>> Replay(const SelfPlayedGame& record) {
    std::unique_ptr<Game>& start = starts_[record.spec];
    if (!start) {
      QIYUAN_ASSIGN_OR_RETURN(start, NewGame(record.spec));
      learner_ = start->NewPlayer()->NewLearner();
      if (!learner_ || learner_->recipe().name != recipe_.name) {
        return BadInput(record.spec, " is not a kind of ", recipe_.name);
      }
    }
    std::unique_ptr<Game> game = start->Clone();
    for (const absl::string_view move : Words(record.moves)) {
      if (const absl::Status status = game->Play(move); !status.ok()) {
        return BadInput("game ", record.number, ", move ", Quoted(move), ": ", status.message());
      }
    }
    return game;
  }

  // Values are for the seat to move.
  float ValueOf(Score score) const {
    if (!recipe_.certainty) return WinRate(score, recipe_.scale);
    if (std::abs(score) > *recipe_.certainty)
      score -= score > 0 ? *recipe_.certainty : -*recipe_.certainty;
    return static_cast<float>(score) / recipe_.scale;
  }
  float Reversed(float value) const { return recipe_.certainty ? -value : 1 - value; }
  // The last search of a game that is played for a margin has seen that margin.
  std::optional<float> FinalValue(const Game& game) const {
    const Outcome outcome = game.Result();
    if (!outcome.finished || recipe_.certainty) return std::nullopt;
    return outcome.IsDraw() ? 0.5F : outcome.WonBy(game.ToMove()) ? 1.0F : 0.0F;
  }

  void Learn(const Game& game, const std::string& move, float target, Examples& examples) {
    for (int symmetry = 0; symmetry < recipe_.symmetries; ++symmetry) {
      const Lesson lesson = learner_->Describe(game, move, symmetry);
      if (lesson.value) examples.values.push_back(Pack(*lesson.value, target));
      if (lesson.moves.empty()) continue;
      auto* moves = allocator_.allocate_object<Example>(lesson.moves.size());
      std::ranges::transform(lesson.moves, moves, [&](const auto& one) { return Pack(one, 0); });
      examples.choices.emplace_back(moves, lesson.moves.size());
    }
  }

  Example Pack(const Description& description, float target) {
    const auto& [ours, theirs] = description.inputs;
    auto* terms = allocator_.allocate_object<Term>(description.terms.size());
    auto* inputs = allocator_.allocate_object<std::uint16_t>(ours.size() + theirs.size());
    std::uninitialized_copy(description.terms.begin(), description.terms.end(), terms);
    std::ranges::copy(theirs, std::ranges::copy(ours, inputs).out);
    return {terms,
            inputs,
            static_cast<float>(description.base),
            target,
            static_cast<std::uint16_t>(description.terms.size()),
            {static_cast<std::uint8_t>(ours.size()), static_cast<std::uint8_t>(theirs.size())},
            static_cast<std::uint8_t>(description.bucket)};
  }

  const Recipe& recipe_;
  std::pmr::polymorphic_allocator<> allocator_;
  std::map<std::string, std::unique_ptr<Game>> starts_;
  std::unique_ptr<Learner> learner_;
};

void Append(const Examples& more, Examples& all) {
  all.values.insert(all.values.end(), more.values.begin(), more.values.end());
  all.choices.insert(all.choices.end(), more.choices.begin(), more.choices.end());
}

}  // namespace

absl::Status Corpus::Add(std::span<const SelfPlayedGame> games, const Recipe& recipe, int threads) {
  std::deque<Examiner> examiners;
  for (int thread = 0; thread < threads; ++thread) {
    examiners.emplace_back(recipe, arenas_.emplace_back());
  }
  std::vector<absl::Status> statuses(threads);
  RunOnThreads(threads, [&](int thread) {
    const std::size_t end = games.size() * (thread + 1) / threads;
    for (std::size_t game = games.size() * thread / threads; game < end; ++game) {
      statuses[thread] = examiners[thread].Add(games[game]);
      if (!statuses[thread].ok()) return;
    }
  });
  for (int thread = 0; thread < threads; ++thread) {
    QIYUAN_RETURN_IF_ERROR(statuses[thread]);
    Append(examiners[thread].training, training);
    Append(examiners[thread].validation, validation);
  }
  return absl::OkStatus();
}

}  // namespace qiyuan::train
