// Our own record, which holds any game. docs/records.md describes it.

#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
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
constexpr char kVersion[] = "1";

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

absl::Status ReadOwnField(absl::string_view key, absl::string_view value, RecordBuilder& builder) {
  Record& record = builder.record();
  const int seats = builder.game().Seats();
  if (key == "start") {
    if (!record.moves.empty()) return BadInput("the start must come before the moves");
    return builder.game().SetPosition(io::Narrowed(value));
  }
  if (key == "result") return ReadOutcome(io::Narrowed(value), seats, record.result);
  if (absl::ConsumePrefix(&key, "seat ")) {
    QIYUAN_ASSIGN_OR_RETURN(const Seat seat, ParseInt(key, "a seat", 0, seats - 1));
    builder.Name(seat, value);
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

// "12. 7g7f seat=0 score=+0.35 time=1.250"
absl::Status ReadOwnMove(absl::string_view line, RecordBuilder& builder) {
  const std::vector<absl::string_view> words = Words(line);
  if (words.size() < 2 || words[0] != absl::StrCat(builder.record().moves.size() + 1, ".")) {
    return builder.Refuse(line, "expected its number, a full stop, a space and the move");
  }
  RecordedMove move{builder.game().ToMove()};
  for (std::size_t i = 2; i < words.size(); ++i) {
    absl::string_view word = words[i];
    if (absl::ConsumePrefix(&word, "seat=")) {
      QIYUAN_ASSIGN_OR_RETURN(move.seat, ParseInt(word, "a seat", 0, kMaxSeats - 1));
    } else if (absl::ConsumePrefix(&word, "score=")) {
      QIYUAN_ASSIGN_OR_RETURN(move.score, ParseScore(word));
    } else if (absl::ConsumePrefix(&word, "time=")) {
      QIYUAN_ASSIGN_OR_RETURN(move.time, ParseSeconds(word));
    } else {
      return builder.Refuse(words[1], absl::StrCat("unknown note ", Quoted(word)));
    }
  }
  QIYUAN_RETURN_IF_ERROR(builder.Play(move.seat, words[1], words[1]));
  builder.last_move().score = move.score;
  builder.last_move().time = move.time;
  return absl::OkStatus();
}

absl::Status ReadOwnLine(absl::string_view raw, absl::string_view line, RecordBuilder& builder) {
  if (absl::ConsumePrefix(&line, kSignature)) {
    if (absl::StripAsciiWhitespace(line) == kVersion) return absl::OkStatus();
    return BadInput("only version ", kVersion, " of the record can be read, not ",
                    Quoted(absl::StripAsciiWhitespace(line)));
  }
  if (absl::ConsumePrefix(&raw, "#")) {
    builder.Comment(raw);
    return absl::OkStatus();
  }
  const std::pair<absl::string_view, absl::string_view> field =
      absl::StrSplit(absl::StrContains(raw, ':') ? raw : line, absl::MaxSplits(':', 1));
  const std::string key = absl::AsciiStrToLower(io::Narrowed(field.first));
  if (!builder.started()) {
    if (key != "game") return BadInput("expected a line such as 'game: go', not ", Quoted(line));
    QIYUAN_ASSIGN_OR_RETURN(std::unique_ptr<Game> game, NewGame(io::Narrowed(field.second)));
    builder.Adopt(std::move(game));
    return absl::OkStatus();
  }
  if (absl::ascii_isdigit(line.front())) return ReadOwnMove(line, builder);
  return ReadOwnField(key, absl::StripAsciiWhitespace(field.second), builder);
}

absl::Status ReadOwn(absl::string_view game_text, RecordBuilder& builder) {
  QIYUAN_RETURN_IF_ERROR(
      builder.ReadLines(game_text, [&](absl::string_view raw, absl::string_view line) {
        return ReadOwnLine(raw, line, builder);
      }));
  return builder.started() ? absl::OkStatus() : BadInput("the record names no game");
}

std::string OwnResultLines(const Result& result) {
  const Outcome outcome{result.finished, static_cast<std::uint8_t>(result.winners)};
  std::string text = LineIfAny("result: ", OutcomeText(outcome));
  if (!result.finished) return text;
  return absl::StrCat(text, LineIfAny("ending: ", EndingNames()[static_cast<int>(result.ending)]),
                      LineIfAny("reason: ", result.reason),
                      LineIfAny("margin: ", result.margin ? absl::StrCat(*result.margin) : ""));
}

absl::StatusOr<std::string> WriteOwn(const Record& record) {
  std::string text = absl::StrCat(
      kSignature, " ", kVersion, "\ngame: ", record.spec, "\n", LineIfAny("start: ", record.start),
      LineIfAny("event: ", record.event), LineIfAny("date: ", record.date));
  for (Seat seat = 0; seat < std::ssize(record.names); ++seat) {
    text += LineIfAny(absl::StrCat("seat ", seat, ": "), record.names[seat]);
  }
  absl::StrAppend(&text, OwnResultLines(record.result), PrefixedLines("# ", record.comment));
  int number = 0;
  for (const RecordedMove& move : record.moves) {
    absl::StrAppend(&text, ++number, ". ", move.text, " seat=", move.seat);
    if (move.score) absl::StrAppend(&text, " score=", ScoreText(*move.score));
    if (move.time) absl::StrAppend(&text, " time=", SecondsText(*move.time));
    absl::StrAppend(&text, "\n", PrefixedLines("# ", move.comment));
  }
  return text;
}

}  // namespace

std::vector<Format> QiyuanFormats() {
  return {{.name = "qiyuan",
           .extension = "qyr",
           .games = {},
           .recognises = IsSignature,
           .cut = [](Source& source) { return CutLines(source, OwnLineRole); },
           .read = ReadOwn,
           .write = WriteOwn,
           .separator = "\n"}};
}

}  // namespace qiyuan::records
