#include "engine/records/formats/stones.h"

#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "engine/records/simplify.h"
#include "engine/records/text.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::records {
namespace {

constexpr std::pair<const char*, const char*> kFiveRules[] = {{"0", "freestyle"}, {"1", "standard"},
                                                              {"4", "renju"},     {"2", "renju"},
                                                              {"9", "caro"},      {"8", "caro6"}};

// 0 for Black.
int ColourToMove(absl::string_view position) { return Words(position)[2] == "black" ? 0 : 1; }

}  // namespace

absl::StatusOr<Record> AsPlainStones(const Record& record) {
  QIYUAN_ASSIGN_OR_RETURN(const std::unique_ptr<Game> game, StartOf(record));
  const GameSpec& spec = game->spec();
  if ((spec.Has("rule") && spec.Value("rule") == "replace") ||
      ContainsAny(record.start, {"#", "="})) {
    return BadInput("only a .qyr record holds replacements, dead points or half an opening");
  }
  if (spec.Value("opening") == "free" && ColourToMove(game->StartText()) == game->ToMove())
    return record;
  const Record moves_only = PlainGame(record);
  Record plain = moves_only;
  plain.spec = spec.TextWith("opening", "free");
  Seat colour = ColourToMove(game->StartText());
  if (!record.start.empty()) plain.start = StonePosition(BoardRows(record.start), colour);
  plain.moves.clear();
  for (const RecordedMove& move : moves_only.moves) {
    const std::vector<std::string> before = BoardRows(*game->PositionText());
    QIYUAN_RETURN_IF_ERROR(game->Play(move.text));
    if (move.text != "pass" && BoardRows(*game->PositionText()) == before) continue;
    plain.moves.push_back(move);
    plain.moves.back().seat = std::exchange(colour, 1 - colour);
  }
  if (ColourToMove(*game->PositionText()) != game->ToMove()) {
    plain.names = {record.NameOf(1), record.NameOf(0)};
    plain.result.winners = (record.result.WonBy(0) ? 2U : 0U) | (record.result.WonBy(1) ? 1U : 0U);
  }
  return plain;
}

std::string FiveInARowName(const RecordBuilder& builder, const std::string& usual) {
  const std::string hinted = builder.HintedGame();
  return hinted == "gomoku" || hinted == "renju" ? hinted : usual;
}

std::string StoneName(SgfPoint point, int size) {
  return absl::StrCat(std::string(1, static_cast<char>('a' + point.column)), size - point.row);
}

std::optional<SgfPoint> StonePlace(absl::string_view name, int size) {
  const absl::StatusOr<int> row = ParseInt(name.substr(1), "a row", 1, size);
  if (!row.ok() || name.front() < 'a' || name.front() >= 'a' + size) return std::nullopt;
  return SgfPoint{name.front() - 'a', size - *row};
}

std::string FiveRuleNamed(absl::string_view text) {
  for (const auto& [number, rule] : kFiveRules) {
    if (text == number || absl::EqualsIgnoreCase(text, rule)) return rule;
  }
  return "";
}

std::string FiveRuleText(const GameSpec& spec, absl::string_view said) {
  const std::string wanted = spec.Has("rule") ? spec.Value("rule") : "renju";
  if (FiveRuleNamed(said) == wanted) return std::string(said);
  for (const auto& [number, rule] : kFiveRules) {
    if (wanted == rule) return number;
  }
  return "";
}

std::string StonePosition(const std::vector<std::string>& rows, Seat to_move) {
  return absl::StrCat(absl::StrJoin(rows, "/"), to_move == 0 ? " 0 black" : " 1 white");
}

}  // namespace qiyuan::records
