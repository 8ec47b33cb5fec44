// A game on a line, as USI's `position` command gives it, or a bare SFEN.

#include <algorithm>

#include "absl/strings/str_join.h"
#include "engine/records/format.h"
#include "engine/records/formats/shogi_board.h"
#include "engine/records/formats/shogi_ending.h"
#include "engine/records/text.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::records {
namespace {

bool IsUsi(absl::string_view line) {
  const absl::string_view first = line.substr(0, line.find(' '));
  return StartsWithAny(line, {"position startpos", "position sfen", "startpos", "sfen "}) ||
         (std::count(first.begin(), first.end(), '/') == 8 && ContainsAny(line, {" b ", " w "}));
}

absl::Status ReadUsi(absl::string_view line, RecordBuilder& builder) {
  const std::vector<absl::string_view> words = Words(line);
  auto first = words.begin();
  while (first != words.end() && (*first == "position" || *first == "sfen")) ++first;
  auto next = std::find(first, words.end(), "moves");
  const std::string start = absl::StrJoin(first, next, " ");
  QIYUAN_RETURN_IF_ERROR(
      StartShogi(start == "startpos" ? kShogiHandicaps.front().Board().Sfen() : start, builder));
  if (next == words.end()) return absl::OkStatus();
  while (++next != words.end()) {
    QIYUAN_RETURN_IF_ERROR(*next == "resign" ? AddEnding(*KifEnding("投了"), builder)
                                             : builder.Play(*next));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::string> WriteUsi(const Record& record) {
  QIYUAN_ASSIGN_OR_RETURN(const std::unique_ptr<Game> start, StartOf(record));
  const bool is_even = HandicapOfStart(start->StartText()) == kShogiHandicaps.data();
  std::string text = absl::StrCat("position ", is_even ? "startpos" : "sfen " + start->StartText(),
                                  record.moves.empty() ? "" : " moves");
  for (const RecordedMove& move : record.moves) absl::StrAppend(&text, " ", move.text);
  return text + "\n";
}

}  // namespace

std::vector<Format> UsiFormats() {
  return {{"usi", "usi", {"shogi"}, IsUsi, CutOneLine, ReadUsi, WriteUsi},
          {"sfen", "sfen", {"shogi"}, IsUsi, CutOneLine, ReadUsi, WriteUsi}};
}

}  // namespace qiyuan::records
