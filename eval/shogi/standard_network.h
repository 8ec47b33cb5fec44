#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "eval/shogi/inputs.h"
#include "eval/shogi/standard_file.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {

// Evaluates with an nn.bin. A copy shares the weights. One thread at a time may use each.
//
// Each side has a view, and in HalfKP one for each square of its king, so that a king's move finds
// sums near its own. The two that are in use have seen the same position, and share one comparison
// with the next.
class StandardNetwork {
 public:
  explicit StandardNetwork(StandardFile file);

  // For the side to move, before it is divided by FV_SCALE.
  std::int32_t Output(const Position& position);

 private:
  void UpdateViews(const Position& position);
  void Apply(const InputChanges& changes, Color viewer);
  int ViewOf(Color viewer) const { return 2 * kings_[viewer] + viewer; }
  std::span<std::int16_t> SumsOf(Color viewer);

  std::shared_ptr<const StandardFile> file_;
  std::array<Square, 2> kings_ = {};  // As each sees its own; 0 in K-P.
  Viewpoint seen_;
  std::vector<Viewpoint> seen_by_idle_views_;
  StandardFile::Rows sums_;
};

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
