// SGF records of Go, gomoku and renju.

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "engine/records/format.h"
#include "engine/records/formats/go_setup.h"
#include "engine/records/formats/go_sgf.h"
#include "engine/records/formats/stones.h"
#include "engine/records/notes.h"
#include "engine/records/text.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "rules/go/vertex.h"

namespace qiyuan::records {
namespace {

constexpr std::array<const char*, 2> kColourLetters = {"B", "W"};

// RU holds the number that Gomocup gives the rule, or its name.
constexpr std::array<std::pair<const char*, const char*>, 6> kFiveRules = {{{"0", "freestyle"},
                                                                            {"1", "standard"},
                                                                            {"4", "renju"},
                                                                            {"2", "renju"},
                                                                            {"9", "caro"},
                                                                            {"8", "caro6"}}};

bool IsSgf(absl::string_view line) {
  if (absl::StrContains(line, "GM[Othello]")) return false;
  return line == "(" || StartsWithAny(line, {"(;", "( ;"}) || ContainsAny(line, {"(;GM[", "(;FF["});
}

Result ParseSgfResult(absl::string_view written) {
  const std::string text = absl::AsciiStrToUpper(written);
  if (text == "0" || StartsWithAny(text, {"DRAW", "JIGO"})) return Result::Draw(Ending::kOther);
  if (!StartsWithAny(text, {"B+", "W+"})) return {};
  const char how = text[2];
  Result result = Result::Win(text[0] == 'B' ? 0 : 1, how == 'R'   ? Ending::kResignation
                                                      : how == 'T' ? Ending::kTime
                                                      : how == 'F' ? Ending::kForfeit
                                                                   : Ending::kOther);
  if (const auto margin = ParseNumber(text.substr(2), "RE", 0, 1e6); margin.ok())
    result.margin = *margin;
  return result;
}

std::string SgfResultText(const Result& result) {
  if (!result.finished) return "";
  if (result.IsDraw()) return "0";
  const std::string how = result.ending == Ending::kResignation ? "R"
                          : result.ending == Ending::kTime      ? "T"
                          : result.ending == Ending::kForfeit   ? "F"
                          : result.margin                       ? absl::StrCat(*result.margin)
                                                                : "";
  return absl::StrCat(result.WonBy(0) ? "B+" : "W+", how);
}

absl::Status StartFive(const std::vector<SgfNode>& nodes, RecordBuilder& builder) {
  QIYUAN_ASSIGN_OR_RETURN(const int size, SgfSize(nodes.front(), 15));
  RecordBuilder::Settings settings = {{"size", absl::StrCat(size)}, {"opening", "free"}};
  std::string name = FiveInARowName(builder, "gomoku");
  const std::string told = absl::AsciiStrToLower(nodes.front().Value("RU"));
  for (const auto& [number, rule] : kFiveRules) {
    if (told != number && told != rule) continue;
    name = absl::string_view(rule) == "renju" ? "renju" : "gomoku";
    if (name == "gomoku") settings["rule"] = rule;
  }
  for (const SgfNode& node : nodes) {
    for (const char* colour : kColourLetters) {
      if (node.Has(colour) && node.Value(colour).empty()) settings["pass"] = "yes";
    }
  }
  return builder.Start(name, settings);
}

// Without PL, the next move tells whose turn it is.
absl::Status SetUpFive(const SgfNode& node, Seat next_mover, Game& game) {
  if (!node.Has("AB") && !node.Has("AW") && (!node.Has("PL") || game.Plies() > 0))
    return absl::OkStatus();
  if (game.Plies() > 0) return BadInput("stones are set up after the first move");
  std::vector<std::string> rows = BoardRows(game.StartText());
  for (const auto& [name, letter] : {std::pair("AB", 'X'), std::pair("AW", 'O')}) {
    QIYUAN_ASSIGN_OR_RETURN(const auto points, SgfPoints(node, name, game.spec().Integer("size")));
    for (const SgfPoint point : points) rows[point.row][point.column] = letter;
  }
  QIYUAN_ASSIGN_OR_RETURN(const std::optional<Seat> player, SgfPlayer(node));
  return game.SetPosition(StonePosition(rows, player.value_or(next_mover)));
}

absl::Status PlayFive(Seat seat, absl::string_view text, RecordBuilder& builder) {
  const std::string written = absl::StrCat(kColourLetters[seat], "[", text, "]");
  if (text.empty()) return builder.Play(seat, "pass", written);
  const int size = builder.game().spec().Integer("size");
  const absl::StatusOr<SgfPoint> point = ParseSgfPoint(text, size);
  if (!point.ok()) return builder.Refuse(written, point.status().message());
  return builder.Play(seat, StoneName(*point, size), written);
}

absl::Status ReadFiveNodes(const std::vector<SgfNode>& nodes, RecordBuilder& builder) {
  QIYUAN_RETURN_IF_ERROR(StartFive(nodes, builder));
  const auto first_move = std::find_if(nodes.begin(), nodes.end(), [](const SgfNode& node) {
    return node.Has("B") || node.Has("W");
  });
  const Seat first_mover = first_move != nodes.end() && !first_move->Has("B") ? 1 : 0;
  for (const SgfNode& node : nodes) {
    builder.MoveToLine(node.line);
    QIYUAN_RETURN_IF_ERROR(SetUpFive(node, first_mover, builder.game()));
    for (const Seat seat : {0, 1}) {
      if (!node.Has(kColourLetters[seat])) continue;
      QIYUAN_RETURN_IF_ERROR(PlayFive(seat, node.Value(kColourLetters[seat]), builder));
    }
    ReadNote(node.Value("C"), builder);
  }
  return absl::OkStatus();
}

absl::Status ReadSgf(absl::string_view game_text, RecordBuilder& builder) {
  QIYUAN_ASSIGN_OR_RETURN(const std::vector<SgfNode> nodes, ParseSgfMainLine(game_text, builder));
  const SgfNode& root = nodes.front();
  builder.Name(0, root.Value("PB"));
  builder.Name(1, root.Value("PW"));
  builder.record().event = std::string(root.Value("EV"));
  builder.record().date = std::string(root.Value("DT"));
  builder.record().result = ParseSgfResult(root.Value("RE"));
  if (root.Value("GM") == "4") return ReadFiveNodes(nodes, builder);
  return ReadGoNodes(nodes, std::numeric_limits<int>::max(), builder);
}

// Nothing if there is no value.
std::string SgfProperty(absl::string_view name, absl::string_view value) {
  if (value.empty()) return "";
  return absl::StrCat(name, "[", absl::StrReplaceAll(value, {{"\\", "\\\\"}, {"]", "\\]"}}), "]");
}

std::string SgfValue(SgfPoint point) {
  return {'[', static_cast<char>('a' + point.column), static_cast<char>('a' + point.row), ']'};
}

// Both games' positions start with rows of X and O.
std::string SgfSetup(const Game& start) {
  const std::vector<std::string> rows = BoardRows(start.StartText());
  std::string text;
  for (const auto& [name, letter] : {std::pair("AB", 'X'), std::pair("AW", 'O')}) {
    std::string values;
    for (int row = 0; row < std::ssize(rows); ++row) {
      for (int column = 0; column < std::ssize(rows); ++column) {
        if (rows[row][column] == letter) values += SgfValue({column, row});
      }
    }
    if (!values.empty()) absl::StrAppend(&text, name, values);
  }
  if (!text.empty() || start.ToMove() != 0)
    text += SgfProperty("PL", kColourLetters[start.ToMove()]);
  return text;
}

std::string GoRootProperties(const Game& start) {
  const GameSpec& spec = start.spec();
  const char* rules = spec.Value("scoring") == "territory"  ? "Japanese"
                      : spec.Value("compensation") == "n-1" ? "AGA"
                      : spec.Value("compensation") == "0"   ? "Tromp-Taylor"
                                                            : "Chinese";
  const int handicap = HandicapIn(start.StartText());
  return absl::StrCat(SgfProperty("KM", spec.Value("komi")), SgfProperty("RU", rules),
                      SgfProperty("HA", handicap > 0 ? absl::StrCat(handicap) : ""));
}

std::string FiveRootProperties(const GameSpec& spec) {
  const std::string rule = spec.Has("rule") ? spec.Value("rule") : "renju";
  const auto* found = std::find_if(kFiveRules.begin(), kFiveRules.end(),
                                   [&](const auto& entry) { return rule == entry.second; });
  return SgfProperty("RU", found->first);
}

std::string SgfMoveValue(const std::string& move, bool is_go, int size) {
  if (move == "pass") return "[]";
  if (!is_go) return SgfValue(StonePlace(move, size));
  const go::Point point = *go::ParseVertex(move, size);
  return SgfValue({go::ColumnOf(point), size - 1 - go::RowOf(point)});
}

absl::StatusOr<std::string> WriteSgf(const Record& whole) {
  const bool is_go = whole.spec == "go" || absl::StartsWith(whole.spec, "go:");
  QIYUAN_ASSIGN_OR_RETURN(const Record record, is_go ? whole : AsPlainStones(whole));
  QIYUAN_ASSIGN_OR_RETURN(const std::unique_ptr<Game> start, Replay(record, 0));
  const int size = start->spec().Integer("size");
  std::string text = absl::StrCat(
      "(;FF[4]GM[", is_go ? 1 : 4, "]CA[UTF-8]AP[qiyuan:" QIYUAN_VERSION "]SZ[", size, "]",
      is_go ? GoRootProperties(*start) : FiveRootProperties(start->spec()),
      SgfProperty("PB", record.NameOf(0)), SgfProperty("PW", record.NameOf(1)),
      SgfProperty("RE", SgfResultText(record.result)), SgfProperty("EV", record.event),
      SgfProperty("DT", record.date), SgfSetup(*start), SgfProperty("C", record.comment), "\n");
  for (const RecordedMove& move : record.moves) {
    absl::StrAppend(&text, ";", kColourLetters[move.seat], SgfMoveValue(move.text, is_go, size),
                    SgfProperty("C", NoteOn(move)), "\n");
  }
  return text + ")\n";
}

}  // namespace

std::vector<Format> SgfFormats() {
  const auto cut = [](Source& source) { return CutTree(source, /*has_escapes=*/true); };
  return {{"sgf", "sgf", {"go", "gomoku", "renju"}, IsSgf, cut, ReadSgf, WriteSgf}};
}

}  // namespace qiyuan::records
