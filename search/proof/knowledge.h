// What a game may know about proving results. Without any of it, the proof search tries all moves.

#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "rules/path.h"
#include "search/knowledge.h"

namespace qiyuan {

// Wins by an unbroken run of threats. Levels from 0 to kThreatLevels - 1 allow ever slower ones.
// Attacks are legal moves, whether or not the attacker is in danger. GenerateDefences returns false
// if nothing is threatened. A legal move that it leaves out must be certain to lose; if it leaves
// out all, all are tried.
template <typename K>
concept HasThreatSearch = requires(K& knowledge, StateOf<K>& state, int level,
                                   MoveListOf<K>& moves) {
  { K::kThreatLevels } -> std::convertible_to<int>;
  knowledge.GenerateAttacks(state, level, moves);
  { knowledge.GenerateDefences(state, level, moves) } -> std::same_as<bool>;
};

// IsMateProblem: the position is set as a problem, in which only threats count. EndsProblem: the
// defender has only moves that a problem's answer leaves out as futile.
template <typename K>
concept KnowsMateProblems = requires(const PositionOf<K>& position, const StateOf<K>& state) {
  { K::IsMateProblem(position) } -> std::same_as<bool>;
  { K::EndsProblem(state) } -> std::same_as<bool>;
};

// For df-pn+: a guess at the proof number of a state that has not been searched, where 2 is the
// least that is usual.
template <typename K>
concept EstimatesProofs = requires(K& knowledge, const StateOf<K>& state, bool attacking) {
  { knowledge.EstimateProof(state, attacking) } -> std::same_as<int>;
};

// The same for its refutation.
template <typename K>
concept EstimatesRefutations = requires(K& knowledge, const StateOf<K>& state, bool attacking) {
  { knowledge.EstimateRefutation(state, attacking) } -> std::same_as<int>;
};

// Moves with one group other than 0 nearly always fare alike, as interpositions do.
// Each is put off until the one listed before it has failed.
template <typename K>
concept DelaysMoves = requires(const StateOf<K>& state, MoveOf<K> move) {
  { K::DelayGroup(state, move) } -> std::same_as<int>;
};

// Pieces in hand, or the like, packed into a word.
using Resources = std::uint32_t;

// Of two states with one BoardKey, the one in which the attacker's resources cover the other's is
// at least as good for the attacker. The key and the resources together identify a state.
//
// A proof is kept for the least resources that it needs, and a refutation for the most that it
// allows (Seo's proof pieces). Most and Least join and meet two amounts, and Before takes one back
// over a move. Withheld is what the attacker holds that would give the defender a further move.
// Harmless is the most that would give the attacker none. ProbeNeeds is what the win that Probe
// sees for the mover needs.
template <typename K>
concept HasDominance = requires(const StateOf<K>& state, Seat attacker, MoveOf<K> move,
                                Resources resources) {
  { K::Dominance::BoardKey(state) } -> std::same_as<HashKey>;
  { K::Dominance::BoardKeyAfter(state, move) } -> std::same_as<HashKey>;
  { K::Dominance::Held(state, attacker) } -> std::same_as<Resources>;
  { K::Dominance::Covers(resources, resources) } -> std::same_as<bool>;
  { K::Dominance::Most(resources, resources) } -> std::same_as<Resources>;
  { K::Dominance::Least(resources, resources) } -> std::same_as<Resources>;
  { K::Dominance::Before(state, move, attacker, resources) } -> std::same_as<Resources>;
  { K::Dominance::Withheld(state) } -> std::same_as<Resources>;
  { K::Dominance::Harmless(state) } -> std::same_as<Resources>;
  { K::Dominance::ProbeNeeds(state) } -> std::same_as<Resources>;
};

// Neither an ending nor what Probe sees depends on the resources, of which there are never more
// than these.
template <typename K>
concept EndsIgnoreResources = requires {
  { K::Dominance::kAllResources } -> std::convertible_to<Resources>;
};

template <typename K>
struct DominanceOf {
  static HashKey BoardKey(const auto& state) { return state.Key(); }
  static HashKey BoardKeyAfter(const auto& state, auto move) { return state.KeyAfter(move); }
  static Resources Held(const auto&...) { return 0; }
  static bool Covers(const auto&...) { return true; }
  static Resources Most(const auto&...) { return 0; }
  static Resources Least(const auto&...) { return 0; }
  static Resources Before(const auto&...) { return 0; }
  static Resources Withheld(const auto&...) { return 0; }
  static Resources Harmless(const auto&...) { return 0; }
  static Resources ProbeNeeds(const auto&...) { return 0; }
};
template <HasDominance K>
struct DominanceOf<K> : K::Dominance {};

template <typename Move>
struct ExactResult {
  int margin = 0;          // In the game's points, for the seat to move.
  std::vector<Move> line;  // To the end of the game.
};

// Told the nodes searched since this thread's last call; true means stop. Thread-safe.
using Poll = std::function<bool(std::uint64_t nodes)>;

// Endings whose exact margin the game can work out itself. SolvingNodes is a guess at the work.
// `memory` is zeroes at first, and is then left as the solver left it until the next new game.
// SolveExactly returns nothing if it is stopped.
template <typename K>
concept HasExactSolver = requires(K& knowledge, const PositionOf<K>& position,
                                  std::span<std::byte> memory, int threads, const Poll& poll) {
  { K::kScorePerPoint } -> std::convertible_to<Score>;
  { K::kSolverNodesPerSecond } -> std::convertible_to<double>;
  { K::SolvingNodes(position) } -> std::convertible_to<double>;
  {
    knowledge.SolveExactly(position, memory, threads, poll)
    } -> std::same_as<std::optional<ExactResult<MoveOf<K>>>>;
};

// Endings that are worked out beforehand, and read by Probe.
//
// PrepareTables comes before each search and builds what that root needs. If `poll` stops it, the
// next call goes on from there. ForProofs gives knowledge whose Probe also tells draws, and tells
// no win that a repetition of the path's positions might spoil. BuildTables gives a file for
// LoadTables, in which no bytes means no file.
template <typename K>
concept HasEndgameTables = requires(K& knowledge, const PositionOf<K>& root,
                                    const Path<PositionOf<K>>& path, const Poll& poll,
                                    absl::string_view bytes, int pieces) {
  knowledge.PrepareTables(root, poll);
  { knowledge.ForProofs(root, path) } -> std::same_as<K>;
  { K::BuildTables(root, pieces, poll) } -> std::same_as<absl::StatusOr<std::string>>;
  { knowledge.LoadTables(bytes) } -> std::same_as<absl::Status>;
};

}  // namespace qiyuan
