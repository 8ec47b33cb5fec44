#include "engine/protocol/uci_family/go_command.h"

#include <algorithm>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::uci_family {
namespace {

constexpr char kCommonSwitches[] = "ponder infinite searchmoves";
constexpr char kCommonNumbers[] = "depth nodes movetime perft";

// Beyond any real limit, and small enough to be counted in microseconds even if it means seconds.
constexpr std::int64_t kLargestNumber = 1'000'000'000'000;

bool IsListed(absl::string_view word, absl::string_view common, absl::string_view own) {
  return absl::c_linear_search(Words(common), word) || absl::c_linear_search(Words(own), word);
}

}  // namespace

absl::StatusOr<GoCommand> GoCommand::Parse(const Dialect& dialect, Operands words) {
  GoCommand command;
  bool reading_moves = false;
  for (std::size_t index = 0; index < words.size(); ++index) {
    const std::string word(words[index]);
    if (IsListed(word, kCommonSwitches, dialect.go_switches)) {
      command.values_[word] = 1;
      reading_moves = word == "searchmoves";
    } else if (IsListed(word, kCommonNumbers, dialect.go_numbers)) {
      if (++index == words.size()) return BadInput(word, " needs a number");
      QIYUAN_RETURN_IF_ERROR(command.SetNumber(word, words[index]));
      reading_moves = false;
    } else if (reading_moves) {
      command.search_moves_.push_back(word);
    } else {
      const std::string known = absl::StrJoin(
          {dialect.go_numbers, +kCommonNumbers, +kCommonSwitches, dialect.go_switches}, " ");
      return BadInput("unknown word ", Quoted(word), "; choose from ",
                      absl::StrJoin(Words(known), ", "));
    }
  }
  return command;
}

absl::Status GoCommand::SetNumber(const std::string& word, absl::string_view text) {
  if (text == "infinite") {
    values_["infinite"] = 1;
    values_[word] = kLargestNumber;
    return absl::OkStatus();
  }
  // A GUI that lets a clock overrun sends a negative time.
  const bool is_clock = absl::EndsWith(word, "time") && word != "movetime";
  QIYUAN_ASSIGN_OR_RETURN(const std::int64_t value,
                          ParseInt64(text, word, is_clock ? -kLargestNumber : 0, kLargestNumber));
  values_[word] = std::max<std::int64_t>(value, 0);
  return absl::OkStatus();
}

}  // namespace qiyuan::uci_family
