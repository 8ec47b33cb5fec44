#include "tools/tournament/progression.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "tools/tournament/formats.h"
#include "tools/tournament/standings.h"

namespace qiyuan::tournament {
namespace {

std::optional<Entry> ForfeitOfWithdrawn(const Tournament& tournament) {
  const std::set<PlayerId>& withdrawn = tournament.withdrawn();
  if (withdrawn.empty()) return std::nullopt;
  for (const Table& table : tournament.tables()) {
    const auto has_left = [&](PlayerId player) { return withdrawn.contains(player); };
    if (std::none_of(table.players.begin(), table.players.end(), has_left)) continue;
    const Encounter encounter = Judge(tournament, table);
    if (encounter.IsOver()) continue;
    return ForfeitBy(tournament, {table.number, encounter.due.front()}, withdrawn);
  }
  return std::nullopt;
}

StageStart FirstField(const Tournament& tournament) {
  std::vector<PlayerId> field(tournament.entrants().size());
  std::iota(field.begin(), field.end(), 0);
  std::erase_if(field, [&](PlayerId player) { return tournament.withdrawn().contains(player); });
  return {field};
}

// The winners of all groups are seeded first, then their runners-up, and so on.
StageStart Qualifiers(const Tournament& tournament) {
  const int advance = tournament.plan().stages[tournament.CurrentStage()].advance;
  std::vector<int> taken(tournament.stages().back().groups);
  std::vector<std::tuple<int, double, int, PlayerId>> order;
  for (const Standing& standing : Standings(tournament, tournament.CurrentStage(), true)) {
    int& rank = taken[standing.group];
    if (tournament.withdrawn().contains(standing.player) || (advance > 0 && rank == advance)) {
      continue;
    }
    order.emplace_back(rank++, -standing.points, standing.seed, standing.player);
  }
  std::sort(order.begin(), order.end());
  StageStart start;
  for (const auto& [rank, points, seed, player] : order) start.field.push_back(player);
  return start;
}

Pairings PairByResults(const Tournament& tournament, const Stage& rules) {
  if (rules.format == Format::kKnockout) return {NextKnockoutRound(tournament)};
  if (rules.format == Format::kTables) return {NextTablesOfThree(tournament)};
  const Tables tables = rules.format == Format::kSwiss ? NextSwissRound(tournament) : Tables();
  if (!tables.empty() || !rules.play_off) return {tables};
  return {NextPlayOff(tournament), /*play_off=*/true};
}

void DrawFirstMoves(const Tournament& tournament, Tables& tables) {
  Rng lot = tournament.LotFor(Lot::kFirstMove, tournament.tables().size());
  for (std::vector<PlayerId>& table : tables) lot.Shuffle(table);
}

}  // namespace

std::optional<Entry> NextEntry(const Tournament& tournament) {
  if (tournament.stages().empty()) return FirstField(tournament);
  const std::vector<Stage>& stages = tournament.plan().stages;
  const Stage& rules = stages[tournament.CurrentStage()];
  Pairings pairings = {rules.IsAllPlayAll() ? NextAllPlayAllRound(tournament) : Tables()};
  if (pairings.tables.empty()) {
    if (!DueGames(tournament).empty()) return ForfeitOfWithdrawn(tournament);
    pairings = PairByResults(tournament, rules);
  }
  if (pairings.tables.empty()) {
    if (tournament.stages().size() == stages.size()) return std::nullopt;
    return Qualifiers(tournament);
  }
  if (rules.first_move_by_lot) DrawFirstMoves(tournament, pairings.tables);
  return pairings;
}

bool IsOver(const Tournament& tournament) {
  return DueGames(tournament).empty() && !NextEntry(tournament);
}

std::vector<std::string> Rematches(const Tournament& tournament, std::size_t known) {
  std::set<std::pair<int, std::set<PlayerId>>> held;
  std::vector<std::string> warnings;
  for (const Table& table : tournament.tables()) {
    if (table.play_off || tournament.plan().stages[table.stage].format != Format::kSwiss) continue;
    const bool is_new =
        held.insert({table.stage, {table.players.begin(), table.players.end()}}).second;
    if (is_new || static_cast<std::size_t>(table.number) <= known) continue;
    warnings.push_back(absl::StrCat("table ", table.number, " is a ",
                                    table.IsBye() ? "second bye" : "rematch",
                                    ": the round cannot be paired without one"));
  }
  return warnings;
}

}  // namespace qiyuan::tournament
