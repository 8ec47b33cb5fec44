#include "tools/match/merge.h"

#include <iostream>
#include <limits>

#include "absl/strings/str_join.h"
#include "rules/common/status.h"
#include "tools/cli/flags.h"
#include "tools/cli/json_output.h"
#include "tools/match/report.h"
#include "tools/report/results.h"
#include "tools/tournament/encounter.h"
#include "tools/tournament/journal.h"

namespace qiyuan::commands::merge {
namespace {

constexpr std::size_t kGapsShown = 20;

std::string GapsText(const std::vector<GameRange>& gaps) {
  std::string text;
  for (std::size_t i = 0; i < std::min(gaps.size(), kGapsShown); ++i) {
    absl::StrAppend(&text, i > 0 ? ", " : "", gaps[i].first);
    if (gaps[i].second > gaps[i].first) absl::StrAppend(&text, "-", gaps[i].second);
  }
  return gaps.size() > kGapsShown ? text + ", ..." : text;
}

absl::Status MergeTournament(const Arguments& files, const std::string& output, bool json) {
  using qiyuan::tournament::Journal;
  // First in memory, so that nothing is written if any input is refused.
  QIYUAN_ASSIGN_OR_RETURN(Journal journal, Journal::ForFile(files.front()));
  if (FileExists(output)) QIYUAN_RETURN_IF_ERROR(journal.Load(output));
  QIYUAN_ASSIGN_OR_RETURN(const int repeats, journal.Merge(files));
  if (!output.empty()) {
    QIYUAN_ASSIGN_OR_RETURN(Journal saved, Journal::ForFile(files.front()));
    QIYUAN_RETURN_IF_ERROR(saved.Open(output));
    QIYUAN_RETURN_IF_ERROR(saved.Merge(files).status());
  }

  if (repeats > 0) std::cerr << "Warning: " << repeats << " repeated records were dropped\n";
  std::vector<std::string> missing;
  for (const auto& id : DueGames(journal.tournament())) missing.push_back(id.Text());
  if (const std::size_t count = missing.size(); count > 0) {
    if (count > kGapsShown) missing.resize(kGapsShown);
    std::cerr << "Warning: " << count << " games are missing: " << absl::StrJoin(missing, ", ")
              << (count > kGapsShown ? ", ...\n" : "\n");
  }
  const qiyuan::report::Output report = {.shown = {"standings"}, .json = json};
  QIYUAN_ASSIGN_OR_RETURN(const auto document, TournamentDocument(journal.tournament(), report));
  return report.Write(document);
}

absl::Status MergeMatch(const Arguments& files, const std::string& output, bool as_json) {
  QIYUAN_ASSIGN_OR_RETURN(const Merged merged, MergeMatchFiles(files, output));
  const Tally& tally = merged.tally;
  if (as_json) {
    Json json = ReportJson(tally);
    json["missing"] = merged.gaps;
    json["repeats"] = merged.repeats;
    PrintJson(json);
  } else {
    std::cout << ReportText(tally) << std::endl;
  }

  std::vector<std::string> warnings = ReportWarnings(tally);
  if (merged.repeats > 0) {
    warnings.push_back(absl::StrCat(merged.repeats, " repeated records were dropped"));
  }
  if (!merged.gaps.empty()) {
    warnings.push_back(absl::StrCat(tally.schedule().Games() - tally.games(), " of ",
                                    tally.schedule().Games(),
                                    " games are missing: ", GapsText(merged.gaps)));
  }
  for (const std::string& warning : warnings) std::cerr << "Warning: " << warning << '\n';
  return absl::OkStatus();
}

absl::Status Run(const Arguments& arguments) {
  std::string output;
  bool json = false;
  const Usage usage = {
      "merge FILE...",
      "Joins the result files of a match's or a tournament's shards, and reports. Given one file, "
      "it just reports on that.",
      {Flag::Text("out", "FILE", "add the games to this file, from which the match can resume",
                  output),
       Flag::Json(json)},
      1,
      std::numeric_limits<int>::max()};
  return RunWithFlags(usage, arguments, [&](const Arguments& files) {
    const bool is_tournament = qiyuan::tournament::IsTournamentFile(files.front());
    return (is_tournament ? MergeTournament : MergeMatch)(files, output, json);
  });
}

}  // namespace

void Register(CommandTable& table) {
  table.push_back({"merge", "join the result files of shards", Run});
}

}  // namespace qiyuan::commands::merge
