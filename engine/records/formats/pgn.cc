// PGN for xiangqi. Moves may be in any notation that the game reads, whatever the Format tag says.

#include <algorithm>
#include <array>
#include <cstddef>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "engine/records/format.h"
#include "engine/records/formats/xiangqi_moves.h"
#include "engine/records/limits.h"
#include "engine/records/notes.h"
#include "engine/records/text.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::records {
namespace {

// In the order of Ending.
constexpr std::array<const char*, 5> kTerminations = {"", "normal", "resignation", "time forfeit",
                                                      "rules infraction"};

bool IsPgnTag(absl::string_view line) {
  return line.size() > 3 && line[0] == '[' && absl::ascii_isalpha(line[1]) &&
         absl::StrContains(line, '"');
}

bool IsPgn(absl::string_view line) {
  return IsPgnTag(line) || (absl::StartsWith(line, "1.") && line.size() > 5);
}

LineRole PgnLineRole(absl::string_view line) {
  if (StartsWithAny(line, {"%", ";", "#"})) return LineRole::kFiller;
  if (!IsPgnTag(line)) return LineRole::kBody;
  return absl::StartsWith(line, "[Game ") ? LineRole::kOpener : LineRole::kHeader;
}

std::string PgnResultText(const Result& result) {
  return !result.finished ? "*" : result.IsDraw() ? "1/2-1/2" : result.WonBy(0) ? "1-0" : "0-1";
}

class PgnReader {
 public:
  explicit PgnReader(RecordBuilder& builder) : builder_(builder) {}

  absl::Status Read(absl::string_view game_text) {
    QIYUAN_RETURN_IF_ERROR(builder_.Start("xiangqi"));
    QIYUAN_RETURN_IF_ERROR(builder_.ReadLines(game_text, [&](absl::string_view raw,
                                                             absl::string_view line) {
      if (comment_) return ReadMoves(raw);
      if (PgnLineRole(line) == LineRole::kFiller) return absl::OkStatus();
      return IsPgnTag(line) ? ReadTags(absl::StartsWith(raw, "[") ? raw : line) : ReadMoves(raw);
    }));
    if (comment_) return BadInput("a comment lacks its closing }");
    return depth_ == 0 ? absl::OkStatus() : BadInput("a variation lacks its closing )");
  }

 private:
  absl::Status ReadTags(absl::string_view line) {
    while (absl::ConsumePrefix(&line, "[")) {
      const std::size_t open = line.find('"');
      const std::size_t close = line.find("\"]", open + 1);
      if (close == absl::string_view::npos) return BadInput("a tag must end with \"]");
      const std::string value = absl::StrReplaceAll(line.substr(open + 1, close - open - 1),
                                                    {{"\\\"", "\""}, {"\\\\", "\\"}});
      QIYUAN_RETURN_IF_ERROR(ReadTag(io::Narrowed(line.substr(0, open)), value));
      line = absl::StripLeadingAsciiWhitespace(line.substr(close + 2));
    }
    return ReadMoves(line);
  }

  absl::Status ReadTag(absl::string_view name, const std::string& value) {
    Record& record = builder_.record();
    if (value.empty() || value.front() == '?') return absl::OkStatus();
    if (name == "FEN") return builder_.game().SetPosition(io::Narrowed(value));
    if (name == "Red" || name == "White") builder_.Name(0, value);
    if (name == "Black") builder_.Name(1, value);
    if (name == "Event") record.event = value;
    if (name == "Date") record.date = absl::StrReplaceAll(value, {{".", "-"}});
    if (name == "Result") ReadResult(value);
    if (name == "Termination") {
      const auto* found = std::find(kTerminations.begin(), kTerminations.end(), value);
      if (found != kTerminations.end())
        record.result.ending = static_cast<Ending>(found - kTerminations.begin());
    }
    return absl::OkStatus();
  }

  // Returns whether the word is a result.
  bool ReadResult(absl::string_view word) {
    Result& result = builder_.record().result;
    if (word != "1-0" && word != "0-1" && word != "1/2-1/2") return word == "*";
    result.finished = true;
    result.winners = word == "1-0" ? 1 : word == "0-1" ? 2 : 0;
    return true;
  }

  absl::Status ReadMoves(absl::string_view text) {
    while (!text.empty()) {
      const absl::string_view part = text.substr(0, text.find_first_of(comment_ ? "}" : "{();"));
      const char sign = part.size() < text.size() ? text[part.size()] : '\n';
      text.remove_prefix(std::min(text.size(), part.size() + 1));
      if (comment_) {
        absl::StrAppend(&*comment_, part, "\n");
      } else if (depth_ == 0) {
        const std::string narrow = io::Narrowed(part);
        for (const absl::string_view word : Words(narrow)) QIYUAN_RETURN_IF_ERROR(ReadWord(word));
      }
      if (sign == ';') break;
      QIYUAN_RETURN_IF_ERROR(ReadBracket(sign));
    }
    return absl::OkStatus();
  }

  absl::Status ReadBracket(char sign) {
    if (sign == '{') comment_ = "";
    if (sign == '}') {
      if (depth_ == 0) ReadNote(*comment_, builder_);
      comment_.reset();
    }
    depth_ += (sign == '(') - (sign == ')');
    if (depth_ > kMostNesting)
      return BadInput("variations are nested over ", kMostNesting, " deep");
    return depth_ >= 0 ? absl::OkStatus() : BadInput("a ) closes no variation");
  }

  absl::Status ReadWord(absl::string_view word) {
    if (ReadResult(word) || word.front() == '$') return absl::OkStatus();
    // A move's number ends in full stops. WXF's 27.8 is a move, with too little after its stop.
    absl::string_view rest = word;
    ConsumeDigits(rest);
    if (absl::StartsWith(rest, ".")) {
      rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of('.')));
      if (rest.size() != 1) word = rest;
    }
    word = word.substr(0, word.find_first_of("!?#"));
    return word.empty() || word == "…" || word == "……" ? absl::OkStatus() : builder_.Play(word);
  }

  RecordBuilder& builder_;
  std::optional<std::string> comment_;  // While inside one.
  int depth_ = 0;                       // Of variations.
};

absl::Status ReadPgn(absl::string_view game_text, RecordBuilder& builder) {
  return PgnReader(builder).Read(game_text);
}

// Nothing if there is no value.
std::string PgnTag(absl::string_view name, absl::string_view value) {
  if (value.empty()) return "";
  const std::string escaped =
      absl::StrReplaceAll(OnOneLine(value), {{"\"", "\\\""}, {"\\", "\\\\"}});
  return absl::StrCat("[", name, " \"", escaped, "\"]\n");
}

// No line of a comment may pass for a tag.
std::string PgnComment(absl::string_view text) {
  return absl::StrCat("{", absl::StrReplaceAll(text, {{"}", ")"}, {"\n[", " ["}}), "}");
}

std::string IccsMoveText(const Game& /*before*/, const std::string& move) {
  return absl::AsciiStrToUpper(absl::StrCat(move.substr(0, 2), "-", move.substr(2)));
}

absl::StatusOr<std::string> WritePgn(const Record& record, absl::string_view notation,
                                     std::string (*move_text)(const Game&, const std::string&)) {
  const auto known = [](const std::string& value) { return value.empty() ? "?" : value; };
  std::string text =
      absl::StrCat(PgnTag("Game", "Chinese Chess"), PgnTag("Event", known(record.event)),
                   PgnTag("Date", absl::StrReplaceAll(record.date, {{"-", "."}})),
                   PgnTag("Red", known(record.NameOf(0))), PgnTag("Black", known(record.NameOf(1))),
                   PgnTag("Result", PgnResultText(record.result)),
                   PgnTag("Termination", kTerminations[static_cast<int>(record.result.ending)]),
                   PgnTag("FEN", record.start), PgnTag("Format", notation));
  if (!record.comment.empty()) absl::StrAppend(&text, "\n", PgnComment(record.comment));
  int number = 0;
  QIYUAN_RETURN_IF_ERROR(ForEachMove(record, [&](const Game& before, const RecordedMove& move) {
    if (move.seat == 0 || number == 0)
      absl::StrAppend(&text, "\n", ++number, move.seat == 0 ? "." : "...");
    absl::StrAppend(&text, " ", move_text(before, move.text));
    if (const std::string note = NoteOn(move); !note.empty())
      absl::StrAppend(&text, " ", PgnComment(note));
  }));
  return absl::StrCat(text, "\n", PgnResultText(record.result), "\n");
}

}  // namespace

std::vector<Format> PgnFormats() {
  const auto with = [](const char* name, decltype(Format::write) write) {
    const auto cut = [](Source& source) { return CutLines(source, PgnLineRole); };
    Format format = {name, "pgn", {"xiangqi"}, IsPgn, cut, ReadPgn, write};
    format.separator = "\n";
    format.players_notation = ChineseMoveText;
    return format;
  };
  return {
      with("pgn", [](const Record& record) { return WritePgn(record, "ICCS", IccsMoveText); }),
      with("pgn-wxf", [](const Record& record) { return WritePgn(record, "WXF", WxfMoveText); }),
      with("pgn-chinese",
           [](const Record& record) { return WritePgn(record, "Chinese", ChineseMoveText); })};
}

}  // namespace qiyuan::records
