#include "engine/records/formats/ggf.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::ggf {
namespace {

constexpr char kPass[] = "pass";
constexpr double kMaxSeconds = 1e7;
constexpr double kMaxEval = 1e6;

// The first `count` parts of "a/b/c", empty where they are missing.
std::vector<absl::string_view> Fields(absl::string_view text, int count) {
  std::vector<absl::string_view> fields = absl::StrSplit(text, '/');
  fields.resize(count);
  for (absl::string_view& field : fields) field = absl::StripAsciiWhitespace(field);
  return fields;
}

// "[[hours:]minutes:]seconds", or nothing for zero. A count of moves may follow a comma.
absl::StatusOr<Milliseconds> ReadTime(absl::string_view text) {
  text = text.substr(0, text.find(','));
  double seconds = 0;
  for (const absl::string_view part : absl::StrSplit(text, ':', absl::SkipEmpty())) {
    QIYUAN_ASSIGN_OR_RETURN(const double number, ParseNumber(part, "a time", 0, kMaxSeconds));
    seconds = 60 * seconds + number;
    if (seconds > kMaxSeconds) return BadInput("the time ", Quoted(text), " is too long");
  }
  return Milliseconds(std::llround(1000 * seconds));
}

std::string WriteTime(Milliseconds time) {
  const auto seconds = time.count() / 1000;
  std::string text = absl::StrFormat("%d:%02d", seconds / 60, seconds % 60);
  if (time.count() % 1000 != 0) absl::StrAppendFormat(&text, ".%03d", time.count() % 1000);
  return text;
}

absl::StatusOr<Clock> ReadClock(absl::string_view text) {
  const std::vector<absl::string_view> fields = Fields(text, 2);
  Clock clock;
  QIYUAN_ASSIGN_OR_RETURN(clock.main, ReadTime(fields[0]));
  QIYUAN_ASSIGN_OR_RETURN(clock.increment, ReadTime(fields[1]));
  return clock;
}

std::string WriteClock(const Clock& clock) {
  if (clock.increment.count() == 0) return WriteTime(clock.main);
  return absl::StrCat(WriteTime(clock.main), "/", WriteTime(clock.increment));
}

// The size, the squares as one word or several, and the side to move. Black is *.
absl::StatusOr<std::string> ReadBoard(absl::string_view text) {
  const std::vector<absl::string_view> words = Words(text);
  if (words.size() < 3 || words[0] != "8") {
    return BadInput("BO must hold the size 8, the squares and the side to move");
  }
  return absl::StrReplaceAll(absl::StrJoin(words.begin() + 1, words.end(), " "), {{"*", "X"}});
}

absl::Status ReadProperty(absl::string_view name, absl::string_view value, Record& record) {
  const Seat seat = absl::EndsWith(name, "W") ? 1 : 0;
  if (name == "GM" && !absl::EqualsIgnoreCase(value, "othello")) {
    return BadInput("the game is ", Quoted(value), ", not Othello");
  }
  if (name == "TY" && absl::StrContains(value, 'a')) {
    return BadInput("anti-Othello, where fewer discs win, is not played");
  }
  constexpr absl::string_view kTaken[] = {"GM", "TY", "BO", "B", "W", "PB", "PW", "RE"};
  if (std::ranges::count(kTaken, name) == 0 && value != "0:00")
    record.others.emplace_back(name, value);
  if (name == "B" || name == "W") {
    QIYUAN_ASSIGN_OR_RETURN(Move move, ReadMove(value));
    record.turns.push_back({seat, std::move(move)});
  } else if (name == "BO") {
    QIYUAN_ASSIGN_OR_RETURN(record.start, ReadBoard(value));
  } else if (name == "TI") {
    QIYUAN_ASSIGN_OR_RETURN(const Clock clock, ReadClock(value));
    record.clocks = {clock, clock};
  } else if (name == "TB" || name == "TW") {
    QIYUAN_ASSIGN_OR_RETURN(record.clocks[seat], ReadClock(value));
  } else if (name == "PB" || name == "PW") {
    record.players[seat] = std::string(value);
  } else if (name == "RE") {
    record.result = std::string(value);
  }
  return absl::OkStatus();
}

// `rest` starts just inside a game, and is left just after it.
absl::StatusOr<Record> ConsumeGame(absl::string_view& rest) {
  Record record;
  for (;;) {
    rest = absl::StripLeadingAsciiWhitespace(rest);
    if (absl::ConsumePrefix(&rest, ";)")) break;
    const std::size_t open = rest.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    const std::size_t close = rest.find(']');
    if (close == absl::string_view::npos || open == 0 || rest[open] != '[') {
      return BadInput("expected a property such as B[F5], or ;), at ", Quoted(rest));
    }
    QIYUAN_RETURN_IF_ERROR(
        ReadProperty(rest.substr(0, open), rest.substr(open + 1, close - open - 1), record));
    rest.remove_prefix(close + 1);
  }
  if (record.start.empty()) return BadInput("the game has no board, BO[...]");
  return record;
}

std::string Property(absl::string_view name, absl::string_view value) {
  return absl::StrCat(name, "[", absl::StrReplaceAll(value, {{"]", ")"}, {"\n", " "}}), "]");
}

}  // namespace

absl::StatusOr<std::vector<Record>> Read(absl::string_view text) {
  std::vector<Record> records;
  // Servers put a count before each line's games.
  for (std::size_t start; (start = text.find("(;")) != absl::string_view::npos;) {
    text.remove_prefix(start + 2);
    QIYUAN_ASSIGN_OR_RETURN(records.emplace_back(), ConsumeGame(text));
  }
  if (records.empty()) return BadInput("a GGF game starts with (;");
  return records;
}

std::string Write(const Record& record) {
  std::string text = absl::StrCat("(;GM[Othello]", Property("PB", record.players[0]),
                                  Property("PW", record.players[1]), Property("RE", record.result));
  bool has_clocks = false;
  for (const auto& [name, value] : record.others) {
    text += Property(name, value);
    has_clocks |= name == "TI" || name == "TB";
  }
  if (!has_clocks && record.clocks[0] == record.clocks[1]) {
    text += Property("TI", WriteClock(record.clocks[0]));
  } else if (!has_clocks) {
    text += Property("TB", WriteClock(record.clocks[0]));
    text += Property("TW", WriteClock(record.clocks[1]));
  }
  absl::StrAppend(&text, "TY[8]BO[8 ", absl::StrReplaceAll(record.start, {{"X", "*"}}), "]");
  for (const Turn& turn : record.turns) {
    text += Property(turn.seat == 0 ? "B" : "W", WriteMove(turn.move));
  }
  return text + ";)";
}

absl::StatusOr<Move> ReadMove(absl::string_view text) {
  // NBoard writes numbers in its user's locale. Unlike a clock, a move has no other use for commas.
  const std::string plain = absl::StrReplaceAll(text, {{",", "."}});
  const std::vector<absl::string_view> fields = Fields(plain, 3);
  Move move{absl::AsciiStrToLower(fields[0])};
  if (move.text == "pa") move.text = kPass;
  if (!fields[1].empty()) {
    QIYUAN_ASSIGN_OR_RETURN(move.eval,
                            ParseNumber(fields[1], "an evaluation", -kMaxEval, kMaxEval));
  }
  if (!fields[2].empty()) {
    QIYUAN_ASSIGN_OR_RETURN(move.time, ReadTime(fields[2]));
  }
  return move;
}

std::string WriteMove(const Move& move) {
  std::string text = move.text == kPass ? "PA" : absl::AsciiStrToUpper(move.text);
  if (move.eval || move.time) text += '/';
  if (move.eval) absl::StrAppendFormat(&text, "%.2f", *move.eval);
  if (move.time) absl::StrAppendFormat(&text, "/%.3f", move.time->count() / 1000.0);
  return text;
}

Record RecordOf(const Game& game) {
  Record record{.start = game.StartText()};
  for (int ply = 0; ply < game.Plies(); ++ply) {
    record.turns.push_back({game.MoverAt(ply), {game.MoveAt(ply)}});
  }
  if (const auto discs = game.Scores(); discs.ok()) {
    record.result = absl::StrFormat("%+.2f", (*discs)[0] - (*discs)[1]);
  }
  return record;
}

absl::StatusOr<std::unique_ptr<Game>> Replay(const Record& record) {
  QIYUAN_ASSIGN_OR_RETURN(std::unique_ptr<Game> game, NewGame("othello"));
  QIYUAN_RETURN_IF_ERROR(game->SetPosition(record.start));
  int number = 0;
  for (const Turn& turn : record.turns) {
    ++number;
    const bool over = game->Result().finished;
    const absl::StatusOr<Seat> mover = PlayLeniently(*game, turn.move);
    if (!mover.ok()) return BadInput("move ", number, ": ", mover.status().message());
    if (*mover != turn.seat && !over) return BadInput("move ", number, " is out of turn");
  }
  return game;
}

absl::StatusOr<Seat> PlayLeniently(Game& game, const Move& move) {
  if (move.text == kPass && game.Result().finished) return game.ToMove();
  const bool passed = move.text != kPass && game.Play(kPass).ok();
  const Seat mover = game.ToMove();
  absl::Status status = game.Play(move.text);
  if (status.ok()) return mover;
  if (passed) game.Undo();
  return status;
}

}  // namespace qiyuan::ggf
