#pragma once

#include <cstddef>
#include <optional>
#include <variant>

#include "absl/status/statusor.h"
#include "engine/options.h"
#include "rules/text.h"
#include "search/alpha_beta/alpha_beta.h"
#include "search/mcts/mcts.h"
#include "search/memory.h"
#include "search/proof/root_proof.h"

namespace qiyuan {

// A game's searchers, and the one block of memory, of the size of `hash`, that they share out.
template <Knowledge K>
class Searchers {
 public:
  using Move = MoveOf<K>;
  using Position = PositionOf<K>;

  // Makes `wanted` ready, keeping what it knows if it was in use with this much memory.
  absl::Status Use(Searcher wanted, const EngineOptions& options) {
    QIYUAN_RETURN_IF_ERROR(Reserve(options.hash_megabytes));
    if (wanted == Searcher::kAlphaBeta) {
      Switch<AlphaBeta<K>>().HireWorkers(options.threads);
    } else {
      Switch<Mcts<K>>().HireWorkers(options.threads);
    }
    return absl::OkStatus();
  }

  const Equipment<K>& equipment() const { return equipment_; }
  K& knowledge() { return equipment_.knowledge; }
  void Equip(Equipment<K> equipment) {
    Forget();
    equipment_ = std::move(equipment);
  }

  void Warm() { memory_.Warm(); }
  void Forget() {
    current_ = std::monostate();
    prover_.reset();
    memory_.Zero();
  }

  // With the searcher of the last Use.
  Findings<Move> Search(const Task<Position>& task) {
    memory_.MarkWritten();
    if constexpr (HasEndgameTables<K>) Study(task.known, task.governor);
    if (auto* mcts = std::get_if<Mcts<K>>(&current_)) return mcts->Search(task);
    return std::get<AlphaBeta<K>>(current_).Search(task);
  }

  // The same, but it first spends a little on proving a result, in games that know how.
  Findings<Move> SearchOrProve(const Task<Position>& task) {
    memory_.MarkWritten();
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
                                    bool threats_only, const EngineOptions& options,
                                    Governor& governor) {
    QIYUAN_RETURN_IF_ERROR(Reserve(options.hash_megabytes));
    // With no searcher left, the next Use wipes what the solver leaves behind.
    Forget();
    memory_.MarkWritten();
    if constexpr (HasExactSolver<K>) {
      const auto exact =
          knowledge().SolveExactly(position, memory_.bytes(), options.threads,
                                   [&](std::uint64_t nodes) { return governor.Charge(nodes); });
      if (!exact) return Proof<Move>{};
      const Verdict verdict = exact->margin == 0  ? Verdict::kDrawn
                              : exact->margin > 0 ? Verdict::kWon
                                                  : Verdict::kLost;
      return Proof<Move>{verdict, exact->line, exact->margin};
    } else {
      Equipment<K> equipment = equipment_;
      if constexpr (HasEndgameTables<K>) {
        Study(position, governor);
        equipment.knowledge = knowledge().ForProofs(position, path);
      }
      Solver<K> solver(memory_.bytes(), equipment, position, path, governor);
      return threats_only ? solver.SolveByThreats() : solver.Solve();
    }
  }

 private:
  // The part of the memory, in 16ths, that proofs have during ordinary play.
  static constexpr int kProofShare = HasExactSolver<K> ? 8 : HasThreatSearch<K> ? 1 : 0;

  absl::Status Reserve(int megabytes) {
    const std::size_t size = static_cast<std::size_t>(megabytes) << 20;
    if (memory_.bytes().size() == size) return absl::OkStatus();
    memory_.Release();
    Forget();
    if (memory_.Allocate(size)) return absl::OkStatus();
    return absl::ResourceExhaustedError(absl::StrCat("cannot allocate ", megabytes, " MB"));
  }

  // It counts no nodes, so that a search limited by nodes is the same whenever the work was done.
  void Study(const Position& root, const Governor& whole) {
    constexpr double kStudyShare = 0.5;
    Governor governor(whole.control(), kUnlimitedNodes, kStudyShare);
    knowledge().Study(root, [&](std::uint64_t /*positions*/) { return governor.Charge(0); });
  }

  std::span<std::byte> ProofMemory() const {
    return memory_.bytes().last(memory_.bytes().size() / 16 * kProofShare);
  }

  template <typename S>
  S& Switch() {
    if (auto* searcher = std::get_if<S>(&current_)) return *searcher;
    Forget();
    return current_.template emplace<S>(
        memory_.bytes().first(memory_.bytes().size() - ProofMemory().size()), equipment_);
  }

  Equipment<K> equipment_;
  SearchMemory memory_;
  std::variant<std::monostate, AlphaBeta<K>, Mcts<K>> current_;
  std::optional<Prover<K>> prover_;
};

}  // namespace qiyuan
