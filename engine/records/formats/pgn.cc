// Reading PGN.

#include "engine/records/formats/pgn.h"

#include <algorithm>
#include <cstddef>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/records/format.h"
#include "engine/records/formats/discs.h"
#include "engine/records/formats/playok.h"
#include "engine/records/formats/xiangqi_moves.h"
#include "engine/records/limits.h"
#include "engine/records/notes.h"
#include "engine/records/result_words.h"
#include "engine/records/text.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::records {
namespace {

bool IsPgnTag(absl::string_view line) {
  return line.size() > 3 && line[0] == '[' && absl::ascii_isalpha(line[1]) &&
         absl::StrContains(line, '"');
}

// The quote that closes a tag's value. Some writers escape nothing, not even a last backslash.
std::size_t EndOfTag(absl::string_view line, std::size_t open) {
  for (std::size_t at = open + 1; at < line.size(); at += line[at] == '\\' ? 2 : 1) {
    if (line.substr(at, 2) == "\"]") return at;
  }
  return line.find("\"]", open + 1);
}

bool IsPgn(absl::string_view line) {
  return IsPgnTag(line) || (absl::StartsWith(line, "1.") && line.size() > 5);
}

LineRole PgnLineRole(absl::string_view line) {
  if (StartsWithAny(line, {"%", ";", "#"})) return LineRole::kFiller;
  if (!IsPgnTag(line)) return LineRole::kBody;
  return absl::StartsWith(line, "[Game ") ? LineRole::kOpener : LineRole::kHeader;
}

// "1-0", "1/2-1/2", or Othello's discs, as in "34-30". The side that moves first is named first.
std::optional<Result> ParsePgnResult(absl::string_view word, bool has_discs) {
  if (word == "*") return Result();
  if (word == "1-0" || word == "0-1") return Result::Win(word == "0-1", Ending::kOther);
  if (word == "1/2-1/2" || word == "½-½" || word == "0.5-0.5") return Result::Draw(Ending::kOther);
  if (!has_discs) return std::nullopt;
  const std::pair<absl::string_view, absl::string_view> discs = absl::StrSplit(word, '-');
  const absl::StatusOr<int> black = ParseInt(discs.first, "", 0, 64);
  const absl::StatusOr<int> white = ParseInt(discs.second, "", 0, 64);
  if (!black.ok() || !white.ok()) return std::nullopt;
  return *black + *white == 0 ? Result() : ResultOfLead(*black - *white, Ending::kOther);
}

// By what the file says, then by what the user does, and last by how it begins.
std::string GameOfPgn(const Properties& tags, const std::string& hint,
                      absl::string_view first_move) {
  if (IsPlayOkGomoku(tags)) return hint == "renju" ? "renju" : "gomoku";
  const std::string said =
      absl::AsciiStrToLower(absl::StrCat(ValueOf(tags, "Game"), ValueOf(tags, "Variant")));
  if (ContainsAny(said, {"xiangqi", "chinese"}) || !ValueOf(tags, "Red").empty()) return "xiangqi";
  if (ContainsAny(said, {"othello", "reversi"})) return "othello";
  if (ContainsAny(said, {"renju", "gomoku"}))
    return absl::StrContains(said, "renju") ? "renju" : "gomoku";
  if (hint == "xiangqi" || hint == "othello" || hint == "gomoku" || hint == "renju") return hint;
  const std::vector<std::string> points = ConsumePoints(first_move);
  if (points.size() != 1 || !first_move.empty() || !ValueOf(tags, "FEN").empty()) return "xiangqi";
  return absl::StrContains("d3 c4 f5 e6", points.front()) ? "othello" : "gomoku";
}

// Drops a move's number, which ends in full stops. WXF's 27.8 has too little after its stop.
absl::string_view WithoutMoveNumber(absl::string_view word) {
  absl::string_view rest = word;
  ConsumeDigits(rest);
  if (!absl::StartsWith(rest, ".")) return word == "…" || word == "……" ? "" : word;
  rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of('.')));
  return rest.size() != 1 ? rest : word;
}

class PgnReader {
 public:
  PgnReader(absl::string_view text, Properties tags, RecordBuilder& builder)
      : text_(text), tags_(std::move(tags)), builder_(builder) {}

  absl::Status Read() {
    std::int64_t number = 0;
    for (const absl::string_view raw :
         absl::StrSplit(absl::StripTrailingAsciiWhitespace(text_), '\n')) {
      builder_.MoveToLine(number++);
      QIYUAN_RETURN_IF_ERROR(ReadLine(absl::StripTrailingAsciiWhitespace(raw)));
    }
    if (comment_) return BadInput("a comment lacks its closing }");
    return forks_.empty() ? Start("") : BadInput("a variation lacks its closing )");
  }

 private:
  absl::Status ReadLine(absl::string_view raw) {
    if (comment_) return ReadMoves(raw);
    const std::string line = io::Narrowed(raw);
    is_over_ |= absl::StartsWith(line, "===");
    if (is_over_ && IsPgn(line))
      return BadInput("another game follows the result, without tags to part them");
    if (line.empty() || StartsWithAny(line, {"%", "#"}) || (is_over_ && line.front() != '{'))
      return absl::OkStatus();
    if (line.front() == ';' && !builder_.started()) return absl::OkStatus();
    return IsPgnTag(line) ? ReadTags(absl::StartsWith(raw, "[") ? raw : line) : ReadMoves(raw);
  }

  absl::Status ReadTags(absl::string_view line) {
    while (absl::ConsumePrefix(&line, "[")) {
      const std::size_t open = line.find('"');
      const std::size_t close = EndOfTag(line, open);
      if (close == absl::string_view::npos) return BadInput("a tag must end with \"]");
      const std::string value = absl::StrReplaceAll(line.substr(open + 1, close - open - 1),
                                                    {{"\\\"", "\""}, {"\\\\", "\\"}});
      const std::string name = io::Narrowed(line.substr(0, open));
      if (!name.empty() && !value.empty() && value.front() != '?') tags_.push_back({name, value});
      line = absl::StripLeadingAsciiWhitespace(line.substr(close + 2));
    }
    return ReadMoves(line);
  }

  absl::Status Start(absl::string_view first_move) {
    if (builder_.started()) return absl::OkStatus();
    game_ = GameOfPgn(tags_, builder_.HintedGame(), first_move);
    RecordBuilder::Settings settings;
    for (const absl::string_view option :
         absl::StrSplit(ValueOf(tags_, "Options"), ',', absl::SkipEmpty())) {
      settings.insert(std::pair<std::string, std::string>(absl::StrSplit(option, '=')));
    }
    is_playok_gomoku_ = IsPlayOkGomoku(tags_);
    if (is_playok_gomoku_) settings = PlayOkSettings(tags_, text_, builder_.HintedGame());
    QIYUAN_RETURN_IF_ERROR(builder_.Start(game_, settings));
    Record& record = builder_.record();
    const Seat black = game_ == "xiangqi" ? 1 : 0;
    for (const auto& [name, value] : tags_) {
      if (name == "FEN") QIYUAN_RETURN_IF_ERROR(builder_.game().SetPosition(io::Narrowed(value)));
      if (name == "Red" || name == "White" || name == "Black")
        builder_.Name(name == "Black" ? black : 1 - black, value);
      if (name == "Event") record.event = value;
      if (name == "Date") record.date = absl::StrReplaceAll(value, {{".", "-"}});
      if (name == "Result")
        record.result =
            ParsePgnResult(value, game_ == "othello").value_or(ResultInWords(value, black));
      if (!IsOwnPgnTag(name)) builder_.Header(name, value, &HeaderNames::pgn);
    }
    const absl::string_view termination = ValueOf(tags_, "Termination");
    if (const auto* found = std::ranges::find(kTerminations, termination);
        found == kTerminations.end()) {
      builder_.Header("Termination", termination);
    } else if (!termination.empty()) {
      record.result.ending = static_cast<Ending>(found - kTerminations.begin());
    }
    return absl::OkStatus();
  }

  absl::Status ReadMoves(absl::string_view text) {
    do {
      const absl::string_view part = text.substr(0, text.find_first_of(comment_ ? "}" : "{();"));
      const char sign = part.size() < text.size() ? text[part.size()] : '\n';
      text.remove_prefix(std::min(text.size(), part.size() + 1));
      if (comment_) {
        absl::StrAppend(&*comment_, part, "\n");
      } else {
        const std::string narrow = io::Narrowed(part);
        for (const absl::string_view word : Words(narrow))
          QIYUAN_RETURN_IF_ERROR(ReadWord(WithoutMoveNumber(word)));
      }
      if (sign == ';') TakeComment(std::exchange(text, {}));
      QIYUAN_RETURN_IF_ERROR(ReadBracket(sign));
    } while (!text.empty());
    return absl::OkStatus();
  }

  void TakeComment(absl::string_view text) {
    text = absl::StripAsciiWhitespace(text);
    if (preface_) {
      absl::StrAppend(&*preface_, preface_->empty() ? "" : "\n", text);
    } else {
      ReadNote(text, builder_);
    }
  }

  absl::Status ReadBracket(char sign) {
    if (sign == '{') comment_ = "";
    if (sign == '}') TakeComment(*std::exchange(comment_, std::nullopt));
    if (is_over_) return absl::OkStatus();
    if (sign == '(') {
      if (builder_.here() == 0) return BadInput("a variation follows the move that it replaces");
      if (std::ssize(forks_) >= kMostVariationDepth)
        return BadInput("variations are nested over ", kMostVariationDepth, " deep");
      forks_.push_back(builder_.here());
      builder_.JumpTo(builder_.PlaceBefore(builder_.here()));
      preface_ = "";
    } else if (sign == ')') {
      if (forks_.empty()) return BadInput("a ) closes no variation");
      builder_.JumpTo(forks_.back());
      forks_.pop_back();
      // Brackets without moves hold a comment.
      if (preface_) TakeComment(*std::exchange(preface_, std::nullopt));
    }
    return absl::OkStatus();
  }

  absl::Status ReadWord(absl::string_view word) {
    if (word.empty() || is_over_) return absl::OkStatus();
    const absl::string_view move = word.substr(0, word.find_first_of("!?#$"));
    QIYUAN_RETURN_IF_ERROR(Start(move));
    if (const std::optional<Result> told = ParsePgnResult(word, game_ == "othello")) {
      is_over_ = forks_.empty();
      Result& result = builder_.record().result;
      if (is_over_ && told->finished && (!result.finished || result.winners != told->winners)) {
        result = {true, told->winners, result.ending, "", told->margin};
      }
      return absl::OkStatus();
    }
    if (!move.empty()) {
      QIYUAN_RETURN_IF_ERROR(Play(move));
      if (preface_ && !preface_->empty()) builder_.Mark(kPrefaceMark, *preface_);
      preface_.reset();
    }
    const absl::string_view glyph = absl::StripPrefix(word.substr(move.size()), "#");
    if (!glyph.empty()) builder_.Mark(kNagMark, glyph);
    return absl::OkStatus();
  }

  absl::Status Play(absl::string_view move) {
    const Game& game = builder_.game();
    if (game_ == "xiangqi")
      return builder_.Play(game.ToMove(), StandardXiangqiMove(game, move), move);
    if (is_playok_gomoku_) return PlayAsOnPlayOk(move, builder_);
    const std::string point =
        move == "--" || absl::EqualsIgnoreCase(move, "pa") ? "pass" : absl::AsciiStrToLower(move);
    return game_ == "othello" ? PlayDisc(point, builder_) : builder_.Play(point);
  }

  absl::string_view text_;
  Properties tags_;
  RecordBuilder& builder_;
  std::string game_;
  bool is_playok_gomoku_ = false;
  std::optional<std::string> comment_;  // While inside one.
  std::optional<std::string> preface_;  // Until a variation's first move.
  std::vector<RecordBuilder::Place> forks_;
  bool is_over_ = false;  // What follows is a footer.
};

}  // namespace

bool IsOwnPgnTag(absl::string_view name) {
  constexpr absl::string_view kOwn[] = {"Game", "Variant", "Options",    "Format", "SetUp",
                                        "FEN",  "Red",     "White",      "Black",  "Event",
                                        "Date", "Result",  "Termination"};
  return std::ranges::count(kOwn, name) > 0;
}

absl::Status ReadPgn(absl::string_view game_text, Properties tags, RecordBuilder& builder) {
  return PgnReader(game_text, std::move(tags), builder).Read();
}

std::vector<Format> PgnFormats() {
  const auto with = [](const char* name, decltype(Format::write) write) {
    const auto cut = [](Source& source) { return CutLines(source, PgnLineRole); };
    const auto read = [](absl::string_view text, RecordBuilder& builder) {
      return ReadPgn(text, {}, builder);
    };
    Format format = {name, "pgn", {"xiangqi"}, IsPgn,
                     cut,  read,  write,       {.variations = true, .fouls = true}};
    format.separator = "\n";
    format.players_notation = ChineseMoveText;
    return format;
  };
  std::vector<Format> formats = {
      with("pgn", [](const Record& record) { return WritePgn(record, PgnNotation::kIccs); }),
      with("pgn-wxf", [](const Record& record) { return WritePgn(record, PgnNotation::kWxf); }),
      with("pgn-chinese",
           [](const Record& record) { return WritePgn(record, PgnNotation::kChinese); })};
  formats.front().games = {"xiangqi", "othello", "gomoku", "renju"};
  return formats;
}

}  // namespace qiyuan::records
