// Our own record, which holds any game. docs/records.md describes it.

#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/records/format.h"
#include "engine/records/notes.h"
#include "engine/records/text.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::records {
namespace {

constexpr char kSignature[] = "qiyuan-record";
constexpr int kVersion = 2;

// In the order of Ending.
std::vector<std::string> EndingNames() {
  return {"other", "rules", "resignation", "time", "forfeit"};
}

bool IsSignature(absl::string_view line) { return absl::StartsWith(line, kSignature); }

LineRole OwnLineRole(absl::string_view line) {
  if (line.front() == '#') return LineRole::kFiller;
  return IsSignature(line) ? LineRole::kOpener : LineRole::kBody;
}

absl::Status ReadOutcome(absl::string_view text, int seats, Result& result) {
  const std::vector<absl::string_view> words = Words(text);
  QIYUAN_ASSIGN_OR_RETURN(const int kind, ParseChoice(words.empty() ? "" : words[0], "result",
                                                      {"ongoing", "draw", "win"}));
  if ((kind == 2) != (words.size() > 1)) return BadInput("seats follow 'win', and nothing else");
  result.finished = kind > 0;
  for (std::size_t i = 1; i < words.size(); ++i) {
    QIYUAN_ASSIGN_OR_RETURN(const Seat seat, ParseInt(words[i], "a seat", 0, seats - 1));
    result.winners |= 1U << seat;
  }
  return absl::OkStatus();
}

absl::StatusOr<Property> ParseOwnProperty(absl::string_view text) {
  const std::pair<absl::string_view, absl::string_view> parts =
      absl::StrSplit(text, absl::MaxSplits('=', 1));
  Property property;
  if (parts.first.empty() || !absl::CUnescape(parts.first, &property.name) ||
      !absl::CUnescape(parts.second, &property.value) ||
      !io::IsUtf8(property.name + " " + property.value)) {
    return BadInput("expected NAME=VALUE, with \\\\ for a backslash, not ", Quoted(text));
  }
  return property;
}

class OwnReader {
 public:
  explicit OwnReader(RecordBuilder& builder) : builder_(builder) {}

  absl::Status Read(absl::string_view game_text) {
    QIYUAN_RETURN_IF_ERROR(builder_.ReadLines(
        game_text,
        [&](absl::string_view raw, absl::string_view line) { return ReadLine(raw, line); }));
    if (!forks_.empty()) return BadInput("a variation lacks its closing )");
    return builder_.started() ? absl::OkStatus() : BadInput("the record names no game");
  }

 private:
  absl::Status ReadLine(absl::string_view raw, absl::string_view line) {
    if (absl::ConsumePrefix(&line, kSignature)) {
      if (ParseInt(absl::StripAsciiWhitespace(line), "", 1, kVersion).ok()) return absl::OkStatus();
      return BadInput("only versions up to ", kVersion, " of the record can be read, not ",
                      Quoted(absl::StripAsciiWhitespace(line)));
    }
    if (absl::ConsumePrefix(&raw, "#")) {
      builder_.Comment(absl::StripPrefix(raw, " "));
      return absl::OkStatus();
    }
    const std::pair<absl::string_view, absl::string_view> field =
        absl::StrSplit(absl::StrContains(raw, ':') ? raw : line, absl::MaxSplits(':', 1));
    const std::string key = absl::AsciiStrToLower(io::Narrowed(field.first));
    if (!builder_.started()) {
      if (key != "game") return BadInput("expected a line such as 'game: go', not ", Quoted(line));
      QIYUAN_ASSIGN_OR_RETURN(std::unique_ptr<Game> game, NewGame(io::Narrowed(field.second)));
      builder_.Adopt(std::move(game));
      return absl::OkStatus();
    }
    if (line == "(" || line == ")") return ReadBracket(line == "(");
    if (absl::ascii_isdigit(line.front()) || line.front() == '-' || key == "foul")
      return ReadNode(line);
    return ReadField(key, absl::StripAsciiWhitespace(field.second));
  }

  absl::Status ReadBracket(bool opens) {
    if (opens) {
      if (builder_.here() == 0) return BadInput("a variation follows the move that it replaces");
      forks_.emplace_back(builder_.here(), moves_);
      moves_ -= !builder_.last_move().text.empty();
      builder_.JumpTo(builder_.PlaceBefore(builder_.here()));
    } else {
      if (forks_.empty()) return BadInput("a ) closes no variation");
      builder_.JumpTo(forks_.back().first);
      moves_ = forks_.back().second;
      forks_.pop_back();
    }
    return absl::OkStatus();
  }

  // "12. 7g7f seat=0 score=+0.35 time=1.250", "foul: 8c8d seat=1" or "- from=POSITION"
  absl::Status ReadNode(absl::string_view line) {
    const std::pair<absl::string_view, std::string> parts = absl::StrSplit(line, " from=");
    const std::vector<absl::string_view> words = Words(parts.first);
    const bool has_move = words[0] != "-";
    const bool is_foul = words[0] == "foul:";
    if (has_move && (words.size() < 2 || (!is_foul && words[0] != absl::StrCat(moves_ + 1, ".")))) {
      return builder_.Refuse(line, "expected its number, a full stop, a space and the move");
    }
    moves_ += has_move;
    RecordedMove node{.seat = builder_.game().ToMove(),
                      .text = std::string(has_move ? words[1] : ""),
                      .position = parts.second};
    for (std::size_t i = has_move ? 2 : 1; i < words.size(); ++i) {
      absl::string_view word = words[i];
      if (absl::ConsumePrefix(&word, "seat=")) {
        QIYUAN_ASSIGN_OR_RETURN(node.seat,
                                ParseInt(word, "a seat", 0, builder_.game().Seats() - 1));
      } else if (absl::ConsumePrefix(&word, "score=")) {
        QIYUAN_ASSIGN_OR_RETURN(node.score, ParseScore(word));
      } else if (absl::ConsumePrefix(&word, "time=")) {
        QIYUAN_ASSIGN_OR_RETURN(node.time, ParseSeconds(word));
      } else {
        return builder_.Refuse(line, absl::StrCat("unknown note ", Quoted(word)));
      }
    }
    QIYUAN_RETURN_IF_ERROR(builder_.Add(std::move(node), words[has_move]));
    if (is_foul) builder_.ConfirmFoul();
    return absl::OkStatus();
  }

  absl::Status ReadField(absl::string_view key, absl::string_view value) {
    Record& record = builder_.record();
    const int seats = builder_.game().Seats();
    if (key == "start") {
      if (builder_.here() != 0 || !forks_.empty())
        return BadInput("the start must come before the moves");
      return builder_.game().SetPosition(io::Narrowed(value));
    }
    if (key == "result") return ReadOutcome(io::Narrowed(value), seats, record.result);
    if (absl::ConsumePrefix(&key, "seat ")) {
      QIYUAN_ASSIGN_OR_RETURN(const Seat seat, ParseInt(key, "a seat", 0, seats - 1));
      builder_.Name(seat, value);
    } else if (key == "header") {
      QIYUAN_ASSIGN_OR_RETURN(record.headers.emplace_back(), ParseOwnProperty(value));
    } else if (key == "mark") {
      QIYUAN_ASSIGN_OR_RETURN(const Property mark, ParseOwnProperty(value));
      builder_.Mark(mark.name, mark.value);
    } else if (key == "unstated") {
      for (const absl::string_view word : Words(value)) record.unstated.emplace(word);
    } else if (key == "ending") {
      QIYUAN_ASSIGN_OR_RETURN(const int ending, ParseChoice(value, "ending", EndingNames()));
      record.result.ending = static_cast<Ending>(ending);
    } else if (key == "margin") {
      QIYUAN_ASSIGN_OR_RETURN(record.result.margin, ParseNumber(value, "the margin", 0, 1e6));
    } else if (key == "reason") {
      record.result.reason = std::string(value);
    } else if (key == "event") {
      record.event = std::string(value);
    } else if (key == "date") {
      record.date = std::string(value);
    } else {
      return BadInput("unknown field ", Quoted(key));
    }
    return absl::OkStatus();
  }

  RecordBuilder& builder_;
  int moves_ = 0;
  std::vector<std::pair<RecordBuilder::Place, int>> forks_;  // With the moves so far.
};

std::string OwnResultLines(const Result& result) {
  const Outcome outcome{result.finished, static_cast<std::uint8_t>(result.winners)};
  std::string text = LineIfAny("result: ", OutcomeText(outcome));
  if (!result.finished) return text;
  return absl::StrCat(text, LineIfAny("ending: ", EndingNames()[static_cast<int>(result.ending)]),
                      LineIfAny("reason: ", result.reason),
                      LineIfAny("margin: ", result.margin ? absl::StrCat(*result.margin) : ""));
}

std::string OwnPropertyLines(absl::string_view before, const Properties& properties) {
  std::string text;
  for (const auto& [name, value] : properties) {
    std::string escaped = absl::Utf8SafeCEscape(value);
    if (escaped.ends_with(' ')) escaped.replace(escaped.size() - 1, 1, "\\040");
    absl::StrAppend(&text, before,
                    absl::StrReplaceAll(absl::Utf8SafeCEscape(name), {{"=", "\\075"}}), "=",
                    escaped, "\n");
  }
  return text;
}

void AppendOwnLine(const Line& line, int moves, const std::string& indent, std::string& text) {
  for (const RecordedMove& node : line) {
    text += indent;
    if (node.text.empty()) {
      text += '-';
    } else {
      absl::StrAppend(&text, node.is_foul ? "foul:" : absl::StrCat(moves + 1, "."), " ", node.text,
                      " seat=", node.seat);
    }
    if (node.score) absl::StrAppend(&text, " score=", ScoreText(*node.score));
    if (node.time) absl::StrAppend(&text, " time=", SecondsText(*node.time));
    if (!node.position.empty()) absl::StrAppend(&text, " from=", node.position);
    absl::StrAppend(&text, "\n", OwnPropertyLines(indent + "mark: ", node.marks),
                    PrefixedLines(indent + "# ", node.comment));
    for (const Line& variation : node.variations) {
      absl::StrAppend(&text, indent, "(\n");
      AppendOwnLine(variation, moves, indent + "  ", text);
      absl::StrAppend(&text, indent, ")\n");
    }
    moves += !node.text.empty();
  }
}

absl::StatusOr<std::string> WriteOwn(const Record& record) {
  std::string text = absl::StrCat(
      kSignature, " ", kVersion, "\ngame: ", record.spec, "\n", LineIfAny("start: ", record.start),
      LineIfAny("unstated: ", absl::StrJoin(record.unstated, " ")),
      LineIfAny("event: ", record.event), LineIfAny("date: ", record.date));
  for (Seat seat = 0; seat < std::ssize(record.names); ++seat) {
    text += LineIfAny(absl::StrCat("seat ", seat, ": "), record.names[seat]);
  }
  absl::StrAppend(&text, OwnResultLines(record.result),
                  OwnPropertyLines("header: ", record.headers),
                  OwnPropertyLines("mark: ", record.marks), PrefixedLines("# ", record.comment));
  AppendOwnLine(record.moves, 0, "", text);
  return text;
}

}  // namespace

std::vector<Format> QiyuanFormats() {
  return {{.name = "qiyuan",
           .extension = "qyr",
           .games = {},
           .recognises = IsSignature,
           .cut = [](Source& source) { return CutLines(source, OwnLineRole); },
           .read = [](absl::string_view text,
                      RecordBuilder& builder) { return OwnReader(builder).Read(text); },
           .write = WriteOwn,
           .room = {.any_node = true},
           .separator = "\n"}};
}

}  // namespace qiyuan::records
