#include "tools/cluster/match_waves.h"

#include <algorithm>
#include <map>

#include "rules/common/status.h"
#include "tools/cluster/slurm.h"
#include "tools/match/report.h"

namespace qiyuan::cluster {
namespace {

// Each wave is a quarter of what has been played, so waves are few and little is played in vain.
constexpr std::int64_t kFewestUnitsPerSlot = 16;
constexpr std::int64_t kWaveDivisor = 4;

class MatchWaves {
 public:
  MatchWaves(const MatchPlan& plan, Tally& tally, MatchFile& file)
      : plan_(plan), tally_(tally), file_(file), schedule_(tally.schedule()) {}

  absl::Status Play(Display& display) {
    JobArray jobs(plan_.slurm, plan_.result_file, plan_.run.concurrency, display);
    while (!tally_.IsSettled() && tally_.games() < schedule_.Games()) {
      const std::int64_t last = EndOfWave();
      Arguments command = {"match"};
      command.insert(command.end(), plan_.header.arguments.begin(), plan_.header.arguments.end());
      command.insert(command.end(), {"-quiet", "-until", absl::StrCat(last)});
      QIYUAN_RETURN_IF_ERROR(
          jobs.Complete(command, [&](const auto& files) { return Collect(files, last); }));
      if (!plan_.quiet) display.Result(absl::StrCat(tally_.games(), " games: ", ScoreText(tally_)));
    }
    return absl::OkStatus();
  }

 private:
  std::int64_t EndOfWave() const {
    if (!tally_.sprt()) return schedule_.Games();
    const std::int64_t done = tally_.sprt()->units();
    const std::int64_t slots = std::int64_t{plan_.slurm.shards} * plan_.run.concurrency;
    const std::int64_t units = done + std::max(slots * kFewestUnitsPerSlot, done / kWaveDivisor);
    return std::min(units, schedule_.Units()) * schedule_.GamesPerUnit();
  }

  absl::StatusOr<std::map<std::int64_t, PlayedGame>> NewGames(
      const std::vector<std::string>& files) const {
    std::map<std::int64_t, PlayedGame> games;
    const auto check = [&](const MatchHeader& header) {
      return CheckSameTerms(header.terms, tally_.terms());
    };
    const auto take = [&](const PlayedGame& game) {
      QIYUAN_RETURN_IF_ERROR(tally_.CheckBelongs(game));
      if (!tally_.Has(game.number)) games.try_emplace(game.number, game);
      return absl::OkStatus();
    };
    for (const std::string& path : files) {
      QIYUAN_RETURN_IF_ERROR(ReadMatchFile(path, check, take));
    }
    return games;
  }

  absl::StatusOr<JobArray::Shortfall> Collect(const std::vector<std::string>& files,
                                              std::int64_t last) {
    QIYUAN_ASSIGN_OR_RETURN(const auto games, NewGames(files));
    JobArray::Shortfall shortfall;
    for (std::int64_t number = 1; number <= last && !tally_.HasVerdict(); ++number) {
      if (tally_.Has(number)) continue;
      const auto game = games.find(number);
      if (game == games.end()) {
        ++shortfall[static_cast<int>(schedule_.UnitOf(number) % plan_.slurm.shards)];
      } else if (shortfall.empty() || !tally_.sprt()) {  // The verdict may lie in a gap.
        QIYUAN_RETURN_IF_ERROR(file_.Append(game->second));
        QIYUAN_RETURN_IF_ERROR(tally_.Add(game->second));
      }
    }
    return shortfall;
  }

  const MatchPlan& plan_;
  Tally& tally_;
  MatchFile& file_;
  const Schedule& schedule_;
};

}  // namespace

absl::Status PlayMatchOnSlurm(const MatchPlan& plan, Tally& tally, MatchFile& file,
                              Display& display) {
  return MatchWaves(plan, tally, file).Play(display);
}

}  // namespace qiyuan::cluster
