// What a game gives the search by rollouts.

#pragma once

#include <span>
#include <utility>

#include "search/knowledge.h"

namespace qiyuan {

// A learned player for every seat. It plays in a World: a whole position, and what each seat has
// seen of it. Values run from -1 for a plain loss to 1 for a plain win.
template <typename A, typename World = typename A::World>
concept ActsAndJudges = requires(A& agent, const World& world, typename World::MoveList& moves,
                                 std::span<float> logits, Seat seat) {
  // The actor. These two read only what the seat to move knows.
  agent.ListChoices(world, moves);
  agent.RateChoices(world, moves, logits);
  // The critic, which sees everything: the payoff to expect if all seats play as the actor does.
  { agent.Outlook(world, seat) } -> std::same_as<float>;
  // At the end of a game, or where one is cut short.
  { agent.Payoff(world, seat) } -> std::same_as<float>;
};

// Where the stakes change during a game, values are in units of the present ones.
template <typename A>
float StakeOf([[maybe_unused]] const typename A::World& world, [[maybe_unused]] Seat seat) {
  if constexpr (requires { A::Stake(world, seat); }) return A::Stake(world, seat);
  return 1;
}

template <typename K>
concept HasAgent = ActsAndJudges<typename K::Agent> && requires(K& knowledge) {
  { knowledge.agent() } -> std::same_as<typename K::Agent&>;
};

// With secrets: moves are compared by letting the agent play on from sampled worlds. A sample may
// depend on those before it, back to PrepareWorlds.
template <typename K>
concept RollsOut = HasAgent<K> &&
    requires(K& knowledge, const Known<PositionOf<K>>& view, bool wants_alpha_beta, Rng& rng) {
  { std::as_const(knowledge).RollsOutFrom(view, wants_alpha_beta) } -> std::same_as<bool>;
  knowledge.PrepareWorlds(view);
  { knowledge.SampleWorld(rng) } -> std::same_as<typename K::Agent::World>;
};

}  // namespace qiyuan
