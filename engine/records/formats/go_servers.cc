// The records of three Go servers: Tygem's GIB, WBaduk's NGF and Pandanet's UGF. Each says a part
// of what SGF can, so each is read by being put into SGF.

#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/records/format.h"
#include "engine/records/formats/sgf_nodes.h"
#include "engine/records/text.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::records {
namespace {

using Texts = std::vector<std::string>;

// At least `count` of them, trimmed.
Texts FieldsOf(absl::string_view text, char separator, std::size_t count) {
  Texts fields = absl::StrSplit(text, separator);
  for (std::string& field : fields) absl::StripAsciiWhitespace(&field);
  fields.resize(std::max(fields.size(), count));
  return fields;
}

int NumberIn(absl::string_view text) { return ParseInt(text, "", -9999, 9999).value_or(0); }

// A point off the board is a pass.
std::string ServerMove(bool is_black, int column, int row, int size) {
  const bool on_board = std::min(column, row) >= 0 && std::max(column, row) < size;
  return absl::StrCat(is_black ? ";B" : ";W", on_board ? SgfValue({column, row}) : "[]");
}

// The Korean servers put the third stone at the top left.
std::string KoreanHandicap(int stones, int size) {
  if (stones < 2 || stones > 9) return "";
  const int near = size < 13 ? 2 : 3;
  const int far = size - 1 - near;
  const int middle = size / 2;
  const SgfPoint points[] = {{near, far},    {far, near},   {near, near},   {far, far},
                             {near, middle}, {far, middle}, {middle, near}, {middle, far}};
  const bool has_centre = stones > 4 && stones % 2 == 1;
  std::string text =
      absl::StrCat("HA[", stones, "]AB", has_centre ? SgfValue({middle, middle}) : "");
  for (int stone = 0; stone < stones - has_centre; ++stone) text += SgfValue(points[stone]);
  return text;
}

// "Anna (3K)" or "Anna   3K"
std::string ServerPlayer(const char* colour, absl::string_view text, char before_rank) {
  const std::size_t rank = std::min(text.rfind(before_rank), text.size());
  return SgfProperty(absl::StrCat("P", colour), absl::StripAsciiWhitespace(text.substr(0, rank))) +
         SgfProperty(absl::StrCat(colour, "R"),
                     absl::StripSuffix(absl::ClippedSubstr(text, rank + 1), ")"));
}

// From the first three numbers in the text.
std::string ServerDate(absl::string_view text) {
  std::vector<int> numbers;
  while (!text.empty() && numbers.size() < 3) {
    const absl::string_view digits = ConsumeDigits(text).substr(0, 8);
    if (digits.empty()) text.remove_prefix(1);
    for (std::size_t at = 0; at < digits.size(); at += at == 0 ? 4 : 2) {
      numbers.push_back(NumberIn(digits.substr(at, at == 0 ? 4 : 2)));
    }
  }
  return numbers.size() < 3
             ? ""
             : absl::StrFormat("DT[%04d-%02d-%02d]", numbers[0], numbers[1], numbers[2]);
}

std::string GibResult(std::map<std::string, std::string>& info) {
  const std::map<std::string, std::string> words = {
      {"3", "B+R"}, {"4", "W+R"}, {"7", "B+T"}, {"8", "W+T"}};
  const std::string& kind = info["GRLT"];
  if (words.contains(kind)) return words.at(kind);
  return kind == "0" || kind == "1"
             ? absl::StrCat(kind == "0" ? "B+" : "W+", NumberIn(info["ZIPSU"]) / 10.0)
             : "";
}

absl::Status ReadGib(absl::string_view game_text, RecordBuilder& builder) {
  constexpr int kSize = 19;
  std::map<std::string, std::string> info;
  std::string nodes;
  for (absl::string_view line : absl::StrSplit(game_text, '\n')) {
    line = absl::StripAsciiWhitespace(line);
    const Texts words = FieldsOf(line, ' ', 6);
    if (absl::ConsumePrefix(&line, "\\[")) {
      info.insert(std::pair<std::string, std::string>(
          absl::StrSplit(absl::StripSuffix(line, "\\]"), absl::MaxSplits('=', 1))));
    } else if (words[0] == "INI") {
      nodes += KoreanHandicap(NumberIn(words[3]), kSize);
    } else if (words[0] == "STO") {
      if (words[5].empty()) return BadInput("a move is cut short: ", Quoted(line));
      nodes += ServerMove(words[3] == "1", NumberIn(words[4]), NumberIn(words[5]), kSize);
    } else if (words[0] == "SKI") {
      nodes += nodes.rfind(";B") != std::string::npos && nodes.rfind(";B") == nodes.rfind(';')
                   ? ";W[]"
                   : ";B[]";
    }
  }
  if (info.empty()) return BadInput("it is no GIB file");
  for (const std::string& field : FieldsOf(info["GAMEINFOMAIN"], ',', 0)) {
    info.insert(
        std::pair<std::string, std::string>(absl::StrSplit(field, absl::MaxSplits(':', 1))));
  }
  const std::string komi =
      info["GONGJE"].empty() ? "" : absl::StrCat(NumberIn(info["GONGJE"]) / 10.0);
  return ReadSgf(
      absl::StrCat("(;SZ[19]", SgfProperty("KM", komi), SgfProperty("RE", GibResult(info)),
                   ServerPlayer("B", info["GAMEBLACKNAME"], '('),
                   ServerPlayer("W", info["GAMEWHITENAME"], '('), ServerDate(info["GAMEDATE"]),
                   SgfProperty("GN", info["GAMENAME"]), SgfProperty("PC", info["GAMEPLACE"]),
                   SgfProperty("OT", info["GAMETIME"]), SgfProperty("C", info["GAMECOMMENT"]),
                   nodes, ")"),
      builder);
}

bool IsNgfMove(absl::string_view line) {
  return line.size() == 9 && absl::StartsWith(line, "PM") && (line[4] == 'B' || line[4] == 'W') &&
         line[5] == line[8] && line[6] == line[7];
}

// Its headers are known by their lines. An older kind marks them with GI, and has another order.
absl::Status ReadNgf(absl::string_view game_text, RecordBuilder& builder) {
  Texts lines = FieldsOf(game_text, '\n', 12);
  if (absl::StartsWith(lines[0], "GI")) {
    for (std::string& line : lines) line = std::string(absl::StripPrefix(line, "GI"));
    const Texts old(lines.begin(), lines.begin() + 10);
    lines.insert(lines.begin(),
                 {old[0], old[6], old[1], old[2], old[4], old[7], "", old[9], old[5], "", old[3]});
  }
  QIYUAN_ASSIGN_OR_RETURN(const int size, ParseInt(lines[1], "the size on the second line", 2, 19));
  const int handicap = NumberIn(lines[5]);
  // The half point of an even game's komi is left out.
  const double komi = NumberIn(lines[7]) + (handicap == 0 ? 0.5 : 0);
  std::string sgf = absl::StrCat("(;SZ[", size, "]KM[", komi, "]", SgfProperty("GN", lines[0]),
                                 ServerPlayer("W", lines[2], ' '), ServerPlayer("B", lines[3], ' '),
                                 SgfProperty("PC", lines[4]), ServerDate(lines[8]),
                                 KoreanHandicap(handicap, size));
  for (const std::string& line : lines) {
    if (IsNgfMove(line)) sgf += ServerMove(line[4] == 'B', line[5] - 'B', line[6] - 'B', size);
  }
  QIYUAN_RETURN_IF_ERROR(ReadSgf(sgf + ")", builder));
  builder.record().result = ParseSgfResult(lines[10]);
  return absl::OkStatus();
}

std::string UgfRoot(std::map<std::string, std::string>& header) {
  std::string sgf;
  for (const char* colour : kColourLetters) {
    const Texts player = FieldsOf(header[absl::StrCat("Player", colour)], ',', 2);
    absl::StrAppend(&sgf, SgfProperty(absl::StrCat("P", colour), player[0]),
                    SgfProperty(absl::StrCat(colour, "R"), player[1]));
  }
  const Texts handicap = FieldsOf(header["Hdcp"], ',', 2);
  const Texts winner = FieldsOf(header["Winner"], ',', 2);
  const std::string result = winner[0] == "D" ? "0"
                             : winner[0] != "B" && winner[0] != "W"
                                 ? ""
                                 : absl::StrCat(winner[0], "+", winner[1] == "C" ? "R" : winner[1]);
  return absl::StrCat(sgf, SgfProperty("HA", handicap[0] == "0" ? "" : handicap[0]),
                      SgfProperty("KM", handicap[1]), SgfProperty("RE", result),
                      SgfProperty("RU", header["Rule"]), ServerDate(header["Date"]),
                      SgfProperty("GN", header["Title"]), SgfProperty("PC", header["Place"]),
                      SgfProperty("CP", header["Copyright"]), SgfProperty("GC", header["Comment"]));
}

absl::Status ReadUgf(absl::string_view game_text, RecordBuilder& builder) {
  std::map<std::string, Texts> sections;
  Texts* section = &sections[""];
  for (std::string& line : FieldsOf(game_text, '\n', 0)) {
    if (line.starts_with('[') && line.ends_with(']')) {
      section = &sections[line];
    } else if (!line.empty()) {
      section->push_back(std::move(line));
    }
  }
  std::map<std::string, std::string> header;
  for (const std::string& line : sections["[Header]"]) {
    header.insert(
        std::pair<std::string, std::string>(absl::StrSplit(line, absl::MaxSplits('=', 1))));
  }
  QIYUAN_ASSIGN_OR_RETURN(const int size, ParseInt(header["Size"], "Size", 2, 19));
  Texts nodes = {absl::StrCat("(;SZ[", size, "]", UgfRoot(header))};
  for (const std::string& line : sections["[Data]"]) {
    const Texts fields = FieldsOf(line, ',', 3);
    if (fields[0].size() != 2 || fields[1].empty()) return BadInput("not a move: ", Quoted(line));
    const int row =
        header["CoordinateType"] == "IGS" ? size - 1 - (fields[0][1] - 'A') : fields[0][1] - 'A';
    const std::string move = ServerMove(fields[1][0] == 'B', fields[0][0] - 'A', row, size);
    // Handicap stones have the number 0.
    (fields[2] == "0" ? nodes.front() : nodes.emplace_back()) +=
        fields[2] == "0" ? "A" + move.substr(1) : move;
  }
  std::size_t commented = 0;
  for (const std::string& line : sections["[ReviewComment]"]) {
    if (absl::StartsWith(line, ".Comment,")) {
      commented = std::clamp<std::size_t>(NumberIn(line.substr(9)), 1, nodes.size()) - 1;
    } else {
      nodes[commented] += SgfProperty("C", line);
    }
  }
  if (sections["[ReviewNode]"].size() > nodes.size() + 2)
    builder.record().unread.emplace_back("the review's own moves");
  return ReadSgf(absl::StrJoin(nodes, "") + ")", builder);
}

}  // namespace

std::vector<Format> GoServerFormats() {
  const auto is_gib = [](absl::string_view line) { return line == "\\HS"; };
  const auto is_ugf = [](absl::string_view line) { return line == "[Header]"; };
  return {{"gib", "gib", {"go"}, is_gib, CutWholeText, ReadGib},
          {"ngf", "ngf", {"go"}, IsNgfMove, CutWholeText, ReadNgf},
          {"ugf", "ugf", {"go"}, is_ugf, CutWholeText, ReadUgf}};
}

}  // namespace qiyuan::records
