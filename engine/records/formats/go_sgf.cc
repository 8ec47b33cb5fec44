#include "engine/records/formats/go_sgf.h"

#include <cmath>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "engine/records/formats/go_setup.h"
#include "engine/records/notes.h"
#include "engine/records/text.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "rules/go/vertex.h"

namespace qiyuan::records {
namespace {

std::string VertexAt(SgfPoint point, int size) {
  return go::VertexText(go::PointAt(point.column, size - 1 - point.row));
}

absl::StatusOr<std::vector<std::string>> VerticesOf(const SgfNode& node, const std::string& name,
                                                    int size) {
  QIYUAN_ASSIGN_OR_RETURN(const std::vector<SgfPoint> points, SgfPoints(node, name, size));
  std::vector<std::string> vertices;
  vertices.reserve(points.size());
  for (const SgfPoint point : points) vertices.push_back(VertexAt(point, size));
  return vertices;
}

absl::StatusOr<double> ParseKomi(absl::string_view text) {
  QIYUAN_ASSIGN_OR_RETURN(double komi, ParseNumber(text, "KM", -1000, 1000));
  // Some servers count in hundredths.
  if (komi >= 250 && std::fmod(komi, 25) == 0) komi /= 100;
  return KomiInPoints(komi);
}

RecordBuilder::Settings SettingsOfRules(absl::string_view text) {
  const std::string rules = absl::AsciiStrToLower(text);
  if (StartsWithAny(rules, {"jap", "jp", "korea"})) return {{"scoring", "territory"}};
  if (StartsWithAny(rules, {"aga"})) return {{"compensation", "n-1"}};
  if (StartsWithAny(rules, {"nz", "new zealand", "tromp"})) return {{"compensation", "0"}};
  return {};
}

absl::Status StartGo(const SgfNode& root, RecordBuilder& builder) {
  if (const absl::string_view kind = root.Value("GM"); !kind.empty() && kind != "1") {
    return BadInput("GM is ", Quoted(kind), ", so it is not a game of Go");
  }
  RecordBuilder::Settings settings =
      SettingsOfRules(builder.HintedGame() == "go" ? "" : root.Value("RU"));
  QIYUAN_ASSIGN_OR_RETURN(const int size, SgfSize(root, go::kMaxSize));
  settings.insert({{"size", absl::StrCat(size)}, {"handicap", "0"}});
  if (!root.Value("KM").empty()) {
    QIYUAN_ASSIGN_OR_RETURN(const double komi, ParseKomi(root.Value("KM")));
    settings["komi"] = absl::StrCat(komi);
  }
  return builder.Start("go", settings);
}

// HA only says that the first black stones are a handicap; they may not be as many as it claims.
absl::Status ApplySetup(const SgfNode& node, bool expects_handicap, RecordBuilder& builder) {
  Game& game = builder.game();
  const int size = game.spec().Integer("size");
  GoSetup setup;
  QIYUAN_ASSIGN_OR_RETURN(setup.black, VerticesOf(node, "AB", size));
  QIYUAN_ASSIGN_OR_RETURN(setup.white, VerticesOf(node, "AW", size));
  QIYUAN_ASSIGN_OR_RETURN(setup.empty, VerticesOf(node, "AE", size));
  QIYUAN_ASSIGN_OR_RETURN(setup.to_move, SgfPlayer(node));
  setup.is_handicap = expects_handicap && setup.black.size() >= 2 && setup.white.empty();
  // Later on, a move's own colour says whose turn it was.
  const bool changes_turn = game.Plies() == 0 && setup.to_move && setup.to_move != game.ToMove();
  if (!setup.ChangesStones() && !changes_turn) return absl::OkStatus();
  QIYUAN_RETURN_IF_ERROR(SetUp(game, setup));
  if (const auto dropped = std::exchange(builder.record().moves, {}); !dropped.empty()) {
    builder.Comment(
        absl::StrCat("Starts where stones were set up, after ", dropped.size(), " moves."));
  }
  return absl::OkStatus();
}

absl::Status ApplyMove(Seat seat, absl::string_view text, RecordBuilder& builder) {
  const std::string written = absl::StrCat(seat == 0 ? "B[" : "W[", text, "]");
  if (text.empty() || text == "tt") return builder.Play(seat, "pass", written);
  const int size = builder.game().spec().Integer("size");
  const absl::StatusOr<SgfPoint> point = ParseSgfPoint(text, size);
  if (!point.ok()) return builder.Refuse(written, point.status().message());
  return builder.Play(seat, VertexAt(*point, size), written);
}

}  // namespace

absl::Status ReadGoNodes(const std::vector<SgfNode>& nodes, int moves, RecordBuilder& builder) {
  QIYUAN_RETURN_IF_ERROR(StartGo(nodes.front(), builder));
  const bool has_handicap = ParseInt(nodes.front().Value("HA"), "HA", 2, go::kMaxArea).ok();
  int played = 0;
  for (const SgfNode& node : nodes) {
    builder.MoveToLine(node.line);
    QIYUAN_RETURN_IF_ERROR(ApplySetup(node, has_handicap && played == 0, builder));
    for (const auto& [name, seat] : {std::pair("B", 0), std::pair("W", 1)}) {
      if (!node.Has(name)) continue;
      if (played++ == moves) {
        QIYUAN_ASSIGN_OR_RETURN(std::unique_ptr<Game> game, builder.game().WithTurn(seat));
        builder.Adopt(std::move(game));
        return absl::OkStatus();
      }
      QIYUAN_RETURN_IF_ERROR(ApplyMove(seat, node.Value(name), builder));
    }
    ReadNote(node.Value("C"), builder);
  }
  return absl::OkStatus();
}

absl::StatusOr<std::unique_ptr<Game>> GoFromSgf(const std::vector<SgfNode>& nodes,
                                                const GameSpec& rules, int moves) {
  RecordBuilder builder(rules.Text(), 1);
  QIYUAN_RETURN_IF_ERROR(ReadGoNodes(nodes, moves, builder));
  return builder.game().Clone();
}

}  // namespace qiyuan::records
