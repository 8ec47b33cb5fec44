#pragma once

#include <array>
#include <span>
#include <utility>
#include <vector>

#include "engine/player/episode.h"
#include "search/chances.h"
#include "search/mcts/rollouts/knowledge.h"

namespace qiyuan {

// The agent plays every seat of one game without search, drawing its moves by their chances.
template <ActsAndJudges A>
void PlayPracticeGame(A& agent, typename A::World world, const TrainingSettings& training, Rng& rng,
                      Experience& experience) {
  // Of the positions, those that are asked about. Neighbours would give much the same.
  constexpr int kOneQuestionIn = 8;
  const auto ask = [&] {
    if constexpr (AsksQuestions<A>) {
      Question question = agent.QuestionOn(world, rng);
      if (question.size() > 1) experience.questions.push_back(std::move(question));
    }
  };
  const auto judge = [&](Seat seat) {
    return Episode::Judgement{seat, agent.Outlook(world, seat), StakeOf<A>(world, seat)};
  };
  Episode episode(training.practice, experience);
  const int seats = world.Seats();
  for (int left = training.self_play.most_plies * seats; left > 0 && !world.Result().finished;
       --left) {
    typename A::World::MoveList moves;
    agent.ListChoices(world, moves);
    int chosen = 0;
    if (moves.size() > 1) {
      if (training.practice.judges_onlookers && seats > 2) {
        episode.AddOnlooker(agent.shown(),
                            judge((world.ToMove() + 1 + rng.Below(seats - 1)) % seats));
      }
      episode.AddOutlook(agent.shown(), judge(world.ToMove()));
      std::array<float, A::World::MoveList::kCapacity> numbers;
      const std::span chances(numbers.data(), moves.size());
      agent.RateChoices(world, moves, chances);
      Softmax(chances);
      chosen = DrawByChances(chances, rng);
      episode.AddDecision(agent.shown(), chances, chosen, rng);
    }
    if (rng.Below(kOneQuestionIn) == 0) ask();
    world.Play(moves[chosen]);
  }
  ask();
  std::vector<Episode::Judgement> payoffs(seats);
  for (Seat seat = 0; seat < seats; ++seat) {
    payoffs[seat] = {seat, agent.Payoff(world, seat), StakeOf<A>(world, seat)};
  }
  episode.Finish(payoffs);
  experience.tally.draws += !world.Result().finished || world.Result().IsDraw() ? 1 : 0;
}

}  // namespace qiyuan
