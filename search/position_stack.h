#pragma once

#include <cstddef>
#include <vector>

#include "rules/path.h"
#include "search/knowledge.h"

namespace qiyuan {

// The way from the root to the node being searched. It hides whether a game takes moves back or
// copies its state.
template <Knowledge K>
class PositionStack {
 public:
  using State = StateOf<K>;
  using Move = MoveOf<K>;

  void Start(const State& root, const Path<PositionOf<K>>& path, int most_plies) {
    if (states_.empty()) {
      states_.assign(HasUndo<State> ? 1 : most_plies + 1, root);
    } else {
      states_.front() = root;
    }
    state_ = states_.data();
    path_ = path;
    path_.Reserve(most_plies + 1);
    path_start_ = 0;
  }

  State& state() { return *state_; }
  Outcome PathVerdict(Judge judge) const { return path_.Verdict(*state_, judge, path_start_); }
  bool Bans(Move move) const { return path_.Ban(*state_, move) != nullptr; }

  void Play(Move move, const auto&... draw) {
    Descend();
    state_->Play(move, draw...);
    path_.Push(*state_);
  }
  void Undo([[maybe_unused]] Move move) {
    path_.Pop();
    if constexpr (HasUndo<State>) {
      state_->Undo(move);
    } else {
      --state_;
    }
  }

  // Nothing repeats across a null move. Returns what UndoNullMove needs to forget that.
  std::size_t PlayNullMove() {
    const std::size_t earlier_start = path_start_;
    path_start_ = path_.size();
    Descend();
    state_->PassTurn();
    path_.Push(*state_);
    return earlier_start;
  }
  void UndoNullMove(std::size_t earlier_start) {
    path_start_ = earlier_start;
    path_.Pop();
    if constexpr (HasUndo<State>) {
      state_->UndoPassTurn();
    } else {
      --state_;
    }
  }

 private:
  void Descend() {
    if constexpr (!HasUndo<State>) {
      state_[1] = state_[0];
      ++state_;
    }
  }

  std::vector<State> states_;
  State* state_ = nullptr;
  Path<PositionOf<K>> path_;
  std::size_t path_start_ = 0;
};

}  // namespace qiyuan
