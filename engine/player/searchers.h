#pragma once

#include <cstddef>
#include <optional>
#include <variant>

#include "absl/status/statusor.h"
#include "engine/player/player.h"
#include "engine/settings/options.h"
#include "rules/common/status.h"
#include "search/alpha_beta/alpha_beta.h"
#include "search/mcts/mcts.h"
#include "search/mcts/network/root.h"
#include "search/mcts/network/simulations.h"
#include "search/mcts/rollouts/rollouts.h"
#include "search/memory.h"
#include "search/proof/root_proof.h"

namespace qiyuan {

template <Knowledge K>
struct AnySearcherOf {
  using Type = std::variant<std::monostate, AlphaBeta<K>, Mcts<K>>;
};
template <Knowledge K>
requires HasNetwork<K>
struct AnySearcherOf<K> {
  using Type = std::variant<std::monostate, AlphaBeta<K>, Mcts<K>, NetworkMcts<K>>;
};
template <Knowledge K>
requires RollsOut<K>
struct AnySearcherOf<K> {
  using Type = std::variant<std::monostate, AlphaBeta<K>, Mcts<K>, Rollouts<K>>;
};

// A game's searchers, and the one block of memory, of the size of `hash`, that they share out.
template <Knowledge K>
class Searchers {
 public:
  using Move = MoveOf<K>;
  using Position = PositionOf<K>;

  // Makes `wanted` ready, keeping what it knows if it was in use with this much memory.
  absl::Status Use(Searcher wanted, const EngineOptions& options,
                   [[maybe_unused]] const Known<Position>* root) {
    QIYUAN_RETURN_IF_ERROR(Reserve(options.hash_megabytes));
    if constexpr (HasNetwork<K>) {
      if (wanted == Searcher::kNetworkMcts) {
        Switch<NetworkMcts<K>>().CreateWorkers(options.threads, *root);
        return absl::OkStatus();
      }
    }
    if constexpr (RollsOut<K>) {
      if (wanted == Searcher::kRollouts) {
        Switch<Rollouts<K>>().CreateWorkers(options.threads);
        return absl::OkStatus();
      }
    }
    if (wanted == Searcher::kAlphaBeta) {
      Switch<AlphaBeta<K>>().CreateWorkers(options.threads);
    } else {
      Switch<Mcts<K>>().CreateWorkers(options.threads);
    }
    return absl::OkStatus();
  }

  const SearchConfig<K>& config() const { return config_; }
  K& knowledge() { return config_.knowledge; }
  void SetConfig(SearchConfig<K> config) {
    Clear();
    config_ = std::move(config);
  }

  void Warm() { memory_.Warm(); }
  void Clear() {
    current_ = std::monostate();
    prover_.reset();
    memory_.Zero();
  }

  // With the searcher of the last Use.
  SearchResult<Move> Search(const Task<Position>& task) {
    if constexpr (HasNetwork<K>) {
      if (auto* mcts = std::get_if<NetworkMcts<K>>(&current_)) return mcts->Search(task);
    }
    if constexpr (RollsOut<K>) {
      if (auto* rollouts = std::get_if<Rollouts<K>>(&current_)) return rollouts->Search(task);
    }
    memory_.MarkWritten();
    if constexpr (HasEndgameTables<K>) PrepareTables(task.known, task.limiter);
    if (auto* mcts = std::get_if<Mcts<K>>(&current_)) return mcts->Search(task);
    return std::get<AlphaBeta<K>>(current_).Search(task);
  }

  // The same, but it first spends a little on proving a result, in games that know how.
  SearchResult<Move> SearchOrProve(const Task<Position>& task) {
    if constexpr (kProofShare > 0) memory_.MarkWritten();
    const SearchFunction<Position> search = [this](const auto& part) { return Search(part); };
    if constexpr (HasExactSolver<K>) {
      return SearchOrSolveExactly<K>(task, knowledge(), ProofMemory(), search);
    } else if constexpr (HasThreatSearch<K>) {
      if (!prover_) prover_.emplace(ProofMemory(), knowledge());
      return SearchOrProveByThreats<K>(task, *prover_, search);
    } else {
      return search(task);
    }
  }

  // With all of the memory.
  absl::StatusOr<Proof<Move>> Solve(const Position& position, const Path<Position>& path,
                                    const SolveLimits& limits, const EngineOptions& options,
                                    SearchLimiter& limiter) {
    QIYUAN_RETURN_IF_ERROR(Reserve(options.hash_megabytes));
    // With no searcher left, the next Use wipes what the solver leaves behind.
    Clear();
    memory_.MarkWritten();
    if constexpr (SolvesLifeAndDeath<K>) {
      if (limits.life_and_death)
        return K::SolveLifeAndDeath(position,
                                    {limits.target, memory_.bytes(), options.threads, limiter});
    }
    if constexpr (HasExactSolver<K>) {
      const auto exact =
          knowledge().SolveExactly(position, memory_.bytes(), options.threads,
                                   [&](std::uint64_t nodes) { return limiter.AddNodes(nodes); });
      if (!exact) return Proof<Move>{};
      const Verdict verdict = exact->margin == 0  ? Verdict::kDrawn
                              : exact->margin > 0 ? Verdict::kWon
                                                  : Verdict::kLost;
      return Proof<Move>{verdict, exact->line, exact->margin};
    } else {
      SearchConfig<K> config = config_;
      if constexpr (HasEndgameTables<K>) {
        PrepareTables(position, limiter);
        config.knowledge = knowledge().ForProofs(position, path);
      }
      Solver<K> solver(memory_.bytes(), config, position, path, limiter, options.threads);
      Proof<Move> proof = limits.threats_only ? solver.SolveByThreats() : solver.Solve();
      if (limits.shortest && (proof.verdict == Verdict::kWon || proof.verdict == Verdict::kLost)) {
        solver.Shorten(limits.threats_only, proof);
      }
      return proof;
    }
  }

 private:
  // The part of the memory, in 16ths, that proofs have during ordinary play.
  static constexpr int kProofShare = HasExactSolver<K> ? 8 : HasThreatSearch<K> ? 1 : 0;

  absl::Status Reserve(int megabytes) {
    const std::size_t size = static_cast<std::size_t>(megabytes) << 20;
    if (memory_.bytes().size() == size) return absl::OkStatus();
    memory_.Release();
    Clear();
    if (memory_.Allocate(size)) return absl::OkStatus();
    return absl::ResourceExhaustedError(absl::StrCat("cannot allocate ", megabytes, " MB"));
  }

  // It counts no nodes, so that a search limited by nodes is the same whenever the work was done.
  void PrepareTables(const Position& root, const SearchLimiter& whole) {
    constexpr double kTablesShare = 0.5;
    SearchLimiter limiter(whole.control(), kUnlimitedNodes, kTablesShare);
    knowledge().PrepareTables(root,
                              [&](std::uint64_t /*positions*/) { return limiter.AddNodes(0); });
  }

  std::span<std::byte> ProofMemory() const {
    return memory_.bytes().last(memory_.bytes().size() / 16 * kProofShare);
  }

  template <typename S>
  S& Switch() {
    if (auto* searcher = std::get_if<S>(&current_)) return *searcher;
    Clear();
    return current_.template emplace<S>(
        memory_.bytes().first(memory_.bytes().size() - ProofMemory().size()), config_);
  }

  SearchConfig<K> config_;
  SearchMemory memory_;
  typename AnySearcherOf<K>::Type current_;
  std::optional<ProverTeam<K>> prover_;
};

}  // namespace qiyuan
