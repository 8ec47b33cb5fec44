#include "engine/records/players_notation.h"

#include "engine/records/formats/japanese.h"
#include "engine/records/formats/xiangqi_moves.h"

namespace qiyuan::records {

std::string CustomaryText(const Game& before, const std::string& move) {
  if (before.spec().name() == "shogi" && move != "win") return Ki2MoveText(before, move);
  if (before.spec().name() == "xiangqi") return ChineseMoveText(before, move);
  return move;
}

}  // namespace qiyuan::records
