#include "tools/tournament/standings.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <tuple>

namespace qiyuan::tournament {
namespace {

using StandingOf = std::map<PlayerId, Standing>;

// Sums of tenths must compare equal whatever their order.
double Tidy(double sum) { return std::round(sum * 1e6) / 1e6 + 0.0; }

// Where all rounds are published at once, a bye counts only when its round is under way.
bool IsAhead(std::span<const Table> round) {
  return std::ranges::all_of(round, [](const Table& table) { return table.results.empty(); }) &&
         !std::ranges::all_of(round, &Table::IsBye);
}

StandingOf Gather(const Tournament& tournament, const Stage& rules, const StageState& stage) {
  StandingOf standings;
  for (int seed = 0; seed < std::ssize(stage.field); ++seed) {
    const PlayerId player = stage.field[seed];
    standings[player] = {.player = player, .seed = seed, .group = stage.group_of.at(player)};
  }
  for (const Round& round : stage.rounds) {
    const bool is_ahead = rules.IsAllPlayAll() && IsAhead(tournament.TablesOf(round));
    for (const Table& table : tournament.TablesOf(round)) {
      if (is_ahead && table.IsBye()) continue;
      const Encounter encounter = Judge(tournament, table);
      for (int place = 0; place < std::ssize(table.players); ++place) {
        standings[table.players[place]].meetings.push_back({&table, place, encounter});
      }
    }
  }
  return standings;
}

void AddPoints(const Stage& rules, const StageState& stage, Standing& standing) {
  for (const Meeting& meeting : standing.meetings) {
    if (meeting.table->play_off) continue;
    const bool has_begun = !meeting.encounter.counted.empty() || !meeting.table->penalties.empty();
    if (rules.format == Format::kTables && has_begun) standing.points = 0;
    standing.points += meeting.share().points;
    if (!rules.Eliminates()) continue;
    standing.rounds_survived =
        meeting.table->round + (meeting.encounter.winner == meeting.place ? 1 : 0);
  }
  if (stage.penalties.contains(standing.player)) {
    standing.points -= stage.penalties.at(standing.player);
  }
  standing.points = Tidy(standing.points);
}

std::vector<double> PlayOffScores(const StageState& stage, const Standing& standing) {
  std::vector<double> scores;
  for (int round = 0; round < std::ssize(stage.rounds); ++round) {
    if (!stage.rounds[round].play_off) continue;
    double& score = scores.emplace_back();
    for (const Meeting& meeting : standing.meetings) {
      if (meeting.table->round != round) continue;
      score += meeting.encounter.winner ? meeting.encounter.winner == meeting.place
                                        : meeting.share().score;
    }
  }
  return scores;
}

// A round that the player did not play counts as an opponent with the player's own points.
std::vector<double> TieBreaks(const Stage& rules, const StageState& stage, const StandingOf& all,
                              const Standing& standing) {
  std::vector<double> opponents;
  double among_tied = 0;
  double sonneborn_berger = 0;
  double wins = 0;
  for (const Meeting& meeting : standing.meetings) {
    const double rival = meeting.table->IsBye() ? 0 : all.at(meeting.Opponent()).points;
    opponents.push_back(meeting.encounter.played ? rival : standing.points);
    sonneborn_berger += opponents.back() * meeting.share().score;
    if (!meeting.table->IsBye() && rival == standing.points) among_tied += meeting.share().points;
    wins += meeting.share().wins;
  }
  if (rules.IsAllPlayAll()) return {Tidy(among_tied), Tidy(sonneborn_berger), wins};
  opponents.resize(std::max(opponents.size(), stage.rounds.size()), standing.points);
  const double buchholz = std::accumulate(opponents.begin(), opponents.end(), 0.0);
  const double lowest =
      opponents.empty() ? 0 : *std::min_element(opponents.begin(), opponents.end());
  return {Tidy(buchholz - lowest), Tidy(buchholz), Tidy(sonneborn_berger), wins};
}

auto Merit(const Standing& standing) {
  return std::tie(standing.rounds_survived, standing.points, standing.tie_breaks);
}

}  // namespace

GameCounts Standing::CountGames() const {
  GameCounts counts;
  for (const Meeting& meeting : meetings) {
    if (meeting.table->play_off) continue;
    counts.wins += meeting.share().wins;
    counts.draws += meeting.share().draws;
    counts.losses += meeting.share().losses;
  }
  return counts;
}

std::vector<std::string> TieBreakNames(const Stage& stage) {
  if (stage.play_off || stage.Eliminates()) return {};
  if (stage.IsAllPlayAll()) return {"Among tied", "SB", "Wins"};
  return {"Buchholz cut", "Buchholz", "SB", "Wins"};
}

bool AreLevel(const Standing& one, const Standing& other) {
  return one.group == other.group && Merit(one) == Merit(other);
}

std::vector<Standing> Standings(const Tournament& tournament, int stage, bool is_over) {
  const Stage& rules = tournament.plan().stages[stage];
  const StageState& state = tournament.stages()[stage];
  StandingOf all = Gather(tournament, rules, state);
  for (auto& [player, standing] : all) AddPoints(rules, state, standing);
  for (auto& [player, standing] : all) {
    if (rules.Eliminates()) break;
    standing.tie_breaks =
        rules.play_off ? PlayOffScores(state, standing) : TieBreaks(rules, state, all, standing);
  }

  const bool draws_lots = is_over && !rules.Eliminates();
  std::vector<PlayerId> order = state.field;
  if (draws_lots) tournament.LotFor(Lot::kStandings, stage).Shuffle(order);
  std::stable_sort(order.begin(), order.end(), [&](PlayerId a, PlayerId b) {
    return all[a].group != all[b].group ? all[a].group < all[b].group
                                        : Merit(all[a]) > Merit(all[b]);
  });
  std::vector<Standing> standings;
  for (const PlayerId player : order) {
    Standing& standing = all[player];
    if (!standings.empty() && standings.back().group == standing.group) {
      standing.rank = standings.back().rank + 1;
      standing.by_lot = draws_lots && AreLevel(standings.back(), standing);
      standings.back().by_lot |= standing.by_lot;
    }
    standings.push_back(std::move(standing));
  }
  return standings;
}

}  // namespace qiyuan::tournament
