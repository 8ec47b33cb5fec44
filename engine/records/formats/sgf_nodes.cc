#include "engine/records/formats/sgf_nodes.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "engine/records/notes.h"
#include "engine/records/result_words.h"
#include "engine/records/text.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::records {
namespace {

bool IsOneOf(absl::string_view name, std::initializer_list<absl::string_view> names) {
  return std::ranges::find(names, name) != names.end();
}

absl::Status AddSgfMove(RecordedMove node, absl::string_view value, const SgfDialect& dialect,
                        int size, RecordBuilder& builder) {
  const std::string written = absl::StrCat(kColourLetters[node.seat], "[", value, "]");
  node.text = "pass";
  if (!value.empty() && (value != "tt" || size > 19)) {
    const absl::StatusOr<SgfPoint> point = ParseSgfPoint(value, size);
    if (!point.ok()) return builder.Refuse(written, point.status().message());
    node.text = dialect.move_at(*point, size);
  }
  return builder.Add(std::move(node), written);
}

absl::Status AddSgfNode(const SgfNode& node, int index, const SgfDialect& dialect, int size,
                        RecordBuilder& builder) {
  const auto is_set_up = [](const Property& one) {
    return one.name.size() == 2 && IsOneOf(one.name, {"AB", "AW", "AE", "PL"});
  };
  std::string position;
  if (!builder.IsBroken() && (index == 0 || std::ranges::any_of(node.properties, is_set_up))) {
    absl::StatusOr<std::string> set_up = dialect.set_up(index);
    if (!set_up.ok())
      return index == 0 ? set_up.status() : builder.Refuse("a set-up", set_up.status().message());
    position = *std::move(set_up);
  }
  if (index == 0 && !position.empty()) {
    QIYUAN_RETURN_IF_ERROR(builder.game().SetPosition(std::exchange(position, {})));
  }
  bool has_move = false;
  for (const auto& [name, value] : node.properties) {
    if (name != "B" && name != "W") continue;
    has_move = true;
    QIYUAN_RETURN_IF_ERROR(
        AddSgfMove({.seat = name == "W", .position = std::exchange(position, {})},
                   absl::StripAsciiWhitespace(value), dialect, size, builder));
  }
  // After a foul, such a node can only add to its comment.
  if (has_move || index == 0 || builder.last_move().is_foul) return absl::OkStatus();
  return builder.Add({.position = position}, "a set-up");
}

}  // namespace

absl::Status ReadSgfNodes(const std::vector<SgfNode>& nodes, const SgfDialect& dialect,
                          RecordBuilder& builder) {
  const int size = builder.game().spec().Integer("size");
  std::vector<RecordBuilder::Place> places;
  for (int index = 0; index < std::ssize(nodes); ++index) {
    const SgfNode& node = nodes[index];
    builder.MoveToLine(node.line);
    if (index > 0) builder.JumpTo(places[node.parent]);
    QIYUAN_RETURN_IF_ERROR(AddSgfNode(node, index, dialect, size, builder));
    places.push_back(builder.here());
    for (const auto& [name, value] : node.properties) {
      if (name == "C") ReadNote(value, builder);
      if (index == 0 ? IsSgfMarkup(name) : !IsSgfStructure(name)) builder.Mark(name, value);
    }
  }
  return absl::OkStatus();
}

std::optional<Seat> NextSgfMover(const std::vector<SgfNode>& nodes, int index) {
  constexpr int kFurthest = 50;
  for (int next = index; next < std::min<int>(std::ssize(nodes), index + kFurthest); ++next) {
    if (next > index && nodes[next].parent != next - 1) break;
    if (nodes[next].Has("B") || nodes[next].Has("W")) return nodes[next].Has("B") ? 0 : 1;
  }
  return std::nullopt;
}

bool IsSgfStructure(absl::string_view name) {
  return IsOneOf(name, {"B", "W", "C", "AB", "AW", "AE"});
}

bool IsSgfMarkup(absl::string_view name) {
  return IsOneOf(name, {"AR", "CR", "DD", "LB", "LN", "MA", "SL", "SQ", "TR", "TB", "TW", "VW", "N",
                        "L", "M"});
}

Result ParseSgfResult(absl::string_view written) {
  const std::string text = absl::AsciiStrToUpper(written);
  if (text == "0") return Result::Draw(Ending::kOther);
  if (!StartsWithAny(text, {"B+", "W+"})) return ResultInWords(written, 0);
  const char how = text[2];
  Result result = Result::Win(text[0] == 'B' ? 0 : 1, how == 'R'   ? Ending::kResignation
                                                      : how == 'T' ? Ending::kTime
                                                      : how == 'F' ? Ending::kForfeit
                                                                   : Ending::kOther);
  if (const auto margin = ParseNumber(text.substr(2), "RE", 0, 1e6); margin.ok())
    result.margin = *margin;
  return result;
}

}  // namespace qiyuan::records
