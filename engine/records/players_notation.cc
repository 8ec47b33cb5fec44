#include "engine/records/players_notation.h"

#include "engine/records/format.h"

namespace qiyuan::records {

std::string PlayersNotation(const Game& before, const std::string& move) {
  if (move == before.info().records.claim) return move;
  for (const Format& format : Formats()) {
    if (format.players_notation != nullptr && format.games.front() == before.spec().name()) {
      return format.players_notation(before, move);
    }
  }
  return move;
}

}  // namespace qiyuan::records
