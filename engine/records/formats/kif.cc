// Reading KIF and KI2. They differ only in how moves are listed, so one reader takes both.

#include <cstddef>
#include <map>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/records/format.h"
#include "engine/records/formats/japanese.h"
#include "engine/records/formats/kif.h"
#include "engine/records/formats/shogi_ending.h"
#include "engine/records/limits.h"
#include "engine/records/text.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::records {
namespace {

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

// What follows the first colon, as it was typed.
absl::string_view KifHeaderValue(absl::string_view raw) {
  const std::size_t narrow = raw.find(':');
  const std::size_t wide = raw.find("：");
  absl::string_view value =
      raw.substr(narrow < wide ? narrow + 1 : wide + absl::string_view("：").size());
  while (absl::ConsumePrefix(&value, "\u3000") || absl::ConsumeSuffix(&value, "\u3000")) {
  }
  return absl::StripAsciiWhitespace(value);
}

// "まで7手で先手の勝ち", "まで7手で時間切れにより後手の勝ち", "まで3手で先手の反則負け". Unfinished
// if it names no side.
Result ResultInSummary(absl::string_view line) {
  const std::size_t of = line.rfind("手の");
  const std::optional<Seat> side =
      of >= 3 && of < line.size() ? SideAtStart(line.substr(of - 3)) : std::nullopt;
  const bool loses = side && ContainsAny(line.substr(of), {"負け", "敗"});
  if (!side || (!loses && !absl::StrContains(line.substr(of), "勝"))) return {};
  return Result::Win(loses ? 1 - *side : *side,
                     absl::StrContains(line, "切れ")       ? Ending::kTime
                     : ContainsAny(line, {"反則", "不戦"}) ? Ending::kForfeit
                     : ContainsAny(line, {"入玉", "宣言"}) ? Ending::kRules
                                                           : Ending::kResignation);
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
    if (StartsWithAny(line, {"#", "&", "*"})) {
      const absl::string_view text = (raw.front() == line.front() ? raw : line).substr(1);
      if (line.front() == '&') builder_.Mark(kBookmarkMark, text);
      if (line.front() == '*') ReadKifComment(text, builder_);
      return absl::OkStatus();
    }
    if (KifLineRole(line) != LineRole::kBody) return ReadHeader(raw, line);
    QIYUAN_RETURN_IF_ERROR(Start());
    if (absl::StartsWith(line, "変化")) return StartVariation(line);
    if (absl::StartsWith(line, "まで")) return ReadSummary(line);
    if (IsKi2Moves(line)) return ReadKi2Moves(line);
    return IsKifMove(line) ? ReadKifMove(line) : absl::OkStatus();
  }

  absl::Status ReadHeader(absl::string_view raw, absl::string_view line) {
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
    }
    if (key == "手合割") handicap_ = std::string(value);
    if (!key.empty() && !value.empty())
      headers_.push_back({std::string(key), std::string(KifHeaderValue(raw))});
    return absl::OkStatus();
  }

  absl::StatusOr<ShogiBoard> StartingBoard() const {
    if (ranks_ == 9) return diagram_;
    if (ranks_ > 0) return BadInput("the diagram has only ", ranks_, " ranks");
    for (const ShogiHandicap& known : kShogiHandicaps) {
      if (handicap_.empty() || handicap_ == known.japanese) return known.Board();
    }
    return BadInput("the start ", Quoted(handicap_), " needs a diagram");
  }

  absl::Status Start() {
    if (builder_.started()) return absl::OkStatus();
    QIYUAN_ASSIGN_OR_RETURN(const ShogiBoard board, StartingBoard());
    QIYUAN_RETURN_IF_ERROR(StartShogi(board.Sfen(), builder_));
    ReadKifHeaders(headers_, builder_);
    return absl::OkStatus();
  }

  // "変化:3手" replaces that move of the line that was read last.
  absl::Status StartVariation(absl::string_view line) {
    absl::string_view rest = absl::ClippedSubstr(line, line.find_first_of("0123456789"));
    const auto fork = places_.find(ParseInt(ConsumeDigits(rest), "", 1, kMostMoves).value_or(0));
    if (fork == places_.end()) return BadInput("the variation ", Quoted(line), " replaces no move");
    builder_.JumpTo(fork->second);
    number_ = fork->first;
    places_.erase(std::next(fork), places_.end());
    return absl::OkStatus();
  }

  // "3 ２二角成(88) ( 0:01/00:00:02)+"
  absl::Status ReadKifMove(absl::string_view line) {
    number_ = ParseInt(ConsumeDigits(line), "", 1, kMostMoves).value_or(number_);
    const std::size_t colon = line.find(':');
    const std::size_t clock = colon != absl::string_view::npos ? line.rfind('(', colon) : colon;
    const RecordBuilder::Place before = builder_.here();
    QIYUAN_RETURN_IF_ERROR(
        Play(absl::StripAsciiWhitespace(absl::StripSuffix(line.substr(0, clock), "+"))));
    if (clock != absl::string_view::npos && builder_.here() != before) {
      builder_.last_move().time = ParseKifTime(line.substr(clock + 1));
    }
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
    places_[number_++] = builder_.here();
    const Seat seat = SideAtStart(written).value_or(builder_.game().ToMove());
    const absl::string_view text =
        written.substr(IsKi2Moves(written) ? absl::string_view("▲").size() : 0);
    if (const ShogiEnding* ending = KifEnding(text)) return AddEnding(*ending, builder_);
    if (seat != builder_.game().ToMove())
      return builder_.Refuse(written, "it is the other side's turn");
    const absl::StatusOr<std::string> move = ParseJapaneseMove(builder_.game(), text);
    QIYUAN_RETURN_IF_ERROR(move.ok() ? builder_.Play(seat, *move, written)
                                     : builder_.Refuse(written, move.status().message()));
    places_[number_] = builder_.here();
    return absl::OkStatus();
  }

  absl::Status ReadSummary(absl::string_view line) {
    const Result named = ResultInSummary(line);
    const ShogiEnding* ending =
        named.finished ? &EndingOfResult(named, builder_.game().ToMove()) : nullptr;
    // The longest word that the line ends with, unless that would give the game to the other side.
    for (std::size_t at = 0; at < std::min<std::size_t>(line.size(), 100); ++at) {
      const ShogiEnding* word = KifEnding(line.substr(at));
      if (word == nullptr) continue;
      if (!named.finished || word->ResultFor(builder_.game().ToMove()).winners == named.winners)
        ending = word;
      break;
    }
    if (ending != nullptr) QIYUAN_RETURN_IF_ERROR(AddEnding(*ending, builder_));
    Result& result = builder_.record().result;
    const Outcome outcome = builder_.game().Result();
    if (named.finished && builder_.InMainLine() &&
        named.winners != (outcome.finished ? outcome.winners : result.winners)) {
      result = named;
      if (builder_.IsBroken() && named.ending == Ending::kResignation)
        result.ending = Ending::kOther;
    }
    return absl::OkStatus();
  }

  RecordBuilder& builder_;
  Properties headers_;
  std::string handicap_;
  ShogiBoard diagram_;
  int ranks_ = 0;
  int number_ = 1;                              // Of the next move.
  std::map<int, RecordBuilder::Place> places_;  // Before each move of the present line.
};

absl::Status ReadKif(absl::string_view game_text, RecordBuilder& builder) {
  return KifReader(builder).Read(game_text);
}

absl::StatusOr<std::string> WriteKifu(const Record& record) {
  QIYUAN_ASSIGN_OR_RETURN(const std::string text, WriteKif(record));
  return absl::StrCat(kKifUtf8Mark, "\n", text);
}

}  // namespace

std::vector<Format> KifFormats() {
  const auto with = [](const char* name, decltype(Format::write) write, const char* encoding) {
    const auto cut = [](Source& source) { return CutLines(source, KifLineRole); };
    Format format = {name, name, {"shogi"}, IsKif, cut, ReadKif, write};
    format.room = {.variations = true, .fouls = true, .endings = true};
    format.legacy_encoding = io::kShiftJis;
    format.separator = std::nullopt;
    format.encoding = encoding;
    format.utf8_mark = kKifUtf8Mark;
    format.players_notation = Ki2MoveText;
    return format;
  };
  return {with("kif", WriteKif, io::kShiftJis), with("kifu", WriteKifu, io::kUtf8),
          with("ki2", WriteKi2, io::kShiftJis), with("ki2u", WriteKi2, io::kUtf8)};
}

}  // namespace qiyuan::records
