#pragma once

#include <cstddef>
#include <variant>

#include "absl/status/status.h"
#include "rules/text.h"
#include "search/alpha_beta/alpha_beta.h"
#include "search/mcts/mcts.h"
#include "search/memory.h"

namespace qiyuan {

// A game's searchers and the one block of memory that they take turns to own.
template <Knowledge K>
class Searchers {
 public:
  // Makes `wanted` ready, keeping what it knows if it was in use with this much memory.
  absl::Status Use(Searcher wanted, int megabytes, int threads) {
    const std::size_t size = static_cast<std::size_t>(megabytes) << 20;
    if (memory_.bytes().size() != size) {
      current_ = std::monostate();
      if (!memory_.Allocate(size)) {
        return absl::ResourceExhaustedError(absl::StrCat("cannot allocate ", megabytes, " MB"));
      }
    }
    if (wanted == Searcher::kAlphaBeta) {
      Switch<AlphaBeta<K>>().HireWorkers(threads);
    } else {
      Switch<Mcts<K>>().HireWorkers(threads);
    }
    return absl::OkStatus();
  }

  void Warm() { memory_.Warm(); }
  void Forget() {
    current_ = std::monostate();
    memory_.Zero();
  }

  // With the searcher of the last Use.
  Findings<MoveOf<K>> Search(const Task<PositionOf<K>>& task) {
    memory_.MarkWritten();
    if (auto* mcts = std::get_if<Mcts<K>>(&current_)) return mcts->Search(task);
    return std::get<AlphaBeta<K>>(current_).Search(task);
  }

 private:
  template <typename S>
  S& Switch() {
    if (auto* searcher = std::get_if<S>(&current_)) return *searcher;
    Forget();
    return current_.template emplace<S>(memory_.bytes());
  }

  SearchMemory memory_;
  std::variant<std::monostate, AlphaBeta<K>, Mcts<K>> current_;
};

}  // namespace qiyuan
