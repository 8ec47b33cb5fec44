#include "engine/records/formats/go_setup.h"

#include <cmath>
#include <set>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "rules/go/vertex.h"

namespace qiyuan::records {
namespace {

// The fields of a position's text.
enum Field { kRows, kMover, kKo, kPasses, kBlackPrisoners, kWhitePrisoners, kHandicap };

int IndexInRows(go::Point point, int size) {
  return (size - 1 - go::RowOf(point)) * (size + 1) + go::ColumnOf(point);
}

}  // namespace

absl::StatusOr<std::string> PositionAfter(const Game& game, const GoSetup& setup) {
  QIYUAN_ASSIGN_OR_RETURN(const std::string position, game.PositionText());
  std::vector<std::string> fields = absl::StrSplit(position, ' ');
  const int size = game.spec().Integer("size");
  std::set<go::Point> named;
  for (const auto& [vertices, letter] :
       {std::pair(&setup.black, 'X'), std::pair(&setup.white, 'O'), std::pair(&setup.empty, '.')}) {
    for (const std::string& vertex : *vertices) {
      QIYUAN_ASSIGN_OR_RETURN(const go::Point point, go::ParseVertex(vertex, size));
      if (!named.insert(point).second) return BadInput(go::VertexText(point), " is named twice");
      fields[kRows][IndexInRows(point, size)] = letter;
    }
  }
  fields[kMover] = setup.to_move.value_or(setup.is_handicap ? 1 : game.ToMove()) == 0 ? "X" : "O";
  fields[kKo] = "-";
  fields[kPasses] = "0";
  if (setup.is_handicap) fields[kHandicap] = absl::StrCat(setup.black.size());
  return absl::StrJoin(fields, " ");
}

absl::Status SetUp(Game& game, const GoSetup& setup) {
  QIYUAN_ASSIGN_OR_RETURN(const std::string position, PositionAfter(game, setup));
  return game.SetPosition(position);
}

std::vector<std::string> StonesIn(absl::string_view position, char letter) {
  const std::vector<absl::string_view> rows = absl::StrSplit(Words(position)[kRows], '/');
  const int size = static_cast<int>(rows.size());
  std::vector<std::string> vertices;
  for (int row = 0; row < size; ++row) {
    for (int column = 0; column < size; ++column) {
      if (rows[size - 1 - row][column] != letter) continue;
      vertices.push_back(go::VertexText(go::PointAt(column, row)));
    }
  }
  return vertices;
}

int HandicapIn(absl::string_view position) {
  return std::stoi(std::string(Words(position)[kHandicap]));
}

std::string WithHandicap(absl::string_view position, int stones) {
  std::vector<std::string> fields = absl::StrSplit(position, ' ');
  fields[kHandicap] = absl::StrCat(stones);
  return absl::StrJoin(fields, " ");
}

double KomiInPoints(double komi) {
  return std::abs(std::fmod(komi, 0.5)) == 0.25 ? 2 * komi : komi;
}

}  // namespace qiyuan::records
