#include <algorithm>

#include "absl/strings/str_cat.h"
#include "engine/protocol/uci/uci.h"
#include "engine/protocol/uci_family/entry.h"
#include "engine/protocol/uci_family/lines.h"

namespace qiyuan::uci {
namespace {

// Mates are counted in the winner's moves.
std::string ScoreText(Score score) {
  if (!HasDistance(score)) return absl::StrCat("cp ", score);
  const int moves = (Distance(score) + 1) / 2;
  return absl::StrCat("mate ", score > 0 ? moves : -moves);
}

std::optional<Score> ReadScore(uci_family::Operands words) {
  const std::optional<int> number = uci_family::NumberAt(words, 1);
  if (!number) return std::nullopt;
  if (words[0] == "cp") return uci_family::ScoreOfCentipawns(*number);
  if (words[0] != "mate") return std::nullopt;
  const int moves = std::clamp(*number, -kMaxWinDistance, kMaxWinDistance);
  return uci_family::ScoreOfMate(moves > 0 ? 2 * moves - 1 : 2 * moves);
}

}  // namespace

const uci_family::Dialect kDialect = {
    .name = "uci",
    .game = "xiangqi",
    .position_word = "fen",
    .start_text = kStartFen,
    .go_switches = "",
    .go_numbers = "wtime btime winc binc movestogo mate",
    .no_move = "bestmove (none)",
    .message_prefix = "info string ",
    .labels_options = true,
    .has_seldepth = true,
    .score_text = ScoreText,
    .read_score = ReadScore,
};

void Register(ProtocolTable& table) {
  table.push_back(uci_family::Entry(kDialect, "speak UCI to a xiangqi GUI", NewEngine, NewClient));
}

}  // namespace qiyuan::uci
