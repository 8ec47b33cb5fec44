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

RecordedMove ParseNote(absl::string_view note) {
  RecordedMove move;
  // A depth may follow the score: +0.35/12.
  const absl::string_view first = FirstWord(note).substr(0, note.find('/'));
  if (StartsWithAny(first, {"+", "-"}) && first.find_first_of(".M") < first.size()) {
    if (const auto score = ParseScore(first); score.ok()) {
      move.score = *score;
      DropFirstWord(note);
    }
  }
  absl::string_view seconds = FirstWord(note);
  if (absl::ConsumeSuffix(&seconds, "s") && absl::StrContains(seconds, '.')) {
    if (const auto time = ParseSeconds(seconds); time.ok()) {
      move.time = *time;
      DropFirstWord(note);
    }
  }
  move.comment = std::string(note);
  return move;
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
  if (!move.score && !move.time) return move.comment;
  const RecordedMove said = ParseNote(move.comment);
  std::vector<std::string> parts;
  if (move.score && move.score != said.score) parts.push_back(ScoreText(*move.score));
  if (move.time && move.time != said.time) parts.push_back(SecondsText(*move.time) + "s");
  if (!move.comment.empty()) parts.push_back(move.comment);
  return absl::StrJoin(parts, " ");
}

void ReadNote(absl::string_view note, RecordBuilder& builder) {
  if (note.empty()) return;
  RecordedMove& move = builder.last_move();
  if (move.text.empty()) return builder.Comment(note);
  const RecordedMove said = ParseNote(note);
  if (said.score) move.score = said.score;
  if (said.time) move.time = said.time;
  const absl::string_view comment = NoteOn(said) == note ? said.comment : note;
  if (!comment.empty()) builder.Comment(comment);
}

void ForEachNode(const Game& start, const Line& line, const NodeVisitor& visit) {
  const std::unique_ptr<Game> game = start.Clone();
  for (const RecordedMove& node : line) {
    if (!node.position.empty() && !game->SetPosition(node.position).ok()) return;
    visit(*game, node);
    if (node.IsLegalMove() && !PlayRecorded(*game, node.seat, node.text).ok()) return;
  }
}

}  // namespace qiyuan::records
