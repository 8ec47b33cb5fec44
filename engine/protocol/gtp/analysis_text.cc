#include "engine/protocol/gtp/analysis_text.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::gtp {
namespace {

using WordSpan = std::span<const std::string>;

constexpr int kLargestCount = 1'000'000;

// COLOUR VERTEX,... PLIES
absl::Status ParseRestriction(const Game& game, const GuiState& gui, WordSpan arguments, Seat seat,
                              std::vector<std::string>& moves) {
  QIYUAN_ASSIGN_OR_RETURN(const Seat restricted, ParseColour(game, arguments[0]));
  QIYUAN_ASSIGN_OR_RETURN(const int plies, ParseInt(arguments[2], "plies", 0, kLargestCount));
  if (restricted != seat || plies == 0) return absl::OkStatus();
  for (const absl::string_view vertex : absl::StrSplit(arguments[1], ',', absl::SkipEmpty())) {
    QIYUAN_ASSIGN_OR_RETURN(moves.emplace_back(), gui.Read(game, vertex));
  }
  return absl::OkStatus();
}

// Returns how many words the setting took.
absl::StatusOr<int> ParseSetting(const Game& game, const GuiState& gui, WordSpan words,
                                 Analysis& analysis) {
  const std::string& key = words[0];
  SearchLimits& limits = analysis.limits;
  if ((key == "avoid" || key == "allow") && words.size() >= 4) {
    QIYUAN_RETURN_IF_ERROR(
        ParseRestriction(game, gui, words.subspan(1), analysis.seat,
                         key == "avoid" ? limits.avoided_moves : limits.only_moves));
    return 4;
  }
  if (key == "minmoves" && words.size() >= 2) {
    QIYUAN_ASSIGN_OR_RETURN(limits.lines, ParseInt(words[1], key, 0, kLargestCount));
    return 2;
  }
  if (key == "maxmoves" && words.size() >= 2) {
    QIYUAN_ASSIGN_OR_RETURN(analysis.most_lines, ParseInt(words[1], key, 1, kLargestCount));
    return 2;
  }
  if (bool* flag = analysis.kata ? analysis.kata->Find(key) : nullptr; flag && words.size() >= 2) {
    QIYUAN_ASSIGN_OR_RETURN(*flag, ParseFlag(words[1], key));
    return 2;
  }
  const int length = key == "interval" && words.size() >= 2 ? 2 : 1;
  QIYUAN_ASSIGN_OR_RETURN(const int centiseconds,
                          ParseInt(words[length - 1], "the interval", 0, kLargestCount));
  analysis.interval = Milliseconds(10 * centiseconds);
  return length;
}

long TenThousandths(double rate) { return std::lround(10'000 * std::clamp(rate, 0.0, 1.0)); }

}  // namespace

absl::StatusOr<Analysis> ParseAnalysis(const Game& game, const GuiState& gui,
                                       const std::vector<std::string>& arguments, bool is_kata) {
  if (is_kata && !IsGo(game)) return BadInput("KataGo's analysis is only for Go");
  Analysis analysis = {.seat = game.ToMove()};
  if (is_kata) analysis.kata.emplace();
  WordSpan words = arguments;
  // A number here is the interval, never a seat.
  if (!words.empty() && absl::ascii_isalpha(words[0][0])) {
    if (const absl::StatusOr<Seat> seat = ParseColour(game, words[0]); seat.ok()) {
      analysis.seat = *seat;
      words = words.subspan(1);
    }
  }
  while (!words.empty()) {
    QIYUAN_ASSIGN_OR_RETURN(const int length, ParseSetting(game, gui, words, analysis));
    words = words.subspan(length);
  }
  return analysis;
}

std::string AnalysisText(const Game& game, const GuiState& gui, const Analysis& analysis,
                         const SearchReport& report) {
  if (analysis.kata) return katago::ReportText(game, report, *analysis.kata, gui.kata);
  std::string text;
  int order = 0;
  for (const ReportedLine& line : report.lines) {
    // Alpha-beta counts no visits, but GUIs divide by them.
    const std::uint64_t visits =
        std::max<std::uint64_t>(line.visits > 0 ? line.visits : report.nodes, 1);
    // Two standard errors of a win rate are at most this.
    const double doubt =
        line.forecast ? line.forecast->doubt / 2 : 1 / std::sqrt(static_cast<double>(visits));
    absl::StrAppend(&text, order > 0 ? " " : "", "info move ", gui.Write(game, line.moves.front()),
                    " visits ", visits, " winrate ", TenThousandths(line.win_rate), " prior ",
                    TenThousandths(line.prior), " lcb ", TenThousandths(line.win_rate - doubt),
                    " order ", order, " pv");
    for (const std::string& move : line.moves) absl::StrAppend(&text, " ", gui.Write(game, move));
    ++order;
  }
  return text;
}

}  // namespace qiyuan::gtp
