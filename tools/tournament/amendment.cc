#include "tools/tournament/amendment.h"

#include <optional>
#include <span>
#include <string>
#include <utility>

#include "absl/strings/str_join.h"
#include "rules/common/status.h"
#include "tools/tournament/progression.h"

namespace qiyuan::tournament {
namespace {

// Each point after the table at which its stage's results decided who went on.
std::vector<Unpairing> Crossroads(const Tournament& tournament, const Table& table) {
  const std::vector<Round>& rounds = tournament.stages()[table.stage].rounds;
  const bool eliminates = tournament.plan().stages[table.stage].Eliminates();
  std::vector<Unpairing> points;
  for (const Round& round : std::span(rounds).subspan(table.round + 1)) {
    if (eliminates || round.play_off) points.push_back({table.stage + 1, round.first_table - 1});
  }
  if (table.stage < tournament.CurrentStage()) {
    points.push_back({table.stage + 1, rounds.back().first_table + rounds.back().tables - 1});
  }
  return points;
}

// The tables that would be paired from that point, or the next stage's field.
absl::StatusOr<std::vector<std::vector<PlayerId>>> WhoGoesOn(Tournament tournament,
                                                             Unpairing point) {
  QIYUAN_RETURN_IF_ERROR(tournament.Apply(point));
  std::vector<std::vector<PlayerId>> players;
  const Entry next = NextEntry(tournament).value_or(Pairings());
  if (const auto* pairings = std::get_if<Pairings>(&next)) players = pairings->tables;
  if (const auto* start = std::get_if<StageStart>(&next)) players = {start->field};
  return players;
}

absl::Status CheckOnlyPairingsGo(const Tournament& tournament, Unpairing point) {
  for (const StageState& stage : std::span(tournament.stages()).subspan(point.stages)) {
    if (stage.founders < std::ssize(stage.field)) {
      return BadInput("this changes who goes on to a stage that has since taken a late entry");
    }
    for (const auto& [player, points] : stage.penalties) {
      if (points == 0) continue;
      return BadInput("this changes who goes on; first give back the penalty of ",
                      tournament.NameOf(player));
    }
  }
  return absl::OkStatus();
}

absl::Status CheckNoResultGoes(const Tournament& amended, absl::string_view cause) {
  std::vector<std::string> steps;
  for (const auto& [number, table] : amended.set_aside()) {
    for (const auto& [game, result] : table.results) {
      steps.push_back(absl::StrCat("`clear ", GameId{number, game}.Text(), "`"));
    }
    for (const auto& [player, points] : table.penalties) {
      if (points != 0)
        steps.push_back(absl::StrCat("`penalty ", amended.NameOf(player), " ", -points, "`"));
    }
  }
  if (steps.empty()) return absl::OkStatus();
  return BadInput(cause, "; first undo them with ",
                  absl::StrJoin(steps.rbegin(), steps.rend(), ", "));
}

absl::StatusOr<std::vector<Entry>> PairAgain(const Tournament& tournament, Unpairing point,
                                             const Entry& change) {
  QIYUAN_RETURN_IF_ERROR(CheckOnlyPairingsGo(tournament, point));
  // In this order, a run that is killed half-way leaves no loser paired.
  std::vector<Entry> entries = {point, change};
  Tournament amended = tournament;
  for (const Entry& entry : entries) QIYUAN_RETURN_IF_ERROR(amended.Apply(entry));
  while (amended.tables().size() < tournament.tables().size()) {
    std::optional<Entry> next = NextEntry(amended);
    if (!next) break;
    QIYUAN_RETURN_IF_ERROR(amended.Apply(*next));
    entries.push_back(*std::move(next));
  }
  QIYUAN_RETURN_IF_ERROR(
      CheckNoResultGoes(amended, "this changes who goes on, and later games have been played"));
  return entries;
}

}  // namespace

absl::Status CheckLosesNothing(const Tournament& tournament, Unpairing point) {
  QIYUAN_RETURN_IF_ERROR(CheckOnlyPairingsGo(tournament, point));
  Tournament shortened = tournament;
  QIYUAN_RETURN_IF_ERROR(shortened.Apply(point));
  return CheckNoResultGoes(shortened, "games of that round have been played");
}

absl::StatusOr<std::vector<Entry>> Amendment(const Tournament& tournament, int table,
                                             const Entry& change) {
  Tournament changed = tournament;
  QIYUAN_RETURN_IF_ERROR(changed.Apply(change));
  for (const Unpairing point : Crossroads(tournament, tournament.TableAt(table))) {
    QIYUAN_ASSIGN_OR_RETURN(const auto before, WhoGoesOn(tournament, point));
    QIYUAN_ASSIGN_OR_RETURN(const auto after, WhoGoesOn(changed, point));
    if (before != after) return PairAgain(tournament, point, change);
  }
  return std::vector<Entry>{change};
}

}  // namespace qiyuan::tournament
