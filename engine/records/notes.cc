#include "engine/records/notes.h"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/records/limits.h"
#include "rules/text.h"

namespace qiyuan::records {
namespace {

absl::string_view FirstWord(absl::string_view text) {
  return text.substr(0, text.find_first_of(" \n"));
}

void DropFirstWord(absl::string_view& text) {
  text = absl::StripLeadingAsciiWhitespace(text.substr(FirstWord(text).size()));
}

}  // namespace

std::string ScoreText(Score score) {
  if (HasDistance(score)) return absl::StrCat(score > 0 ? "+M" : "-M", Distance(score));
  return absl::StrFormat("%+.2f", score / 100.0);
}

absl::StatusOr<Score> ParseScore(absl::string_view text) {
  if (StartsWithAny(text, {"+M", "-M"})) {
    QIYUAN_ASSIGN_OR_RETURN(const int plies,
                            ParseInt(text.substr(2), "a mate", 0, kMaxWinDistance));
    return text.front() == '+' ? WinIn(plies) : LossIn(plies);
  }
  QIYUAN_ASSIGN_OR_RETURN(const double units,
                          ParseNumber(text, "a score", -kWin / 100.0, kWin / 100.0));
  return static_cast<Score>(std::lround(100 * units));
}

std::string SecondsText(Milliseconds time) {
  return absl::StrFormat("%.3f", static_cast<double>(time.count()) / 1000);
}

absl::StatusOr<Milliseconds> ParseSeconds(absl::string_view text) {
  QIYUAN_ASSIGN_OR_RETURN(const double seconds, ParseNumber(text, "a time", 0, kMostSeconds));
  return Milliseconds(std::llround(1000 * seconds));
}

std::string NoteOn(const RecordedMove& move) {
  std::vector<std::string> parts;
  if (move.score) parts.push_back(ScoreText(*move.score));
  if (move.time) parts.push_back(SecondsText(*move.time) + "s");
  if (!move.comment.empty()) parts.push_back(move.comment);
  return absl::StrJoin(parts, " ");
}

void ReadNote(absl::string_view note, Scribe& scribe) {
  if (scribe.record().moves.empty()) return scribe.Comment(note);
  note = absl::StripLeadingAsciiWhitespace(note);
  // A depth may follow the score: +0.35/12.
  const absl::string_view first = FirstWord(note).substr(0, note.find('/'));
  const bool is_score =
      StartsWithAny(first, {"+", "-"}) && first.find_first_of(".M") < first.size();
  if (const auto score = ParseScore(first); is_score && score.ok()) {
    scribe.last_move().score = *score;
    DropFirstWord(note);
  }
  absl::string_view seconds = FirstWord(note);
  if (absl::ConsumeSuffix(&seconds, "s") && absl::StrContains(seconds, '.')) {
    if (const auto time = ParseSeconds(seconds); time.ok()) {
      scribe.last_move().time = *time;
      DropFirstWord(note);
    }
  }
  scribe.Comment(note);
}

absl::Status ForEachMove(const Record& record, const MoveVisitor& visit) {
  QIYUAN_ASSIGN_OR_RETURN(const std::unique_ptr<Game> game, Replay(record, 0));
  for (const RecordedMove& move : record.moves) {
    visit(*game, move);
    QIYUAN_RETURN_IF_ERROR(PlayRecorded(*game, move.seat, move.text));
  }
  return absl::OkStatus();
}

std::string OnOneLine(absl::string_view text) {
  return absl::StrReplaceAll(text, {{"\n", " "}, {"\r", " "}});
}

std::string PrefixedLines(absl::string_view prefix, absl::string_view text) {
  std::string lines;
  for (const absl::string_view line :
       absl::StrSplit(text, absl::ByAnyChar("\r\n"), absl::SkipWhitespace())) {
    absl::StrAppend(&lines, prefix, line, "\n");
  }
  return lines;
}

std::string LineIfAny(absl::string_view before, absl::string_view value) {
  return PrefixedLines(before, OnOneLine(value));
}

absl::string_view ConsumeDigits(absl::string_view& text) {
  const absl::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

bool StartsWithAny(absl::string_view text, std::initializer_list<absl::string_view> prefixes) {
  return std::any_of(prefixes.begin(), prefixes.end(),
                     [&](absl::string_view prefix) { return absl::StartsWith(text, prefix); });
}

bool ContainsAny(absl::string_view text, std::initializer_list<absl::string_view> parts) {
  return std::any_of(parts.begin(), parts.end(),
                     [&](absl::string_view part) { return absl::StrContains(text, part); });
}

std::vector<std::string> BoardRows(absl::string_view position) {
  std::vector<std::string> rows;
  for (absl::string_view text : absl::StrSplit(position.substr(0, position.find(' ')), '/')) {
    std::string& row = rows.emplace_back();
    while (!text.empty()) {
      if (const absl::string_view run = ConsumeDigits(text); !run.empty()) {
        row.append(std::stoi(std::string(run)), '.');
      } else {
        row += text.front();
        text.remove_prefix(1);
      }
    }
  }
  return rows;
}

std::vector<std::string> ConsumePoints(absl::string_view& text) {
  std::vector<std::string> points;
  while (!text.empty() && std::ssize(points) <= kMostMoves) {
    const bool spelt_out = absl::StartsWithIgnoreCase(text, "pass");
    if (StartsWithAny(text, {" ", "\t", ","})) {
      text.remove_prefix(1);
    } else if (spelt_out || StartsWithAny(text, {"pa", "PA", "--"})) {
      points.emplace_back("pass");
      text.remove_prefix(spelt_out ? 4 : 2);
    } else {
      absl::string_view rest = text.substr(1);
      const std::size_t digits = ConsumeDigits(rest).size();
      if (!absl::ascii_isalpha(text.front()) || digits < 1 || digits > 2) break;
      points.push_back(absl::AsciiStrToLower(text.substr(0, 1 + digits)));
      text = rest;
    }
  }
  return points;
}

}  // namespace qiyuan::records
