#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "search/chances.h"
#include "search/config.h"
#include "search/mcts/rollouts/knowledge.h"
#include "search/mcts/rollouts/race.h"
#include "search/task.h"
#include "search/threads.h"

namespace qiyuan {

// Monte Carlo search whose tree is only the root (Tesauro and Galperin, 1996). Below it every seat
// plays as the actor does, from its own knowledge. A deeper tree would learn the root seat's
// secrets from its samples, and hand them to partners and enemies. A node is one rollout.
template <RollsOut K>
class Rollouts {
 public:
  using Move = MoveOf<K>;
  using Position = PositionOf<K>;

  // The configuration outlives this.
  Rollouts(std::span<std::byte> /*memory*/, const SearchConfig<K>& config) : config_(config) {}

  void CreateWorkers(int threads) {
    while (std::ssize(workers_) < threads) {
      workers_.push_back(std::make_unique<K>(config_.knowledge));
    }
  }

  SearchResult<Move> Search(const Task<Position>& task) {
    CreateWorkers(task.threads);
    Race race = StartRace(task);
    if (moves_.size() == 1 && task.limiter.OnTheClock()) return Summarise(task, race);
    RunOnThreads(task.threads, [&](int thread) {
      constexpr Milliseconds kReportInterval(100);
      Microseconds next_report = kReportInterval;
      Rng rng(task.seed + thread);
      if (thread > 0) workers_[thread]->PrepareWorlds(task.known);
      while (PlayRound(task, *workers_[thread], race, rng)) {
        if (thread > 0 || !task.on_progress || task.limiter.Age() < next_report) continue;
        task.on_progress(Summarise(task, race));
        next_report = task.limiter.Age() + kReportInterval;
      }
    });
    return Summarise(task, race);
  }

 private:
  using Agent = typename K::Agent;
  using World = typename Agent::World;
  using MoveList = typename World::MoveList;
  using Numbers = std::array<float, MoveList::kCapacity>;

  struct Ending {
    float value;
    float stake;
  };
  struct Record {
    double win_rates = 0;
    std::uint64_t rollouts = 0;
  };

  static float WinRateOf(float value) { return std::clamp((1 + value) / 2, 0.0F, 1.0F); }

  Race StartRace(const Task<Position>& task) {
    K& knowledge = *workers_.front();
    knowledge.PrepareWorlds(task.known);
    Rng rng(~task.seed);
    const World world = knowledge.SampleWorld(rng);
    moves_.Clear();
    knowledge.agent().ListChoices(world, moves_);
    moves_.RemoveIf([&](Move move) { return std::ranges::count(task.moves, move) == 0; });
    if (moves_.size() < task.lines) {
      moves_.Clear();
      for (const Move move : task.moves) moves_.Add(move);
    }
    const std::span logits(priors_.data(), moves_.size());
    knowledge.agent().RateChoices(world, moves_, logits);
    Race race(logits, task.lines, config_.tuning.rollouts);
    Softmax(logits);
    first_guess_ = WinRateOf(knowledge.agent().Outlook(world, world.ToMove()));
    records_.assign(moves_.size(), {});
    return race;
  }

  // False once the search is over. A round that is cut short does not count.
  bool PlayRound(const Task<Position>& task, K& knowledge, Race& race, Rng& rng) {
    std::unique_lock lock(mutex_);
    const std::vector<int> running = race.Running();
    lock.unlock();
    const World world = knowledge.SampleWorld(rng);
    const Rng dice(rng.Next());
    Numbers values;
    Numbers win_rates;
    for (std::size_t index = 0; index < running.size(); ++index) {
      if (task.limiter.stopped()) return false;
      const auto [value, stake] = RollOut(knowledge.agent(), world, moves_[running[index]], dice);
      values[index] = value * stake / StakeOf<Agent>(world, world.ToMove());
      win_rates[index] = WinRateOf(value);
      task.limiter.AddNodes(1);
    }
    lock.lock();
    race.AddRound(running, std::span(values).first(running.size()));
    for (std::size_t index = 0; index < running.size(); ++index) {
      records_[running[index]].win_rates += win_rates[index];
      ++records_[running[index]].rollouts;
    }
    if (task.limiter.TargetUsed() >= 1 || (task.limiter.OnTheClock() && race.IsDecided())) {
      task.limiter.Stop();
    }
    return !task.limiter.stopped();
  }

  // The critic is asked only where it was trained: of a seat that has a choice to make.
  Ending RollOut(Agent& agent, World world, Move first, Rng dice) const {
    constexpr int kLongestOvertime = 200;
    const Tuning::Rollouts& tuning = config_.tuning.rollouts;
    const Seat seat = world.ToMove();
    world.Play(first);
    for (int plies = 1; !world.Result().finished && plies < tuning.plies + kLongestOvertime;
         ++plies) {
      MoveList moves;
      agent.ListChoices(world, moves);
      int chosen = 0;
      if (moves.size() > 1) {
        if (plies >= tuning.plies && world.Allied(seat, world.ToMove())) {
          return {agent.Outlook(world, world.ToMove()), StakeOf<Agent>(world, seat)};
        }
        Numbers numbers;
        const std::span chances(numbers.data(), moves.size());
        agent.RateChoices(world, moves, chances);
        Softmax(chances, tuning.temperature);
        chosen = DrawByChances(chances, dice);
      }
      world.Play(moves[chosen]);
    }
    return {agent.Payoff(world, seat), StakeOf<Agent>(world, seat)};
  }

  SearchResult<Move> Summarise(const Task<Position>& task, const Race& race) {
    const std::lock_guard lock(mutex_);
    SearchResult<Move> result = {.lines = {}, .depth = 1, .selective_depth = 1};
    for (const int move : race.Running()) {
      if (std::ssize(result.lines) == task.lines) break;
      const auto [sum, rollouts] = records_[move];
      const auto rate =
          static_cast<float>(rollouts > 0 ? sum / static_cast<double>(rollouts) : first_guess_);
      result.lines.push_back({.moves = {moves_[move]},
                              .score = ScoreOfWinRate(rate, K::kTuning.win_scale),
                              .win_rate = rate,
                              .visits = rollouts,
                              .prior = priors_[move]});
    }
    return result;
  }

  const SearchConfig<K>& config_;
  std::vector<std::unique_ptr<K>> workers_;
  MoveList moves_;
  Numbers priors_ = {};
  float first_guess_ = 0;
  std::mutex mutex_;  // Guards the race and the records.
  std::vector<Record> records_;
};

}  // namespace qiyuan
