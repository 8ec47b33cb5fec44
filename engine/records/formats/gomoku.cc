// Piskvork's .psq, points run together, and RenLib's libraries. None of them says the rule.

#include <algorithm>
#include <cstddef>
#include <optional>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "engine/records/format.h"
#include "engine/records/formats/stones.h"
#include "engine/records/limits.h"
#include "engine/records/text.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::records {
namespace {

absl::Status PlayStone(SgfPoint point, absl::string_view written, RecordBuilder& builder) {
  const int size = builder.game().spec().Integer("size");
  if (point.column < 0 || point.column >= size || point.row < 0 || point.row >= size) {
    return builder.Refuse(written, "it is off the board");
  }
  return builder.Play(builder.game().ToMove(), StoneName(point, size), written);
}

absl::StatusOr<Record> AsStonesFromEmpty(const Record& record) {
  if (!record.start.empty()) return BadInput("this format has no set-up positions; use .sgf");
  return AsPlainStones(record);
}

bool IsPsqHeader(absl::string_view line) { return absl::StartsWithIgnoreCase(line, "Piskvork"); }

// "Piskvorky 20x20, 11:11, 0"
absl::Status ReadPsqHeader(absl::string_view line, RecordBuilder& builder) {
  const std::vector<std::string> words =
      absl::StrSplit(line, absl::ByAnyChar(" x,"), absl::SkipEmpty());
  if (!IsPsqHeader(line) || words.size() < 3) {
    return BadInput("expected a header such as 'Piskvorky 20x20', not ", Quoted(line));
  }
  if (words[1] != words[2]) return BadInput("the board is not square");
  return builder.Start(FiveInARowName(builder, "gomoku"),
                       {{"size", words[1]}, {"opening", "free"}});
}

// The column and the row, from 1, and perhaps the milliseconds; empty if the line is no move.
std::vector<int> PsqNumbers(absl::string_view line) {
  std::vector<int> numbers;
  for (const absl::string_view field : absl::StrSplit(line, ',', absl::SkipWhitespace())) {
    if (!absl::SimpleAtoi(field, &numbers.emplace_back()) || numbers.back() < 0) return {};
  }
  return numbers.size() < 2 ? std::vector<int>() : numbers;
}

// The moves end at the first line that is none. `trailer` gathers the lines from there on.
absl::Status ReadPsqLine(absl::string_view raw, absl::string_view line, RecordBuilder& builder,
                         std::vector<absl::string_view>& trailer) {
  if (line.front() == '#') return absl::OkStatus();
  if (!builder.started()) return ReadPsqHeader(line, builder);
  const std::vector<int> numbers = PsqNumbers(line);
  if (numbers.empty() || (!trailer.empty() && numbers.size() < 3)) {
    trailer.push_back(raw);
    return absl::OkStatus();
  }
  if (!trailer.empty()) return builder.Refuse(trailer.front(), "expected column,row,milliseconds");
  QIYUAN_RETURN_IF_ERROR(PlayStone({numbers[0] - 1, numbers[1] - 1}, line, builder));
  if (numbers.size() > 2) builder.last_move().time = Milliseconds(numbers[2]);
  return absl::OkStatus();
}

absl::Status ReadPsq(absl::string_view game_text, RecordBuilder& builder) {
  std::vector<absl::string_view> trailer;
  QIYUAN_RETURN_IF_ERROR(
      builder.ReadLines(game_text, [&](absl::string_view raw, absl::string_view line) {
        return ReadPsqLine(raw, line, builder, trailer);
      }));
  if (!builder.started()) return BadInput("the header is missing");
  for (Seat seat = 0; seat < 2 && seat < std::ssize(trailer); ++seat) {
    if (int status = 0; absl::SimpleAtoi(trailer[seat], &status)) break;
    if (trailer[seat] != "?") builder.Name(seat, trailer[seat]);
  }
  return absl::OkStatus();
}

absl::StatusOr<std::string> WritePsq(const Record& whole) {
  QIYUAN_ASSIGN_OR_RETURN(const Record record, AsStonesFromEmpty(whole));
  const int size = (*NewGame(record.spec))->spec().Integer("size");
  std::string text = absl::StrCat("Piskvorky ", size, "x", size, ", 11:11, 0\n");
  for (const RecordedMove& move : record.moves) {
    if (move.text == "pass") return BadInput("a .psq file has no passes; use .sgf");
    const SgfPoint point = *StonePlace(move.text, size);
    absl::StrAppend(&text, point.column + 1, ",", point.row + 1, ",",
                    move.time.value_or(Milliseconds(0)).count(), "\n");
  }
  for (const Seat seat : {0, 1}) {
    text += LineIfAny("", record.NameOf(seat).empty() ? "?" : record.NameOf(seat));
  }
  return text + "-1\n";
}

bool IsPointList(absl::string_view line) {
  const std::size_t points = ConsumePoints(line).size();
  return points > 0 && (line.empty() || line.front() == '#' || points > 3);
}

absl::Status ReadPointList(absl::string_view line, RecordBuilder& builder) {
  QIYUAN_RETURN_IF_ERROR(builder.Start(FiveInARowName(builder, "gomoku"), {{"opening", "free"}}));
  for (const std::string& point : ConsumePoints(line)) QIYUAN_RETURN_IF_ERROR(builder.Play(point));
  return line.empty() ? absl::OkStatus() : builder.Refuse(line, "expected a point such as h8");
}

absl::StatusOr<std::string> WritePointList(const Record& whole) {
  QIYUAN_ASSIGN_OR_RETURN(const Record record, AsStonesFromEmpty(whole));
  if (record.moves.empty()) return BadInput("a list of points needs a move");
  std::string text;
  for (const RecordedMove& move : record.moves) text += move.text;
  return text + "\n";
}

// After a header, a library is its tree in prefix order. A node is a point and flags, and then
// whatever the flags announce, all in pairs of bytes.
constexpr std::size_t kRenLibHeaderBytes = 20;
enum RenLibFlag {
  kExtended = 1,
  kNoMove = 2,
  kCommented = 8,
  kOldComment = 0x20,
  kLeaf = 0x40,
  kHasSibling = 0x80
};

bool IsRenLib(absl::string_view head) { return absl::StartsWith(head, "\xFFRenLib\xFF"); }

// False if the bytes run out.
bool ConsumeRenLibText(absl::string_view& bytes, std::string& text) {
  const std::size_t length = bytes.find('\0');
  if (length == absl::string_view::npos) return false;
  const absl::string_view raw = bytes.substr(0, length);
  // One comment is often too short to tell its encoding by, and most libraries are Chinese.
  text = io::DecodeText(raw, io::DetectEncoding(raw).value_or(io::kGbk)).value_or("");
  std::replace(text.begin(), text.end(), '\b', '\n');  // It parts the heading from the rest.
  bytes.remove_prefix(std::min(bytes.size(), length / 2 * 2 + 2));
  return true;
}

absl::Status ReadRenLib(absl::string_view bytes, RecordBuilder& builder) {
  if (!IsRenLib(bytes) || bytes.size() < kRenLibHeaderBytes)
    return BadInput("it is no RenLib file");
  QIYUAN_RETURN_IF_ERROR(
      builder.Start(FiveInARowName(builder, "renju"), {{"size", "15"}, {"opening", "free"}}));
  bytes.remove_prefix(kRenLibHeaderBytes);
  return ReadInPrefixOrder(builder, [&]() -> absl::StatusOr<Kin> {
    if (bytes.size() < 2) return BadInput("the file is cut short");
    const int place = static_cast<unsigned char>(bytes[0]);
    const int flags = static_cast<unsigned char>(bytes[1]);
    const bool has_label = (flags & kExtended) != 0 && bytes.size() >= 4 && (bytes[3] & 1) != 0;
    bytes.remove_prefix(std::min<std::size_t>(bytes.size(), (flags & kExtended) != 0 ? 4 : 2));
    std::string comment;
    std::string label;
    if (((flags & (kCommented | kOldComment)) != 0 && !ConsumeRenLibText(bytes, comment)) ||
        (has_label && !ConsumeRenLibText(bytes, label))) {
      return BadInput("the file is cut short");
    }
    const SgfPoint point = {place % 16 - 1, place / 16};
    // A label belongs to the position in which its point is a choice.
    if (!label.empty() && place != 0)
      builder.Mark("LB", absl::StrCat(SgfValue(point).substr(1, 2), ":", label));
    if (place != 0 && (flags & kNoMove) == 0) {
      QIYUAN_RETURN_IF_ERROR(PlayStone(point, StoneName(point, 15), builder));
    }
    if (!comment.empty()) builder.Comment(comment);
    return Kin{(flags & kLeaf) == 0, (flags & kHasSibling) != 0};
  });
}

LineRole PsqLineRole(absl::string_view line) {
  if (line.front() == '#') return LineRole::kFiller;
  return IsPsqHeader(line) ? LineRole::kOpener : LineRole::kBody;
}

}  // namespace

std::vector<Format> GomokuFormats() {
  const std::vector<std::string> games = {"gomoku", "renju"};
  const auto cut_psq = [](Source& source) { return CutLines(source, PsqLineRole); };
  Format psq = {"psq", "psq", games, IsPsqHeader, cut_psq, ReadPsq, WritePsq};
  psq.separator = std::nullopt;
  Format renlib = {"renlib", "lib", games, IsRenLib, CutWholeBytes, ReadRenLib};
  renlib.is_binary = true;
  return {psq,
          {"points", "txt", games, IsPointList, CutOneLine, ReadPointList, WritePointList},
          renlib};
}

}  // namespace qiyuan::records
