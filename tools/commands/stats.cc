#include <iostream>

#include "absl/strings/str_split.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "tools/cli/flags.h"
#include "tools/cli/json_output.h"
#include "tools/match/report.h"
#include "tools/stats/sprt.h"

namespace qiyuan::commands::stats {
namespace {

constexpr int kMaxCells = 101;
constexpr std::int64_t kMaxCount = 1'000'000'000'000;

// Also as pasted from a report: "[5, 18, 47, 24, 9]".
absl::StatusOr<UnitCounts> ReadCounts(const std::vector<std::string>& operands) {
  UnitCounts counts;
  for (const std::string& operand : operands) {
    for (absl::string_view word :
         absl::StrSplit(operand, absl::ByAnyChar("[], "), absl::SkipEmpty())) {
      QIYUAN_ASSIGN_OR_RETURN(counts.emplace_back(), ParseInt64(word, "a count", 0, kMaxCount));
    }
  }
  if (counts.size() < 3 || counts.size() % 2 == 0 || counts.size() > kMaxCells) {
    return BadInput(
        "give 3 counts (losses, draws, wins), 5 for game pairs, or 2g + 1 for units of "
        "g games, not ",
        counts.size());
  }
  if (counts == UnitCounts(counts.size())) return BadInput("the counts hold no games");
  return counts;
}

absl::Status Report(const Arguments& operands, const KeyValues& settings, bool as_json) {
  QIYUAN_ASSIGN_OR_RETURN(const UnitCounts counts, ReadCounts(operands));
  QIYUAN_ASSIGN_OR_RETURN(SprtSettings sprt, SprtSettings::Parse(settings));

  const Estimate estimate = EstimateFrom(counts);
  std::string text =
      absl::StrCat("Score: ", FigureText(estimate.score, 4), "\n", EloText(estimate));
  Json json = {{"counts", counts}, {"elo0", sprt.elo0}, {"elo1", sprt.elo1}};
  AddEstimate(estimate, json);
  for (const EloModel model : {EloModel::kLogistic, EloModel::kNormalized}) {
    sprt.model = model;
    const double llr = LogLikelihoodRatio(counts, sprt);
    absl::StrAppend(&text, "\n", LlrText(llr, sprt));
    json["llr_" + ModelName(model)] = llr;
  }
  if (as_json) {
    PrintJson(json);
  } else {
    std::cout << text << '\n';
  }
  return absl::OkStatus();
}

absl::Status Run(const Arguments& arguments) {
  KeyValues settings;
  const auto sprt_flag = [&](const char* key, const char* help, double initial) {
    Flag flag = Flag::Value(key, "X", help, [&settings, key](const std::string& word) {
      settings.emplace_back(key, word);
      return absl::OkStatus();
    });
    flag.initial = absl::StrCat(initial);
    return flag;
  };
  const SprtSettings usual;
  bool json = false;
  const Usage usage = {
      "stats COUNT...",
      "Elo, normalised Elo, LOS and the SPRT's ratio from counts, worst result first: "
      "losses, draws and wins; or five counts of game pairs; or 2g + 1 counts for units of g "
      "games.",
      {sprt_flag("elo0", "the SPRT's null hypothesis", usual.elo0),
       sprt_flag("elo1", "its alternative", usual.elo1),
       sprt_flag("alpha", "its chance of accepting H1 wrongly", usual.alpha),
       sprt_flag("beta", "its chance of accepting H0 wrongly", usual.beta), Flag::Json(json)},
      1,
      kMaxCells};
  return RunWithFlags(usage, arguments,
                      [&](const Arguments& counts) { return Report(counts, settings, json); });
}

}  // namespace

void Register(CommandTable& table) {
  table.push_back({"stats", "work out Elo and the SPRT's ratio from counts of results", Run});
}

}  // namespace qiyuan::commands::stats
