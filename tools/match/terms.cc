#include "tools/match/terms.h"

#include "rules/common/status.h"
#include "tools/match/sides.h"

namespace qiyuan {

absl::Status MatchTerms::Check(const Game& start) const {
  if (engines.size() < 2 || engines.size() > kMaxEngines) {
    return BadInput("a match takes 2 to ", kMaxEngines, " engines");
  }
  if (schedule.gauntlet_seeds < 0 || schedule.gauntlet_seeds >= std::ssize(engines)) {
    return BadInput("a gauntlet needs fewer seeds than engines");
  }
  if (schedule.rounds < 1 || schedule.rounds > kMaxGames ||
      MakeSchedule(start).Games() > kMaxGames) {
    return BadInput("a match has 1 to ", kMaxGames, " games");
  }
  if (sprt && engines.size() > 2) return BadInput("an SPRT compares exactly two engines");
  if (sprt && sprt->model == EloModel::kBayesian && MakeSchedule(start).GamesPerUnit() > 1) {
    return BadInput("the bayesian model is for unpaired games: add -games 1, or choose another");
  }
  return absl::OkStatus();
}

Schedule MatchTerms::MakeSchedule(const Game& start) const {
  return {schedule, static_cast<int>(engines.size()), Sides(start)};
}

}  // namespace qiyuan
