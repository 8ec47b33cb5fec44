#include "tools/serve/table_record.h"

#include <sstream>

#include "engine/records/format.h"
#include "engine/records/record.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::serve {
namespace {

absl::StatusOr<records::Record> FindRecord(const std::string& bytes, int number) {
  std::istringstream input(bytes);
  absl::StatusOr<records::Record> found;
  int count = 0;
  records::VisitRecords(input, {}, [&](absl::StatusOr<records::Record> record) {
    found = std::move(record);
    return ++count < number;
  });
  if (count < number) return BadInput("the file has no game ", number, "; its last is ", count);
  return found;
}

Ending EndingOfRecord(const records::Result& result, int seats) {
  Ending ending = {{}, result.reason};
  if (ending.reason.empty() && result.ending == records::Ending::kResignation) {
    ending.reason = kByResignation;
  }
  if (ending.reason.empty() && result.ending == records::Ending::kTime) ending.reason = kByTime;
  for (Seat seat = 0; seat < seats; ++seat) {
    if (result.WonBy(seat)) ending.winners.push_back(seat);
  }
  return ending;
}

// `result` is what the rules alone say.
records::Result RecordedResult(const Table& table, records::Result result) {
  if (!table.ending() || (result.finished && !table.final_count())) return result;
  const Ending& ending = *table.ending();
  result = {.finished = true, .reason = ending.reason};
  for (const Seat seat : ending.winners) result.winners |= 1U << seat;
  if (ending.reason == kByResignation) result.ending = records::Ending::kResignation;
  if (ending.reason == kByTime) result.ending = records::Ending::kTime;
  if (table.final_count()) result.margin = std::abs(table.final_count()->lead);
  return result;
}

records::Record RecordOfTable(const Table& table) {
  records::Record record = records::RecordOf(table.game());
  record.result = RecordedResult(table, record.result);
  record.names.clear();
  for (const Occupant& seat : table.seats()) {
    record.names.push_back(seat.is_engine ? absl::StrCat("qiyuan level ", seat.level) : seat.name);
  }
  for (const auto& [ply, comment] : table.comments()) {
    (ply == 0 ? record.comment : record.moves[ply - 1].comment) = comment;
  }
  return record;
}

}  // namespace

absl::StatusOr<TableSetup> SetupFromRecord(const std::string& bytes, int number) {
  QIYUAN_ASSIGN_OR_RETURN(records::Record record, FindRecord(bytes, number));
  record = records::PlainGame(std::move(record));
  TableSetup setup;
  QIYUAN_ASSIGN_OR_RETURN(setup.game, records::Replay(record));
  const int seats = setup.game->Seats();
  for (Seat seat = 0; seat < seats; ++seat) setup.seats.push_back({.name = record.NameOf(seat)});
  if (record.result.finished) setup.ending = EndingOfRecord(record.result, seats);
  if (!record.comment.empty()) setup.comments[0] = record.comment;
  for (int ply = 0; ply < std::ssize(record.moves); ++ply) {
    if (!record.moves[ply].comment.empty()) setup.comments[ply + 1] = record.moves[ply].comment;
  }
  return setup;
}

std::vector<std::string> FormatsFor(const Game& game) {
  std::vector<std::string> names;
  for (const records::Format& format : records::Formats()) {
    if (format.write != nullptr && format.Holds(game.spec().Text())) names.push_back(format.name);
  }
  return names;
}

absl::StatusOr<RecordFile> RecordFileOf(const Table& table, const std::string& format) {
  if (table.game().HasSecrets() && !table.ending()) {
    return absl::PermissionDeniedError("a record holds every secret, so the game must be over");
  }
  if (!format.empty()) {
    QIYUAN_RETURN_IF_ERROR(ParseChoice(format, "format", FormatsFor(table.game())).status());
  }
  const records::Record record = RecordOfTable(table);
  const std::string name = format.empty() ? "game." + records::UsualExtension(record) : format;
  QIYUAN_ASSIGN_OR_RETURN(const records::Format* found, records::FindFormat(name, record.spec));
  QIYUAN_ASSIGN_OR_RETURN(std::string bytes, records::WriteInFormat(record, *found));
  return RecordFile{found->extension, std::move(bytes)};
}

}  // namespace qiyuan::serve
