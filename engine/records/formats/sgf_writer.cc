// Writing SGF records of Go, gomoku and renju.

#include <algorithm>

#include "absl/strings/match.h"
#include "engine/interface/version.h"
#include "engine/records/formats/go_sgf.h"
#include "engine/records/formats/sgf_nodes.h"
#include "engine/records/formats/stones.h"
#include "engine/records/notes.h"
#include "engine/records/text.h"
#include "rules/common/status.h"
#include "rules/go/vertex.h"

namespace qiyuan::records {
namespace {

// The file's own words, as long as they are true.
std::string SgfResultText(const Record& record) {
  const Result& result = record.result;
  const absl::string_view said = ValueOf(record.headers, "RE");
  const Result read = ParseSgfResult(said);
  if (read.finished == result.finished && read.winners == result.winners) return std::string(said);
  if (!result.finished) return "";
  if (result.IsDraw()) return "0";
  const std::string how = result.ending == Ending::kResignation ? "R"
                          : result.ending == Ending::kTime      ? "T"
                          : result.ending == Ending::kForfeit   ? "F"
                          : result.margin                       ? absl::StrCat(*result.margin)
                                                                : "";
  return absl::StrCat(result.WonBy(0) ? "B+" : "W+", how);
}

// Both games' positions start with rows of X and O.
std::string SgfChanges(const std::vector<std::string>& before, absl::string_view position) {
  const std::vector<std::string> rows = BoardRows(position);
  std::string text;
  for (const auto& [name, letter] :
       {std::pair("AB", 'X'), std::pair("AW", 'O'), std::pair("AE", '.')}) {
    std::string values;
    for (int row = 0; row < std::ssize(rows); ++row) {
      for (int column = 0; column < std::ssize(rows); ++column) {
        if (rows[row][column] == letter && before[row][column] != letter)
          values += SgfValue({column, row});
      }
    }
    if (!values.empty()) absl::StrAppend(&text, name, values);
  }
  return text;
}

bool HasSetUps(const Line& line) {
  return std::ranges::any_of(line, [](const RecordedMove& node) {
    return !node.position.empty() || std::ranges::any_of(node.variations, HasSetUps);
  });
}

Properties WithoutStructure(Properties properties) {
  std::erase_if(properties, [](const Property& one) { return IsSgfStructure(one.name); });
  return properties;
}

class SgfWriter {
 public:
  SgfWriter(const Record& record, const Game& start)
      : record_(record),
        start_(start),
        is_go_(start.spec().name() == "go"),
        size_(start.spec().Integer("size")) {}

  std::string Write() && {
    WriteRoot();
    // Only a set-up needs the position before it, and playing the moves is most of the work.
    WriteLine(record_.moves, HasSetUps(record_.moves) ? &start_ : nullptr);
    return std::move(text_) + ")\n";
  }

 private:
  void WriteRoot() {
    Properties headers;
    const auto add = [&](const std::string& name, absl::string_view value) {
      if (!value.empty()) headers.push_back({name, std::string(value)});
    };
    if (is_go_) {
      headers = GoRootProperties(record_, start_);
    } else if (!record_.unstated.contains("rules")) {
      add("RU", FiveRuleText(start_.spec(), ValueOf(record_.headers, "RU")));
    }
    add("PB", record_.NameOf(0));
    add("PW", record_.NameOf(1));
    add("RE", SgfResultText(record_));
    add("EV", record_.event);
    add("DT", record_.date);
    constexpr absl::string_view kFixed[] = {"FF", "GM", "CA", "SZ", "PL"};
    for (const auto& [own, value] : WithoutStructure(record_.headers)) {
      // Of these the first value has been written, or else the truth in its place.
      const bool is_spelt = own == "RE" || own == "RU" || (is_go_ && (own == "KM" || own == "HA"));
      if (is_spelt && value == ValueOf(record_.headers, own)) continue;
      if (std::ranges::count(kFixed, own) == 0)
        headers.push_back({HeaderNameIn(own, &HeaderNames::sgf), value});
    }
    const bool is_copy = !ValueOf(record_.headers, "AP").empty() || !record_.unstated.empty() ||
                         (record_.format == "sgf" && !record_.headers.empty());
    const std::string stones =
        SgfChanges(std::vector(size_, std::string(size_, '.')), start_.StartText());
    const bool tells_turn =
        (!stones.empty() || start_.ToMove() != 0) && !record_.unstated.contains("turn");
    const absl::string_view turn =
        tells_turn ? kColourLetters[start_.ToMove()] : ValueOf(record_.headers, "PL");
    text_ = absl::StrCat("(;FF[4]GM[", is_go_ ? 1 : 4, "]CA[UTF-8]",
                         is_copy ? "" : absl::StrCat("AP[qiyuan:", kEngineVersion, "]"), "SZ[",
                         size_, "]", SgfProperties(headers), stones, SgfProperty("PL", turn),
                         SgfProperties(WithoutStructure(record_.marks)),
                         SgfProperty("C", record_.comment), "\n");
  }

  // The main line of each fork comes first, so the variations follow in reverse.
  void WriteLine(const Line& line, const Game* start) {
    const std::unique_ptr<Game> game = start != nullptr ? start->Clone() : nullptr;
    std::vector<std::pair<const RecordedMove*, std::unique_ptr<Game>>> forks;
    for (const RecordedMove& node : line) {
      if (!node.variations.empty()) {
        forks.emplace_back(&node, game ? game->Clone() : nullptr);
        text_ += '(';
      }
      WriteNode(node, game.get());
    }
    for (; !forks.empty(); forks.pop_back()) {
      text_ += ')';
      for (const Line& variation : forks.back().first->variations) {
        text_ += '(';
        WriteLine(variation, forks.back().second.get());
        text_ += ')';
      }
    }
  }

  void WriteNode(const RecordedMove& node, Game* game) {
    text_ += ';';
    if (game != nullptr) {
      if (!node.position.empty())
        text_ += SgfChanges(BoardRows(*game->PositionText()), node.position);
      Advance(*game, node).IgnoreError();
    }
    if (const std::string move = MoveValue(node.text); !move.empty()) {
      absl::StrAppend(&text_, kColourLetters[node.seat], move);
    }
    absl::StrAppend(&text_, SgfProperties(WithoutStructure(node.marks)),
                    SgfProperty("C", NoteOn(node)), "\n");
  }

  // Empty if it is no move on this board.
  std::string MoveValue(const std::string& move) const {
    if (move.empty()) return "";
    if (move == "pass") return "[]";
    if (!is_go_) {
      const std::optional<SgfPoint> point = StonePlace(move, size_);
      return point ? SgfValue(*point) : "";
    }
    const absl::StatusOr<go::Point> point = go::ParseVertex(move, size_);
    return point.ok() ? SgfValue({go::ColumnOf(*point), size_ - 1 - go::RowOf(*point)}) : "";
  }

  const Record& record_;
  const Game& start_;
  const bool is_go_;
  const int size_;
  std::string text_;
};

absl::StatusOr<std::string> WriteSgfOf(const Record& record) {
  QIYUAN_ASSIGN_OR_RETURN(const std::unique_ptr<Game> start, StartOf(record));
  return SgfWriter(record, *start).Write();
}

}  // namespace

absl::StatusOr<std::string> WriteSgf(const Record& whole) {
  if (whole.spec == "go" || absl::StartsWith(whole.spec, "go:")) return WriteSgfOf(whole);
  QIYUAN_ASSIGN_OR_RETURN(const Record record, AsPlainStones(whole));
  return WriteSgfOf(record);
}

}  // namespace qiyuan::records
