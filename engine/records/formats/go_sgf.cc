#include "engine/records/formats/go_sgf.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "engine/io/encoding.h"
#include "engine/records/formats/go_setup.h"
#include "engine/records/formats/sgf_nodes.h"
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

absl::StatusOr<double> KomiOf(const SgfNode& root) {
  const std::string text = io::Narrowed(root.Has("KM") ? root.Value("KM") : root.Value("KO"));
  QIYUAN_ASSIGN_OR_RETURN(double komi, ParseNumber(text, "KM", -1000, 1000));
  const bool is_fox = std::ranges::count(root.properties, Property{"AP", "foxwq"}) > 0;
  // Some servers count in hundredths.
  if (komi >= (is_fox ? 25 : 250) && std::fmod(komi, 25) == 0) komi /= 100;
  if (is_fox && komi == 0 && !ParseInt(root.Value("HA"), "HA", 1, go::kMaxArea).ok()) {
    // Fox writes none for an even game.
    return StartsWithAny(absl::AsciiStrToLower(root.Value("RU")), {"chinese", "cn"}) ? 7.5 : 6.5;
  }
  return KomiInPoints(komi);
}

// The name that we write for those rules.
std::string UsualRulesName(absl::string_view text) {
  const std::string rules = absl::AsciiStrToLower(text);
  if (StartsWithAny(rules, {"jap", "jp", "korea", "日", "韩", "한국"})) return "Japanese";
  if (StartsWithAny(rules, {"aga"})) return "AGA";
  if (StartsWithAny(rules, {"nz", "new zealand", "tromp"})) return "NZ";
  return StartsWithAny(rules, {"goe", "ing"}) ? "GOE" : "Chinese";
}

RecordBuilder::Settings SettingsOfRules(absl::string_view text) {
  const std::string name = UsualRulesName(text);
  if (name == "Japanese") return {{"scoring", "territory"}, {"ko", "simple"}};
  if (name == "AGA") return {{"compensation", "n-1"}, {"ko", "situational"}};
  if (name == "NZ") {
    const char* ko = absl::StartsWithIgnoreCase(text, "tromp") ? "positional" : "situational";
    return {{"compensation", "0"}, {"suicide", "yes"}, {"ko", ko}};
  }
  if (name == "GOE") return {{"suicide", "yes"}, {"ko", "positional"}};
  return {{"ko", "positional"}};
}

std::string RulesNameOf(const GameSpec& spec) {
  if (spec.Value("scoring") == "territory") return "Japanese";
  if (spec.Value("compensation") == "n-1") return "AGA";
  if (spec.Value("compensation") == "0") return "NZ";
  return spec.Flag("suicide") ? "GOE" : "Chinese";
}

bool ClaimsHandicap(const SgfNode& root) {
  return ParseInt(root.Value("HA"), "HA", 2, go::kMaxArea).ok();
}

absl::Status StartGo(const SgfNode& root, RecordBuilder& builder) {
  if (const absl::string_view kind = root.Value("GM"); !kind.empty() && kind != "1") {
    return BadInput("GM is ", Quoted(kind), ", so it is not a game of Go");
  }
  const bool is_hinted = builder.HintedGame() == "go";
  RecordBuilder::Settings settings;
  if (!is_hinted) settings = SettingsOfRules(root.Value("RU"));
  if (!is_hinted && root.Has(kOwnKoRule)) settings["ko"] = std::string(root.Value(kOwnKoRule));
  QIYUAN_ASSIGN_OR_RETURN(const int size, SgfSize(root, go::kMaxSize));
  settings.insert({{"size", absl::StrCat(size)}, {"handicap", "0"}});
  if (root.Value("RU").empty() && !is_hinted) builder.record().unstated.insert("rules");
  // Sina calls it KO.
  if (!root.Value("KM").empty() || (!root.Has("KM") && KomiOf(root).ok())) {
    QIYUAN_ASSIGN_OR_RETURN(const double komi, KomiOf(root));
    settings["komi"] = absl::StrCat(komi);
  } else if (!is_hinted) {
    builder.record().unstated.insert("komi");
    if (ClaimsHandicap(root)) settings["komi"] = "0.5";
  }
  return builder.Start("go", settings);
}

// HA only says that the first black stones are a handicap; they may not be as many as it claims.
absl::StatusOr<std::string> GoPositionAfter(const std::vector<SgfNode>& nodes, int index,
                                            const Game& game) {
  const SgfNode& node = nodes[index];
  const int size = game.spec().Integer("size");
  GoSetup setup;
  QIYUAN_ASSIGN_OR_RETURN(setup.black, VerticesOf(node, "AB", size));
  QIYUAN_ASSIGN_OR_RETURN(setup.white, VerticesOf(node, "AW", size));
  QIYUAN_ASSIGN_OR_RETURN(setup.empty, VerticesOf(node, "AE", size));
  QIYUAN_ASSIGN_OR_RETURN(setup.to_move, SgfPlayer(node));
  // Later on, a move's own colour says whose turn it was.
  const bool changes_turn = game.Plies() == 0 && setup.to_move && setup.to_move != game.ToMove();
  if (!setup.ChangesStones() && !changes_turn) return "";
  if (!setup.to_move) setup.to_move = NextSgfMover(nodes, index);
  setup.is_handicap = ClaimsHandicap(nodes.front()) && game.Plies() == 0 &&
                      setup.black.size() >= 2 && setup.white.empty() &&
                      StonesIn(game.StartText(), 'X').empty();
  for (auto* vertices : {&setup.empty, &setup.black, &setup.white}) {
    std::ranges::sort(*vertices);
    vertices->erase(std::unique(vertices->begin(), vertices->end()), vertices->end());
  }
  // Editors clear a point and then fill it.
  for (auto* vertices : {&setup.empty, &setup.black}) {
    std::erase_if(*vertices, [&](const std::string& vertex) {
      return std::ranges::count(setup.white, vertex) > 0 ||
             (vertices == &setup.empty && std::ranges::count(setup.black, vertex) > 0);
    });
  }
  return PositionAfter(game, setup);
}

}  // namespace

absl::Status ReadGoNodes(const std::vector<SgfNode>& nodes, RecordBuilder& builder) {
  QIYUAN_RETURN_IF_ERROR(StartGo(nodes.front(), builder));
  const auto set_up = [&](int index) { return GoPositionAfter(nodes, index, builder.game()); };
  return ReadSgfNodes(nodes, {set_up, VertexAt}, builder);
}

absl::StatusOr<std::unique_ptr<Game>> GoFromSgf(std::vector<SgfNode> nodes, const GameSpec& rules,
                                                int moves) {
  std::optional<Seat> next;
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    SgfNode& node = nodes[index];
    if ((!node.Has("B") && !node.Has("W")) || moves-- > 0) continue;
    next = node.Has("B") ? 0 : 1;
    std::erase_if(node.properties,
                  [](const Property& one) { return one.name == "B" || one.name == "W"; });
    nodes.resize(index + 1);
  }
  RecordBuilder builder(rules.Text(), 1);
  QIYUAN_RETURN_IF_ERROR(ReadGoNodes(nodes, builder));
  builder.record().result = ParseSgfResult(nodes.front().Value("RE"));
  QIYUAN_RETURN_IF_ERROR(builder.Finish().status());
  return next ? builder.game().WithTurn(*next) : builder.game().Clone();
}

std::string CrossedStone(const Record& record, const Game& start) {
  if (start.info().name != "go") return "";
  const auto crossed = VerticesOf({record.marks}, "MA", start.spec().Integer("size"));
  if (!crossed.ok() || crossed->size() != 1) return "";
  for (const char letter : {'X', 'O'}) {
    if (std::ranges::count(StonesIn(start.StartText(), letter), crossed->front()) > 0)
      return crossed->front();
  }
  return "";
}

Properties GoRootProperties(const Record& record, const Game& start) {
  const SgfNode said = {record.headers};
  const GameSpec& spec = start.spec();
  Properties properties;
  if (!record.unstated.contains("komi")) {
    const bool holds = said.Has("KM") && KomiOf(said).value_or(NAN) == spec.Number("komi");
    properties.push_back({"KM", std::string(holds ? said.Value("KM") : spec.Value("komi"))});
  }
  if (!record.unstated.contains("rules")) {
    const std::string name = RulesNameOf(spec);
    const bool holds = said.Has("RU") && UsualRulesName(said.Value("RU")) == name;
    properties.push_back({"RU", holds ? std::string(said.Value("RU")) : name});
    if (SettingsOfRules(properties.back().value)["ko"] != spec.Value("ko"))
      properties.push_back({kOwnKoRule, spec.Value("ko")});
  }
  const int handicap = HandicapIn(start.StartText());
  if (said.Has("HA") || handicap > 0) {
    properties.push_back(
        {"HA", said.Has("HA") ? std::string(said.Value("HA")) : absl::StrCat(handicap)});
  }
  return properties;
}

}  // namespace qiyuan::records
