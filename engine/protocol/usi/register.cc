#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/protocol/uci_family/entry.h"
#include "engine/protocol/uci_family/lines.h"
#include "engine/protocol/usi/usi.h"

namespace qiyuan::usi {
namespace {

// Mates are counted in plies, or have only a sign.
std::string ScoreText(Score score) {
  if (!IsDecisive(score)) return absl::StrCat("cp ", score);
  if (!HasDistance(score)) return score > 0 ? "mate +" : "mate -";
  return absl::StrCat(score > 0 ? "mate " : "mate -", Distance(score));
}

std::optional<Score> ReadScore(uci_family::Operands words) {
  if (words.size() < 2) return std::nullopt;
  const std::optional<int> number = uci_family::NumberAt(words, 1);
  if (words[0] == "cp" && number) return uci_family::ScoreOfCentipawns(*number);
  if (words[0] != "mate") return std::nullopt;
  if (number) return uci_family::ScoreOfMate(*number);
  return absl::StartsWith(words[1], "-") ? -kPathWin : kPathWin;
}

}  // namespace

const uci_family::Dialect kDialect = {
    .name = "usi",
    .game = "shogi",
    .position_word = "sfen",
    .start_text = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1",
    .go_switches = "",
    .go_numbers = "btime wtime byoyomi binc winc mate",
    .no_move = "bestmove resign",
    .message_prefix = "info string ",
    .labels_options = true,
    .has_seldepth = true,
    .score_text = ScoreText,
    .read_score = ReadScore,
};

void Register(ProtocolTable& table) {
  table.push_back(uci_family::Entry(kDialect, "speak USI to a shogi GUI", NewEngine, NewClient));
}

}  // namespace qiyuan::usi
