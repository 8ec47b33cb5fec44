#include "engine/protocol/gomocup/text.h"

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::gomocup {

absl::StatusOr<std::vector<int>> ParseNumbers(absl::string_view text, int count,
                                              absl::string_view form) {
  const std::vector<absl::string_view> parts =
      text.find(',') == absl::string_view::npos ? Words(text) : absl::StrSplit(text, ',');
  std::vector<int> numbers(count);
  bool good = std::ssize(parts) == count;
  for (int index = 0; good && index < count; ++index) {
    good = absl::SimpleAtoi(parts[index], &numbers[index]);
  }
  if (!good) return BadInput("expected ", form, ", not ", Quoted(text));
  return numbers;
}

std::string SpotText(Spot spot) { return absl::StrCat(spot.x, ",", spot.y); }

std::string MoveAt(Spot spot, int size) {
  return absl::StrCat(std::string(1, 'a' + spot.x), size - spot.y);
}

std::optional<Spot> SpotOf(absl::string_view move, int size) {
  int row = 0;
  if (move.empty() || !absl::SimpleAtoi(move.substr(1), &row)) return std::nullopt;
  return Spot{move[0] - 'a', size - row};
}

absl::StatusOr<int> RuleNumber(const GameSpec& spec) {
  if (spec.name() == "renju") return kRenjuBit;
  if (spec.name() != "gomoku") return BadInput("Gomocup carries only gomoku and renju");
  const std::string& rule = spec.Value("rule");
  if (rule == "freestyle") return 0;
  if (rule == "standard") return kExactFiveBit;
  if (rule == "caro") return kCaroBit | kExactFiveBit;
  if (rule == "caro6") return kCaroBit;
  return BadInput("Gomocup cannot carry rule=", rule, "; use the protocol gtp");
}

std::string SpecText(int rule, int size, absl::string_view opening) {
  const bool exact = (rule & kExactFiveBit) != 0;
  std::string game = exact ? "gomoku:rule=standard" : "gomoku:rule=freestyle";
  if ((rule & kCaroBit) != 0) game = exact ? "gomoku:rule=caro" : "gomoku:rule=caro6";
  if ((rule & kRenjuBit) != 0) game = "renju:pass=no";
  return absl::StrCat(game, ",size=", size, ",opening=", opening);
}

}  // namespace qiyuan::gomocup
