#include "engine/protocol/uci_family/lines.h"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::uci_family {
namespace {

// The words on each side of the first `divider`, or all of them and none.
std::pair<Operands, Operands> SplitAt(Operands words, absl::string_view divider) {
  const std::size_t index = absl::c_find(words, divider) - words.begin();
  return {words.first(index), words.subspan(std::min(index + 1, words.size()))};
}

std::string OptionHead(const Dialect& dialect, absl::string_view name) {
  return absl::StrCat(dialect.labels_options ? "option name " : "option ", name, " type ");
}

const char* BoundText(Bound bound) {
  if (bound == Bound::kLower) return " lowerbound";
  return bound == Bound::kUpper ? " upperbound" : "";
}

}  // namespace

absl::Status CheckCarries(const Dialect& dialect, const Game& game) {
  if (game.info().name == dialect.game) return absl::OkStatus();
  return BadInput(dialect.name, " carries only ", dialect.game, ", not ", game.info().name);
}

std::string StartLine(const Dialect& dialect, const Game& game) {
  const std::string start = game.StartText();
  if (start == dialect.start_text) return "position startpos";
  return absl::StrCat("position ", dialect.position_word, " ", start);
}

absl::StatusOr<std::unique_ptr<Game>> ReadPosition(const Dialect& dialect, const Game& model,
                                                   Operands words) {
  const auto [start, moves] = SplitAt(words, "moves");
  const bool is_startpos = start.size() == 1 && start[0] == "startpos";
  if (!is_startpos && (start.size() < 2 || start[0] != dialect.position_word)) {
    return BadInput("expected 'startpos' or '", dialect.position_word,
                    " TEXT', then any moves after the word 'moves'");
  }
  std::unique_ptr<Game> game = model.Clone();
  QIYUAN_RETURN_IF_ERROR(
      game->SetPosition(is_startpos ? "startpos" : absl::StrJoin(start.subspan(1), " ")));
  for (const absl::string_view move : moves) {
    if (const absl::Status played = game->PlayAs(game->ToMove(), move); !played.ok()) {
      return BadInput("move ", game->Plies() + 1, ", ", Quoted(move), ": ", played.message());
    }
  }
  return game;
}

std::string OptionLine(const Dialect& dialect, const OptionSpec& option) {
  const std::string head = OptionHead(dialect, option.key);
  switch (option.kind) {
    case OptionSpec::Kind::kFlag:
      return absl::StrCat(head, "check default ", option.initial);
    case OptionSpec::Kind::kInteger: {
      // GUIs keep a spin's value in 32 bits.
      const auto max = std::min<std::int64_t>(option.max, std::numeric_limits<std::int32_t>::max());
      return absl::StrCat(head, "spin default ", option.initial, " min ", option.min, " max ", max);
    }
    case OptionSpec::Kind::kChoice:
      return absl::StrCat(head, "combo default ", option.initial, " var ",
                          absl::StrJoin(option.choices, " var "));
    default:
      return absl::StrCat(head, "string default ",
                          option.initial.empty() ? "<empty>" : option.initial);
  }
}

std::string ButtonLine(const Dialect& dialect, absl::string_view name) {
  return OptionHead(dialect, name) + "button";
}

std::string ReadOptionName(const Dialect& dialect, Operands words) {
  const Operands head = SplitAt(words, "type").first;
  return absl::StrJoin(dialect.labels_options ? SplitAt(head, "name").second : head, " ");
}

std::string SetOptionLine(const Dialect& dialect, const Assignment& assignment) {
  std::string line =
      absl::StrCat(dialect.labels_options ? "setoption name " : "setoption ", assignment.name);
  if (assignment.value.empty()) return line;
  return absl::StrCat(line, dialect.labels_options ? " value " : " ", assignment.value);
}

absl::StatusOr<Assignment> ReadSetOption(Operands words) {
  const bool labelled = !words.empty() && words[0] == "name";
  if (words.size() < (labelled ? 2 : 1)) return BadInput("the option's name is missing");
  const auto [name, value] =
      labelled ? SplitAt(words.subspan(1), "value") : std::pair(words.first(1), words.subspan(1));
  const std::string text = absl::StrJoin(value, " ");
  return Assignment{absl::StrJoin(name, " "), text == "<empty>" ? "" : text};
}

std::string InfoLines(const Dialect& dialect, const SearchReport& report) {
  const std::int64_t time = report.time.count();
  const std::uint64_t speed = report.nodes * 1000 / std::max<std::int64_t>(time, 1);
  std::vector<std::string> texts;
  for (const ReportedLine& line : report.lines) {
    std::string text = absl::StrCat("info depth ", report.depth);
    if (dialect.has_seldepth) absl::StrAppend(&text, " seldepth ", report.selective_depth);
    if (report.lines.size() > 1) absl::StrAppend(&text, " multipv ", texts.size() + 1);
    absl::StrAppend(&text, " score ", dialect.score_text(line.score), BoundText(line.bound),
                    " time ", time, " nodes ", report.nodes, " nps ", speed, " hashfull ",
                    report.hash_permille, " pv ", absl::StrJoin(line.moves, " "));
    texts.push_back(std::move(text));
  }
  return absl::StrJoin(texts, "\n");
}

void ReadInfo(const Dialect& dialect, Operands words, MoveReply& reply) {
  for (const absl::string_view free_text : {"pv", "string", "message"}) {
    words = SplitAt(words, free_text).first;
  }
  const auto after = [&](absl::string_view word) { return SplitAt(words, word).second; };
  const Operands count = after("nodes");
  if (std::uint64_t nodes = 0; !count.empty() && absl::SimpleAtoi(count[0], &nodes)) {
    reply.nodes = nodes;
  }
  const std::optional<Score> score = dialect.read_score(after("score"));
  if (!score || NumberAt(after("multipv"), 0).value_or(1) > 1) return;
  reply.score = score;
  reply.depth = NumberAt(after("depth"), 0).value_or(reply.depth);
}

std::optional<int> NumberAt(Operands words, std::size_t index) {
  int number = 0;
  if (index >= words.size() || !absl::SimpleAtoi(words[index], &number)) return std::nullopt;
  return number;
}

Score ScoreOfCentipawns(int centipawns) {
  return std::clamp(centipawns, -kMaxEvaluation, kMaxEvaluation);
}

Score ScoreOfMate(int plies) {
  const int bounded = std::clamp(plies, -kMaxWinDistance, kMaxWinDistance);
  return bounded > 0 ? WinIn(bounded) : LossIn(-bounded);
}

}  // namespace qiyuan::uci_family
