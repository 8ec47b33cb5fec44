// Reading SGF records of Go, gomoku and renju.

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "engine/records/format.h"
#include "engine/records/formats/go_sgf.h"
#include "engine/records/formats/sgf_nodes.h"
#include "engine/records/formats/stones.h"
#include "engine/records/text.h"
#include "rules/common/status.h"

namespace qiyuan::records {
namespace {

bool IsSgf(absl::string_view line) {
  if (absl::StrContains(line, "GM[Othello]")) return false;
  const bool lacks_semicolon =
      line.size() > 4 && line[0] == '(' && absl::ascii_isupper(line[1]) && line[3] == '[';
  return line == "(" || lacks_semicolon || StartsWithAny(line, {"(;", "( ;"}) ||
         ContainsAny(line, {"(;GM[", "(;FF["});
}

absl::Status StartFive(const std::vector<SgfNode>& nodes, RecordBuilder& builder) {
  const SgfNode& root = nodes.front();
  QIYUAN_ASSIGN_OR_RETURN(const int size, SgfSize(root, 15));
  RecordBuilder::Settings settings = {{"size", absl::StrCat(size)}, {"opening", "free"}};
  // Only renju's editors write GM[5].
  std::string name = FiveInARowName(builder, root.Value("GM") == "5" ? "renju" : "gomoku");
  if (const std::string rule = FiveRuleNamed(root.Value("RU")); !rule.empty()) {
    name = rule == "renju" ? "renju" : "gomoku";
    if (name == "gomoku") settings["rule"] = rule;
  } else if (name == "gomoku" && builder.HintedGame() != name) {
    builder.record().unstated.insert("rules");
  }
  for (const SgfNode& node : nodes) {
    for (const char* colour : kColourLetters) {
      const bool passes = node.Value(colour).empty() || (node.Value(colour) == "tt" && size < 20);
      if (node.Has(colour) && passes) settings["pass"] = "yes";
    }
  }
  return builder.Start(name, settings);
}

// Without PL, the next move tells whose turn it is.
absl::StatusOr<std::string> FivePositionAfter(const std::vector<SgfNode>& nodes, int index,
                                              const Game& game) {
  const SgfNode& node = nodes[index];
  const std::vector<std::string> before = BoardRows(*game.PositionText());
  std::vector<std::string> rows = before;
  for (const auto& [name, letter] :
       {std::pair("AE", '.'), std::pair("AB", 'X'), std::pair("AW", 'O')}) {
    QIYUAN_ASSIGN_OR_RETURN(const auto points, SgfPoints(node, name, game.spec().Integer("size")));
    for (const SgfPoint point : points) rows[point.row][point.column] = letter;
  }
  QIYUAN_ASSIGN_OR_RETURN(const std::optional<Seat> player, SgfPlayer(node));
  const Seat mover = player.value_or(NextSgfMover(nodes, index).value_or(game.ToMove()));
  return rows == before && mover == game.ToMove() ? "" : StonePosition(rows, mover);
}

void ReadSgfHeaders(const SgfNode& root, RecordBuilder& builder) {
  builder.Name(0, root.Value("PB"));
  builder.Name(1, root.Value("PW"));
  Record& record = builder.record();
  // Sina has its own names for these two.
  record.event = std::string(root.Value(root.Has("EV") ? "EV" : "TE"));
  record.date = std::string(root.Value(root.Has("DT") ? "DT" : "RD"));
  record.result = ParseSgfResult(root.Value("RE"));
  const bool has_stones = root.Has("AB") || root.Has("AW");
  if (root.Value("PL").empty() && has_stones) record.unstated.insert("turn");
  // The start shows any other turn.
  if (!has_stones && SgfPlayer(root).value_or(1) == 0) builder.Header("PL", root.Value("PL"));
  constexpr absl::string_view kTaken[] = {"FF", "GM", "CA", "SZ", "PL",
                                          "PB", "PW", "EV", "DT", kOwnKoRule};
  // In our own files, or without a value, these say nothing that the record does not.
  constexpr absl::string_view kSpelt[] = {"AP", "KM", "RU", "HA", "RE"};
  const bool is_ours = absl::StartsWith(root.Value("AP"), "qiyuan:");
  // The record has a field for only the first value of each of these.
  for (const char* name : {"PB", "PW", "EV", "DT"}) {
    bool is_further = false;
    for (const Property& property : root.properties) {
      if (property.name == name && !property.value.empty() && std::exchange(is_further, true))
        record.headers.push_back(property);
    }
  }
  for (const auto& [name, value] : root.properties) {
    if (IsSgfStructure(name) || IsSgfMarkup(name) || std::ranges::count(kTaken, name) > 0) continue;
    const bool is_blank = absl::StripAsciiWhitespace(value).empty();
    if ((is_ours || is_blank) && std::ranges::count(kSpelt, name) > 0) continue;
    // Any other may speak just by being there, as Pandanet's LT[] does.
    record.headers.push_back({OwnHeaderName(name, &HeaderNames::sgf), value});
  }
}

}  // namespace

absl::Status ReadSgf(absl::string_view game_text, RecordBuilder& builder) {
  QIYUAN_ASSIGN_OR_RETURN(const std::vector<SgfNode> nodes, ParseSgf(game_text, builder));
  ReadSgfHeaders(nodes.front(), builder);
  // Renju's editors also write GM[1], so there only the user can tell.
  const absl::string_view kind = nodes.front().Value("GM");
  const bool is_hinted = !FiveInARowName(builder, "").empty();
  if (kind != "4" && kind != "5" && !(is_hinted && (kind.empty() || kind == "1"))) {
    return ReadGoNodes(nodes, builder);
  }
  QIYUAN_RETURN_IF_ERROR(StartFive(nodes, builder));
  const auto set_up = [&](int index) { return FivePositionAfter(nodes, index, builder.game()); };
  return ReadSgfNodes(nodes, {set_up, StoneName}, builder);
}

std::vector<Format> SgfFormats() {
  const auto cut = [](Source& source) { return CutTree(source, /*has_escapes=*/true); };
  return {
      {"sgf", "sgf", {"go", "gomoku", "renju"}, IsSgf, cut, ReadSgf, WriteSgf, {.any_node = true}}};
}

}  // namespace qiyuan::records
