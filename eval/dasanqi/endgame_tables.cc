#include "eval/dasanqi/endgame_tables.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "eval/learn/sealed_file.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::inline QIYUAN_ISA::dasanqi {
namespace {

constexpr char kTablesFormat[] = "qiyuan-tables";
constexpr int kTablesVersion = 1;
constexpr char kTablesGame[] = "dasanqi";

}  // namespace

std::string EndgameTables::RulesOf(const Variant& variant) {
  const auto flag = [](bool holds) { return holds ? "true" : "false"; };
  return absl::StrFormat("diagonals=%s,double=%s,protect=%s,fly=%s,minstones=%d,stuck=%s",
                         flag(variant.grid.HasDiagonals()),
                         variant.removal_per_mill ? "each" : "one", flag(variant.mills_protect),
                         flag(variant.flying), variant.min_stones,
                         variant.stuck_passes ? "pass" : "loss");
}

absl::StatusOr<EndgameTables> EndgameTables::Parse(absl::string_view bytes) {
  QIYUAN_ASSIGN_OR_RETURN(SealedFile file, SealedFile::Open(bytes, kTablesFormat, kTablesVersion));
  if (file.Text("game") != kTablesGame) return BadInput("it is for ", Quoted(file.Text("game")));
  QIYUAN_ASSIGN_OR_RETURN(const int least, file.Number("least", 1, 3));
  QIYUAN_ASSIGN_OR_RETURN(const int stones, file.Number("stones", 2 * least, kMostStones));
  if (!absl::StrContains(file.Text("rules"), absl::StrCat("minstones=", least, ","))) {
    return BadInput("its fields 'rules' and 'least' disagree");
  }
  EndgameTables tables(file.Text("rules"), least);
  for (std::size_t filled = 0; tables.stones_ < stones;) {
    for (tables.Grow(); filled < tables.tables_.size(); ++filled) {
      std::vector<std::uint8_t>& entries = tables.tables_[filled].entries;
      if (file.payload.size() < entries.size()) return BadInput("it lacks some of its tables");
      std::copy_n(file.payload.begin(), entries.size(), entries.begin());
      file.payload.remove_prefix(entries.size());
    }
  }
  if (!file.payload.empty()) return BadInput("it holds more than its tables");
  return tables;
}

std::string EndgameTables::Serialize() const {
  std::string payload;
  for (const Table& table : tables_) payload.append(table.entries.begin(), table.entries.end());
  return SealedFile{{{"game", kTablesGame},
                     {"rules", rules_},
                     {"least", absl::StrCat(least_stones_)},
                     {"stones", absl::StrCat(stones_)}},
                    payload}
      .Seal(kTablesFormat, kTablesVersion);
}

void EndgameTables::Grow() {
  ++stones_;
  for (int mover = least_stones_; mover <= stones_ - least_stones_; ++mover) {
    Table& table = tables_.emplace_back(Table{EndingIndex(mover, stones_ - mover), {}});
    table.entries.resize(table.index.size());
  }
}

}  // namespace qiyuan::inline QIYUAN_ISA::dasanqi
