#pragma once

#include <map>
#include <optional>
#include <vector>

#include "engine/player/player.h"
#include "tools/review/review.h"
#include "tools/serve/table.h"

namespace qiyuan::serve {

struct Verdict {
  review::Grade grade = review::Grade::kSound;
  double loss = 0;                    // In win rate.
  ReportedLine better;                // From the position before the move.
  std::optional<double> points = {};  // The loss in them, with a network.
};

// Goes through a game's main line, one search at a time, and judges the moves that the viewer may
// know about. In an open game for two, a move is valued by the search of the position after it, and
// otherwise by a second search that is held to it.
class GameReview {
 public:
  GameReview(const Table& table, NodeId first);

  bool IsDone() const { return place_ >= path_.size(); }
  // What to search next.
  NodeId node() const { return path_[std::min(place_, path_.size() - 1)]; }
  std::vector<std::string> OnlyMoves() const;

  // `found` is the best line of that search, or null if it valued nothing.
  void Take(const ReportedLine* found, std::map<NodeId, Verdict>& verdicts);

 private:
  bool IsDuel() const { return table_.game().Seats() == 2 && !table_.game().HasSecrets(); }
  // Null at the end.
  const records::RecordedMove* NextMove() const;
  void SkipToWork();

  const Table& table_;
  std::vector<NodeId> path_;
  std::size_t place_;
  Seat mover_ = 0;
  std::optional<ReportedLine> best_;  // Where another move was played, which is yet to be valued.
};

}  // namespace qiyuan::serve
