#include "engine/records/notes.h"

#include <cmath>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "engine/records/limits.h"
#include "engine/records/text.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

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

void ReadNote(absl::string_view note, RecordBuilder& builder) {
  if (builder.record().moves.empty()) return builder.Comment(note);
  note = absl::StripLeadingAsciiWhitespace(note);
  // A depth may follow the score: +0.35/12.
  const absl::string_view first = FirstWord(note).substr(0, note.find('/'));
  const bool is_score =
      StartsWithAny(first, {"+", "-"}) && first.find_first_of(".M") < first.size();
  if (const auto score = ParseScore(first); is_score && score.ok()) {
    builder.last_move().score = *score;
    DropFirstWord(note);
  }
  absl::string_view seconds = FirstWord(note);
  if (absl::ConsumeSuffix(&seconds, "s") && absl::StrContains(seconds, '.')) {
    if (const auto time = ParseSeconds(seconds); time.ok()) {
      builder.last_move().time = *time;
      DropFirstWord(note);
    }
  }
  builder.Comment(note);
}

absl::Status ForEachMove(const Record& record, const MoveVisitor& visit) {
  QIYUAN_ASSIGN_OR_RETURN(const std::unique_ptr<Game> game, Replay(record, 0));
  for (const RecordedMove& move : record.moves) {
    visit(*game, move);
    QIYUAN_RETURN_IF_ERROR(PlayRecorded(*game, move.seat, move.text));
  }
  return absl::OkStatus();
}

}  // namespace qiyuan::records
