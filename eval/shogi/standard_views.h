#pragma once

#include <cstdint>

#include "eval/learn/piece_views.h"
#include "eval/shogi/inputs.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {

// Feeds a network with the inputs of an nn.bin, for one thread.
class StandardViews {
 public:
  explicit StandardViews(const Network& network);

  // For the side to move, before it is divided by FV_SCALE.
  std::int32_t Output(const Position& position);

 private:
  PieceViews<Viewpoint> views_;
};

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
