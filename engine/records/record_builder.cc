#include "engine/records/record_builder.h"

#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "engine/io/encoding.h"
#include "engine/records/limits.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::records {

RecordBuilder::RecordBuilder(std::string hint, std::int64_t first_line)
    : hint_(std::move(hint)), first_line_(first_line), line_(first_line) {
  record_.names.resize(kMaxSeats);
}

absl::Status RecordBuilder::Start(const std::string& name, const Settings& settings) {
  Settings all = settings;
  if (HintedGame() == name && hint_ != name) {
    for (const absl::string_view setting : absl::StrSplit(hint_.substr(name.size() + 1), ',')) {
      const std::pair<std::string, std::string> hinted = absl::StrSplit(setting, '=');
      all.insert(hinted);
    }
  }
  const std::string options = absl::StrJoin(all, ",", absl::PairFormatter("="));
  QIYUAN_ASSIGN_OR_RETURN(game_, NewGame(absl::StrCat(name, all.empty() ? "" : ":", options)));
  return absl::OkStatus();
}

absl::Status RecordBuilder::Play(Seat seat, absl::string_view move, absl::string_view written) {
  if (game_->Plies() == kMostMoves) return BadInput("the game has over ", kMostMoves, " moves");
  const absl::Status status = PlayRecorded(*game_, seat, move);
  if (!status.ok()) return Refuse(written, status.message());
  record_.moves.push_back({seat, game_->MoveAt(game_->Plies() - 1)});
  return absl::OkStatus();
}

absl::Status RecordBuilder::Refuse(absl::string_view written, absl::string_view cause) const {
  return BadInput("move ", record_.moves.size() + 1, " ", Quoted(written), ": ", cause);
}

void RecordBuilder::Comment(absl::string_view text) {
  text = absl::StripAsciiWhitespace(text);
  if (text.empty()) return;
  std::string& comment = record_.moves.empty() ? record_.comment : last_move().comment;
  absl::StrAppend(&comment, comment.empty() ? "" : "\n", text);
}

void RecordBuilder::Name(Seat seat, absl::string_view name) {
  record_.names[seat] = std::string(absl::StripAsciiWhitespace(name));
}

absl::Status RecordBuilder::ReadLines(absl::string_view text, const LineReader& read) {
  std::int64_t offset = -1;
  for (const absl::string_view raw : absl::StrSplit(text, '\n')) {
    ++offset;
    const std::string line = io::Narrowed(raw);
    if (line.empty()) continue;
    MoveToLine(offset);
    QIYUAN_RETURN_IF_ERROR(read(absl::StripAsciiWhitespace(raw), line));
  }
  return absl::OkStatus();
}

Record RecordBuilder::Finish() && {
  Record played = RecordOf(*game_);
  record_.spec = std::move(played.spec);
  record_.start = std::move(played.start);
  record_.names.resize(game_->Seats());
  const bool board_decides = played.result.finished && !game_->info().records.ends_by_agreement;
  const Result& told = record_.result;
  const bool agrees = told.winners == played.result.winners && told.ending <= Ending::kRules;
  if (board_decides && (!told.finished || agrees)) record_.result = std::move(played.result);
  return std::move(record_);
}

}  // namespace qiyuan::records
