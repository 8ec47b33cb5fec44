#include "engine/records/go_sgf.h"

#include <algorithm>
#include <cmath>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "engine/records/go_setup.h"
#include "rules/go/vertex.h"
#include "rules/text.h"

namespace qiyuan::records {
namespace {

// The property's first value; empty if there is none.
absl::string_view ValueOf(const SgfNode& node, const std::string& name) {
  const auto found = node.find(name);
  return found == node.end() ? "" : absl::StripAsciiWhitespace(found->second.front());
}

absl::StatusOr<go::Point> ParsePoint(absl::string_view text, int size) {
  const auto on_board = [&](char letter) { return letter >= 'a' && letter < 'a' + size; };
  if (text.size() != 2 || !on_board(text[0]) || !on_board(text[1])) {
    return BadInput(Quoted(text), " is not a point of the board");
  }
  return go::PointAt(text[0] - 'a', size - 1 - (text[1] - 'a'));
}

// Each value is a point, or a rectangle given by two corners.
absl::StatusOr<std::vector<std::string>> VerticesOf(const SgfNode& node, const std::string& name,
                                                    int size) {
  std::vector<std::string> vertices;
  if (ValueOf(node, name).empty()) return vertices;
  for (const std::string& value : node.at(name)) {
    const std::vector<absl::string_view> corners = absl::StrSplit(value, absl::MaxSplits(':', 1));
    QIYUAN_ASSIGN_OR_RETURN(const go::Point top_left, ParsePoint(corners.front(), size));
    QIYUAN_ASSIGN_OR_RETURN(const go::Point bottom_right, ParsePoint(corners.back(), size));
    for (int row = go::RowOf(bottom_right); row <= go::RowOf(top_left); ++row) {
      for (int column = go::ColumnOf(top_left); column <= go::ColumnOf(bottom_right); ++column) {
        vertices.push_back(go::VertexText(go::PointAt(column, row)));
      }
    }
    if (std::ssize(vertices) > size * size) return BadInput(name, " names points twice");
  }
  return vertices;
}

absl::StatusOr<std::unique_ptr<Game>> EmptyBoard(const SgfNode& root, const GameSpec& rules) {
  if (const absl::string_view kind = ValueOf(root, "GM"); !kind.empty() && kind != "1") {
    return BadInput("it is not a game of Go");
  }
  double komi = rules.Number("komi");
  if (!ValueOf(root, "KM").empty()) {
    QIYUAN_ASSIGN_OR_RETURN(komi, ParseNumber(ValueOf(root, "KM"), "KM", -1000, 1000));
    // Chinese records count komi in stones, each worth two points: 3.75 means 7.5.
    if (std::abs(std::fmod(komi, 0.5)) == 0.25) komi *= 2;
  }
  int size = go::kMaxSize;
  if (!ValueOf(root, "SZ").empty()) {
    QIYUAN_ASSIGN_OR_RETURN(size, ParseInt(ValueOf(root, "SZ"), "SZ", go::kMinSize, go::kMaxSize));
  }
  return NewGame(absl::StrCat("go:size=", size, ",komi=", komi, ",scoring=", rules.Value("scoring"),
                              ",compensation=", rules.Value("compensation")));
}

// HA only says that the first black stones are a handicap; they may not be as many as it claims.
absl::Status ApplySetup(const SgfNode& node, bool expects_handicap, Game& game) {
  const int size = game.spec().Integer("size");
  GoSetup setup;
  QIYUAN_ASSIGN_OR_RETURN(setup.black, VerticesOf(node, "AB", size));
  QIYUAN_ASSIGN_OR_RETURN(setup.white, VerticesOf(node, "AW", size));
  QIYUAN_ASSIGN_OR_RETURN(setup.empty, VerticesOf(node, "AE", size));
  if (const absl::string_view player = ValueOf(node, "PL"); !player.empty()) {
    QIYUAN_ASSIGN_OR_RETURN(const int index, ParseChoice(player, "PL", {"B", "W", "1", "2"}));
    setup.to_move = index % 2;
  }
  setup.is_handicap = expects_handicap && setup.black.size() >= 2 && setup.white.empty();
  const bool changes_turn = setup.to_move && setup.to_move != game.ToMove();
  return setup.ChangesStones() || changes_turn ? SetUp(game, setup) : absl::OkStatus();
}

absl::Status ApplyMove(Seat seat, absl::string_view point_text, Game& game) {
  if (point_text.empty() || point_text == "tt") return game.PlayAs(seat, "pass");
  QIYUAN_ASSIGN_OR_RETURN(const go::Point point,
                          ParsePoint(point_text, game.spec().Integer("size")));
  return game.PlayAs(seat, go::VertexText(point));
}

}  // namespace

absl::StatusOr<std::unique_ptr<Game>> GoFromSgf(const std::vector<SgfNode>& nodes,
                                                const GameSpec& rules, int moves) {
  QIYUAN_ASSIGN_OR_RETURN(std::unique_ptr<Game> game, EmptyBoard(nodes.front(), rules));
  const bool has_handicap = ParseInt(ValueOf(nodes.front(), "HA"), "HA", 2, go::kMaxArea).ok();
  int played = 0;
  for (const SgfNode& node : nodes) {
    QIYUAN_RETURN_IF_ERROR(ApplySetup(node, has_handicap && played == 0, *game));
    for (const auto& [name, seat] : {std::pair("B", 0), std::pair("W", 1)}) {
      if (!node.contains(name)) continue;
      if (played++ == moves) return game->WithTurn(seat);
      if (const absl::Status status = ApplyMove(seat, ValueOf(node, name), *game); !status.ok()) {
        return BadInput("move ", played, ": ", status.message());
      }
    }
  }
  return game;
}

}  // namespace qiyuan::records
