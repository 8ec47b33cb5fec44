// KIF and KI2. They differ only in how moves are listed, so one reader takes both.

#include <array>
#include <cstddef>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/records/format.h"
#include "engine/records/formats/japanese.h"
#include "engine/records/formats/shogi_ending.h"
#include "engine/records/notes.h"
#include "engine/records/text.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::records {
namespace {

constexpr char kKifScore[] = "**評価値=";  // ShogiHome draws its graph from these comments.

std::optional<Seat> SideAtStart(absl::string_view text) {
  if (StartsWithAny(text, {"先手", "下手", "▲", "▼", "☗"})) return 0;
  if (StartsWithAny(text, {"後手", "上手", "△", "▽", "☖"})) return 1;
  return std::nullopt;
}

bool IsKi2Moves(absl::string_view line) {
  return StartsWithAny(line, {"▲", "▼", "☗", "△", "▽", "☖"});
}

// A number, a space, and something other than the numbers above a diagram.
bool IsKifMove(absl::string_view line) {
  return !ConsumeDigits(line).empty() && StartsWithAny(line, {" ", "\t"}) &&
         line.find_first_not_of("0123456789 \t") != absl::string_view::npos;
}

bool IsKif(absl::string_view line) {
  return StartsWithAny(
             line,
             {"手合割:", "先手:", "後手:", "下手:", "上手:", "開始日時:", "棋戦:", "手数--"}) ||
         absl::StrContains(line, "手の持駒:") || IsKi2Moves(line) ||
         (IsKifMove(line) && ContainsAny(line, {"歩(", "飛(", "金(", "銀(", "玉("}));
}

LineRole KifLineRole(absl::string_view line) {
  if (StartsWithAny(line, {"*", "#", "&"})) return LineRole::kFiller;
  if (IsKifMove(line) || IsKi2Moves(line) || StartsWithAny(line, {"手数--", "まで", "変化"}))
    return LineRole::kBody;
  return absl::StrContains(line, ':') ? LineRole::kHeader : LineRole::kFiller;
}

// "0:03/00:01:12)", of which the move took the first part.
std::optional<Milliseconds> ParseKifTime(absl::string_view text) {
  Milliseconds time{0};
  for (const absl::string_view part :
       absl::StrSplit(text.substr(0, text.find_first_of("/)")), absl::MaxSplits(':', 2))) {
    const absl::StatusOr<Milliseconds> seconds = ParseSeconds(part);
    if (!seconds.ok()) return std::nullopt;
    time = 60 * time + *seconds;
  }
  return time;
}

class KifReader {
 public:
  explicit KifReader(RecordBuilder& builder) : builder_(builder) {}

  absl::Status Read(absl::string_view game_text) {
    QIYUAN_RETURN_IF_ERROR(builder_.ReadLines(
        game_text,
        [&](absl::string_view raw, absl::string_view line) { return ReadLine(raw, line); }));
    return Start();
  }

 private:
  absl::Status ReadLine(absl::string_view raw, absl::string_view line) {
    in_variation_ |= absl::StartsWith(line, "変化");
    if (in_variation_ || StartsWithAny(line, {"#", "&"})) return absl::OkStatus();
    if (absl::ConsumePrefix(&line, "*")) {
      const bool is_score =
          absl::ConsumePrefix(&line, kKifScore + 1) && ReadScoreForBlack(line, builder_);
      if (!is_score) builder_.Comment(absl::StartsWith(raw, "*") ? raw.substr(1) : line);
      return absl::OkStatus();
    }
    if (KifLineRole(line) != LineRole::kBody) return ReadHeader(line);
    QIYUAN_RETURN_IF_ERROR(Start());
    if (absl::StartsWith(line, "まで")) ReadSummary(line);
    if (IsKi2Moves(line)) return ReadKi2Moves(line);
    return IsKifMove(line) ? ReadKifMove(line) : absl::OkStatus();
  }

  absl::Status ReadHeader(absl::string_view line) {
    if (builder_.started()) return builder_.Refuse(line, "expected a move");
    if (line.front() == '|') return ParseDiagramRank(line, ++ranks_, diagram_);
    const std::pair<absl::string_view, absl::string_view> field =
        absl::StrSplit(line, absl::MaxSplits(':', 1));
    const absl::string_view key = absl::StripAsciiWhitespace(field.first);
    const absl::string_view value = absl::StripAsciiWhitespace(field.second);
    if (const std::optional<Seat> side = SideAtStart(key)) {
      const absl::string_view what = absl::ClippedSubstr(key, absl::string_view("先手").size());
      if (what == "の持駒") return ParseDiagramHand(value, *side, diagram_);
      if (what == "番") diagram_.to_move = *side;
      if (what.empty()) builder_.Name(*side, value);
    }
    if (key == "手合割") handicap_ = std::string(value);
    if (key == "棋戦") builder_.record().event = std::string(value);
    if (key == "開始日時")
      builder_.record().date =
          absl::StrReplaceAll(Words(value).empty() ? "" : Words(value)[0], {{"/", "-"}});
    return absl::OkStatus();
  }

  absl::Status Start() {
    if (builder_.started()) return absl::OkStatus();
    if (ranks_ == 9) return StartShogi(diagram_.Sfen(), builder_);
    if (ranks_ > 0) return BadInput("the diagram has only ", ranks_, " ranks");
    for (const ShogiHandicap& known : kShogiHandicaps) {
      if (handicap_.empty() || handicap_ == known.japanese)
        return StartShogi(known.Board().Sfen(), builder_);
    }
    return BadInput("the start ", Quoted(handicap_), " needs a diagram");
  }

  // "3 ２二角成(88) ( 0:01/00:00:02)+"
  absl::Status ReadKifMove(absl::string_view line) {
    ConsumeDigits(line);
    const std::size_t clock =
        absl::StrContains(line, ':') ? line.rfind('(') : absl::string_view::npos;
    const absl::string_view text =
        absl::StripAsciiWhitespace(absl::StripSuffix(line.substr(0, clock), "+"));
    if (ReadShogiEnding(text, &ShogiEnding::kif, builder_) || text == "封じ手")
      return absl::OkStatus();
    QIYUAN_RETURN_IF_ERROR(Play(text));
    if (clock != absl::string_view::npos)
      builder_.last_move().time = ParseKifTime(line.substr(clock + 1));
    return absl::OkStatus();
  }

  absl::Status ReadKi2Moves(absl::string_view line) {
    while (!line.empty()) {
      std::size_t end = 1;
      while (end < line.size() && !IsKi2Moves(line.substr(end))) ++end;
      QIYUAN_RETURN_IF_ERROR(Play(absl::StripAsciiWhitespace(line.substr(0, end))));
      line.remove_prefix(end);
    }
    return absl::OkStatus();
  }

  absl::Status Play(absl::string_view written) {
    const Seat seat = SideAtStart(written).value_or(builder_.game().ToMove());
    const absl::string_view text =
        written.substr(IsKi2Moves(written) ? absl::string_view("▲").size() : 0);
    if (ReadShogiEnding(text, &ShogiEnding::kif, builder_)) return absl::OkStatus();
    if (seat != builder_.game().ToMove())
      return builder_.Refuse(written, "it is the other side's turn");
    const absl::StatusOr<std::string> move = ParseJapaneseMove(builder_.game(), text);
    return move.ok() ? builder_.Play(seat, *move, written)
                     : builder_.Refuse(written, move.status().message());
  }

  // "まで7手で先手の勝ち", "まで7手で時間切れにより後手の勝ち", "まで7手で千日手"
  void ReadSummary(absl::string_view line) {
    Result& result = builder_.record().result;
    if (result.finished || builder_.game().Result().finished) return;
    for (const char* word : {"入玉勝ち", "反則勝ち", "反則負け", "千日手", "持将棋", "詰み"}) {
      if (absl::StrContains(line, word) && ReadShogiEnding(word, &ShogiEnding::kif, builder_))
        return;
    }
    const Ending ending = absl::StrContains(line, "切れ") ? Ending::kTime : Ending::kResignation;
    if (ContainsAny(line, {"先手の勝ち", "下手の勝ち"})) result = Result::Win(0, ending);
    if (ContainsAny(line, {"後手の勝ち", "上手の勝ち"})) result = Result::Win(1, ending);
  }

  RecordBuilder& builder_;
  std::string handicap_;
  ShogiBoard diagram_;
  int ranks_ = 0;
  bool in_variation_ = false;  // Variations follow the whole main line.
};

absl::Status ReadKif(absl::string_view game_text, RecordBuilder& builder) {
  return KifReader(builder).Read(game_text);
}

const char* KifSideName(const Record& record, Seat side) {
  constexpr std::array<const char*, 4> kNames = {"先手", "後手", "下手", "上手"};
  return kNames[side +
                (record.start.empty() && absl::StrContains(record.spec, "handicap") ? 2 : 0)];
}

std::string KifHeader(const Record& record) {
  const std::string start = (*Replay(record, 0))->StartText();
  const ShogiHandicap* handicap = HandicapOfStart(start);
  std::string text =
      absl::StrCat(LineIfAny("開始日時：", absl::StrReplaceAll(record.date, {{"-", "/"}})),
                   LineIfAny("棋戦：", record.event),
                   handicap != nullptr ? LineIfAny("手合割：", handicap->japanese)
                                       : JapaneseDiagram(ShogiBoard::OfSfen(start)));
  for (const Seat side : {0, 1}) {
    absl::StrAppend(&text, KifSideName(record, side), "：", OnOneLine(record.NameOf(side)), "\n");
  }
  return text;
}

std::string KifComments(const RecordedMove& move) {
  return LineIfAny(kKifScore, ScoreForBlack(move)) + PrefixedLines("*", move.comment);
}

std::string KifSummary(const Record& record, int moves) {
  const ShogiEnding& ending = ShogiEndingOf(record);
  const Result& result = record.result;
  const char* winner = KifSideName(record, result.WonBy(0) ? 0 : 1);
  const char* loser = KifSideName(record, result.WonBy(0) ? 1 : 0);
  std::string words =
      absl::StrCat(ending.ending == Ending::kTime ? "時間切れにより" : "", winner, "の勝ち");
  if (result.winners == 0) words = ending.kif;
  if (ending.ending == Ending::kForfeit) words = absl::StrCat(loser, "の", ending.kif);
  if (ending.verdict == ShogiEnding::kMoverWins) words = absl::StrCat(winner, "の", ending.kif);
  return absl::StrCat("まで", moves, "手で", words, "\n");
}

absl::StatusOr<std::string> WriteKif(const Record& record) {
  std::string text = absl::StrCat(KifHeader(record), "手数----指手---------消費時間--\n",
                                  PrefixedLines("*", record.comment));
  std::array<std::int64_t, 2> totals = {};
  int number = 0;
  QIYUAN_RETURN_IF_ERROR(ForEachMove(record, [&](const Game& before, const RecordedMove& move) {
    if (move.text == "win") return;
    absl::StrAppendFormat(&text, "%4d %s", ++number, KifMoveText(before, move.text));
    if (move.time) {
      const std::int64_t seconds = move.time->count() / 1000;
      const std::int64_t total = (totals[move.seat] += move.time->count()) / 1000;
      absl::StrAppendFormat(&text, "   (%2d:%02d/%02d:%02d:%02d)", seconds / 60, seconds % 60,
                            total / 3600, total / 60 % 60, total % 60);
    }
    absl::StrAppend(&text, "\n", KifComments(move));
  }));
  if (!record.result.finished) return text;
  return absl::StrFormat("%s%4d %s\n%s", text, number + 1, ShogiEndingOf(record).kif,
                         KifSummary(record, number));
}

absl::StatusOr<std::string> WriteKi2(const Record& record) {
  constexpr int kMovesInLine = 6;
  std::string text = absl::StrCat(KifHeader(record), "\n", PrefixedLines("*", record.comment));
  int number = 0;
  QIYUAN_RETURN_IF_ERROR(ForEachMove(record, [&](const Game& before, const RecordedMove& move) {
    if (move.text == "win") return;
    const std::string comments = KifComments(move);
    const bool ends_line = ++number % kMovesInLine == 0 || !comments.empty();
    absl::StrAppend(&text, Ki2MoveText(before, move.text), ends_line ? "\n" : "  ", comments);
  }));
  if (absl::EndsWith(text, "  ")) text.replace(text.size() - 2, 2, "\n");
  return record.result.finished ? text + KifSummary(record, number) : text;
}

// Programs that read both encodings take this line as the sign of UTF-8.
constexpr char kUtf8Mark[] = "#KIF version=2.0 encoding=UTF-8";

absl::StatusOr<std::string> WriteKifu(const Record& record) {
  QIYUAN_ASSIGN_OR_RETURN(const std::string text, WriteKif(record));
  return absl::StrCat(kUtf8Mark, "\n", text);
}

}  // namespace

std::vector<Format> KifFormats() {
  const auto with = [](const char* name, decltype(Format::write) write, const char* encoding) {
    const auto cut = [](Source& source) { return CutLines(source, KifLineRole); };
    Format format = {name, name, {"shogi"}, IsKif, cut, ReadKif, write};
    format.separator = std::nullopt;
    format.encoding = encoding;
    format.utf8_mark = kUtf8Mark;
    format.players_notation = Ki2MoveText;
    return format;
  };
  return {with("kif", WriteKif, io::kShiftJis), with("kifu", WriteKifu, io::kUtf8),
          with("ki2", WriteKi2, io::kShiftJis), with("ki2u", WriteKi2, io::kUtf8)};
}

}  // namespace qiyuan::records
