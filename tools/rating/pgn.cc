#include <algorithm>
#include <map>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/interface/game.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "tools/rating/sources.h"

namespace qiyuan::rating {
namespace {

// Takes `[Name "value"]` off the front. Writers often fail to escape quotes, so a value ends only
// at a quote that the closing bracket follows.
std::optional<std::pair<std::string, std::string>> TakeTag(absl::string_view& line) {
  const std::size_t open = line.find('"');
  if (open == absl::string_view::npos) return std::nullopt;
  const std::string name =
      absl::AsciiStrToLower(absl::StripAsciiWhitespace(line.substr(1, open - 1)));
  for (std::size_t close = open + 1; close < line.size(); ++close) {
    if (line[close] == '\\' && line.substr(close + 1) != "\"]") {
      ++close;
    } else if (line[close] == '"') {
      absl::string_view rest = absl::StripLeadingAsciiWhitespace(line.substr(close + 1));
      if (!absl::ConsumePrefix(&rest, "]")) continue;
      const absl::string_view value = line.substr(open + 1, close - open - 1);
      line = rest;
      return std::pair(name, absl::StrReplaceAll(absl::StripAsciiWhitespace(value),
                                                 {{"\\\"", "\""}, {"\\\\", "\\"}}));
    }
  }
  return std::nullopt;
}

// Othello's "21-43" as "0-1". Nothing if the result is no count of discs.
std::optional<std::string> ResultOfDiscs(absl::string_view result) {
  const std::pair<absl::string_view, absl::string_view> discs = absl::StrSplit(result, '-');
  const absl::StatusOr<int> black = ParseInt(discs.first, "", 0, 64);
  const absl::StatusOr<int> white = ParseInt(discs.second, "", 0, 64);
  constexpr int kFewestDiscs = 13;
  if (!black.ok() || !white.ok() || *black + *white < kFewestDiscs) return std::nullopt;
  return *black > *white ? "1-0" : *black < *white ? "0-1" : "1/2-1/2";
}

bool BlackMovesFirst(absl::string_view game) {
  return std::ranges::any_of(ListGames(), [&](const GameInfo* info) {
    const std::vector<std::string>& colours = info->refereeing.colours;
    return absl::EqualsIgnoreCase(game, info->name) && !colours.empty() && colours.front() == "黑";
  });
}

class PgnScanner {
 public:
  PgnScanner(const std::string& path, Sample& sample) : path_(path), sample_(sample) {}

  absl::Status Scan(absl::string_view text) {
    for (const absl::string_view line : absl::StrSplit(text, '\n')) {
      ++line_;
      QIYUAN_RETURN_IF_ERROR(ScanLine(line));
    }
    if (comment_line_ > 0) return Refuse(comment_line_, "this comment is never closed");
    if (game_line_ == 0) return BadInput(path_, " is neither PGN nor a result file of qiyuan");
    return EndGame();
  }

 private:
  absl::Status Refuse(int line, absl::string_view cause) const {
    return BadInput(path_, ":", line, ": ", cause);
  }

  absl::Status ScanLine(absl::string_view line) {
    if (comment_line_ == 0 && (absl::StartsWith(line, "%") || absl::StartsWith(line, "#"))) {
      return absl::OkStatus();
    }
    while (!line.empty()) {
      const char next = line.front();
      if (comment_line_ > 0) {
        if (next == '}') comment_line_ = 0;
      } else if (next == ';') {
        break;
      } else if (next == '{') {
        comment_line_ = line_;
      } else if (next == '[') {
        QIYUAN_RETURN_IF_ERROR(ReadTag(line));
        continue;
      } else if (!absl::ascii_isspace(next)) {
        has_moves_ = true;
      }
      line.remove_prefix(1);
    }
    return absl::OkStatus();
  }

  absl::Status ReadTag(absl::string_view& line) {
    const auto tag = TakeTag(line);
    if (!tag) return Refuse(line_, R"(a tag must look like [White "name"])");
    if (std::exchange(has_moves_, false) || tags_.contains(tag->first)) {
      QIYUAN_RETURN_IF_ERROR(EndGame());
    }
    if (tags_.empty()) game_line_ = line_;
    tags_.insert(*tag);
    return absl::OkStatus();
  }

  absl::Status EndGame() {
    if (tags_.empty()) return absl::OkStatus();
    std::map<std::string, std::string> tags = std::exchange(tags_, {});
    std::string result = absl::StrReplaceAll(tags["result"], {{" ", ""}, {"½", "1/2"}});
    const std::optional<std::string> by_discs = ResultOfDiscs(result);
    // Where Black moves first, the result names Black first.
    if (by_discs || BlackMovesFirst(tags["game"])) std::swap(tags["white"], tags["black"]);
    result = by_discs.value_or(result);
    if (result == "*" || result == "0-0") return absl::OkStatus();
    if (result != "1-0" && result != "0-1" && result != "1/2-1/2" && result != "0.5-0.5") {
      return Refuse(game_line_, "the game's Result must be 1-0, 0-1, 1/2-1/2 or *, not " +
                                    Quoted(tags["result"]));
    }
    const std::string first = tags.contains("red") ? tags["red"] : tags["white"];
    const std::string second = tags["black"];
    if (first.empty() || second.empty()) {
      return Refuse(game_line_, "the game needs the tags White (or Red) and Black");
    }
    if (first == second || first == "?" || second == "?") return absl::OkStatus();

    const std::string round = tags["round"] == "?" || tags["round"] == "-" ? "" : tags["round"];
    const auto partner = unpaired_.find({tags["event"], round, second, first});
    const bool is_paired = partner != unpaired_.end();
    const int unit = is_paired ? unpaired_.extract(partner).mapped() : sample_.NewUnit();
    if (!is_paired && !round.empty()) unpaired_[{tags["event"], round, first, second}] = unit;
    sample_.Add(unit, {{first, result == "1-0"}, {second, result == "0-1"}}, {0, 1});
    return absl::OkStatus();
  }

  const std::string& path_;
  Sample& sample_;
  int line_ = 0;
  int game_line_ = 0;
  int comment_line_ = 0;  // Where the open comment began, or 0.
  bool has_moves_ = false;
  std::map<std::string, std::string> tags_;
  std::map<std::vector<std::string>, int> unpaired_;  // Units, by event, round and players.
};

}  // namespace

absl::Status AddPgn(const std::string& path, absl::string_view text, Sample& sample) {
  return PgnScanner(path, sample).Scan(text);
}

}  // namespace qiyuan::rating
