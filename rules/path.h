#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "rules/concepts.h"

namespace qiyuan {

// The way to the present position, for the rules that need it. In other games it is nothing.
template <typename P>
class Path {
 public:
  void Reserve(int /*more*/) {}
  void Push(const auto& /*state*/) {}
  void Pop() {}
  Outcome Verdict(const auto& /*state*/, Judge /*judge*/, std::size_t /*from*/ = 0) const {
    return Outcome::Ongoing();
  }
  const char* Ban(const auto& /*state*/, auto /*move*/) const { return nullptr; }
  std::size_t size() const { return 0; }
};

template <HasPathRules P>
class Path<P> {
 public:
  void Reserve(int more) { footprints_.reserve(footprints_.size() + more); }
  void Push(const auto& state) { footprints_.push_back(state.LeaveFootprint()); }
  void Pop() { footprints_.pop_back(); }

  // `state` is the one pushed last. Footprints before `from` are left out.
  Outcome Verdict(const auto& state, Judge judge, std::size_t from = 0) const {
    return state.JudgePath(std::span(footprints_).subspan(from), judge);
  }
  // Why the path forbids the move, or nullptr.
  const char* Ban([[maybe_unused]] const auto& state, [[maybe_unused]] auto move) const {
    if constexpr (HasPathBans<P>) {
      return state.PathBan(footprints_, move);
    } else {
      return nullptr;
    }
  }
  std::size_t size() const { return footprints_.size(); }
  std::span<const typename P::Footprint> footprints() const { return footprints_; }

 private:
  std::vector<typename P::Footprint> footprints_;
};

// The moves that both the board and the path allow.
template <GameState P>
void GenerateAllowedMoves(const P& position, const Path<P>& path, typename P::MoveList& moves) {
  position.GenerateMoves(moves);
  if constexpr (HasPathBans<P>) {
    moves.RemoveIf([&](typename P::Move move) { return path.Ban(position, move) != nullptr; });
  }
}

}  // namespace qiyuan
