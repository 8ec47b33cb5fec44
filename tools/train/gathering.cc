#include "tools/train/gathering.h"

#include <algorithm>
#include <atomic>
#include <filesystem>
#include <mutex>

#include "absl/strings/str_format.h"
#include "engine/io/files.h"
#include "rules/common/status.h"
#include "tools/process/system.h"
#include "tools/train/data/recorded_games.h"
#include "tools/train/self_play.h"
#include "tools/train/threads.h"

namespace qiyuan::train {
namespace {

// Games are shared out to shards and threads by the piece.
class MissingGames {
 public:
  explicit MissingGames(Run& run) : run_(run), played_(run.plan().training.name, run.damage()) {}

  absl::Status Find(Shard shard) {
    for (const std::string& path : run_.folder().GamesPaths(run_.Number())) {
      QIYUAN_RETURN_IF_ERROR(played_.AddGames(path));
    }
    for (int piece = shard.index; piece <= run_.plan().games / kGamesInPiece;
         piece += shard.count) {
      const int missing = static_cast<int>(In(piece).size());
      if (missing > 0) pieces_.push_back(piece);
      count_ += missing;
    }
    return absl::OkStatus();
  }

  int count() const { return count_; }
  const std::vector<int>& pieces() const { return pieces_; }
  std::vector<int> In(int piece) const {
    std::vector<int> numbers;
    const int end = std::min((piece + 1) * kGamesInPiece, run_.plan().games);
    for (int number = piece * kGamesInPiece; number < end; ++number) {
      if (!played_.HasGame(number)) numbers.push_back(number);
    }
    return numbers;
  }

 private:
  Run& run_;
  DataSet played_;
  std::vector<int> pieces_;
  int count_ = 0;
};

absl::StatusOr<GameFile> OpenGameFile(Run& run, const std::string& path) {
  return GameFile::Open(path, run.plan().training.name, run.Origin());
}

absl::Status PlayGamesHere(Run& run) {
  const TrainingPlan& plan = run.plan();
  const Shard shard = plan.shard.value_or(Shard());
  MissingGames missing(run);
  QIYUAN_RETURN_IF_ERROR(missing.Find(shard));
  if (missing.count() == 0) return absl::OkStatus();
  QIYUAN_ASSIGN_OR_RETURN(GameFile file,
                          OpenGameFile(run, run.folder().GamesPath(run.Number(), shard)));
  run.Note(absl::StrCat("playing ", missing.count(), " games"));
  std::atomic<std::size_t> next = 0;
  std::size_t played = 0;
  std::mutex mutex;
  const auto work = [&](int /*thread*/) -> absl::Status {
    QIYUAN_ASSIGN_OR_RETURN(auto player,
                            SelfPlayer::Create(plan.specs, plan.training, run.BestWeights()));
    for (std::size_t index = next++; index < missing.pieces().size(); index = next++) {
      std::vector<SelfPlayedGame> games;
      for (const int number : missing.In(missing.pieces()[index])) {
        if (Interrupted()) return absl::CancelledError("interrupted; the same command goes on");
        QIYUAN_ASSIGN_OR_RETURN(games.emplace_back(), player.Play(run.Seed(), number));
      }
      const std::lock_guard lock(mutex);
      QIYUAN_RETURN_IF_ERROR(file.Append(games));
      played += games.size();
      run.ShowNowAndThen([&] { return absl::StrCat("game ", played, " of ", missing.count()); });
    }
    return absl::OkStatus();
  };
  absl::Status status = TryOnThreads(plan.threads, work);
  run.display().Show("");
  return status;
}

// The tasks write into the run's folder themselves.
absl::Status PlayGamesOnSlurm(Run& run) {
  const TrainingPlan& plan = run.plan();
  Arguments command = {"train",
                       "--dir=" + run.folder().Path(""),
                       "--weights=" + plan.first_weights,
                       absl::StrCat("--generations=", run.Number()),
                       absl::StrCat("--games=", plan.games),
                       absl::StrCat("--nodes=", plan.training.self_play.nodes),
                       absl::StrFormat("--strays=%.17g", plan.training.self_play.stray_rate),
                       absl::StrCat("--threads=", plan.threads),
                       absl::StrCat("--seed=", plan.seed)};
  command.insert(command.end(), plan.specs.begin(), plan.specs.end());
  const auto collect = [&](const auto& /*files*/) -> absl::StatusOr<cluster::JobArray::Shortfall> {
    MissingGames missing(run);
    QIYUAN_RETURN_IF_ERROR(missing.Find({}));
    cluster::JobArray::Shortfall shortfall;
    for (const int piece : missing.pieces()) {
      shortfall[piece % plan.slurm.shards] += std::ssize(missing.In(piece));
    }
    return shortfall;
  };
  return cluster::JobArray(plan.slurm, run.folder().Path("slurm"), plan.threads, run.display(), "")
      .Complete(command, collect);
}

absl::Status ImportRecords(Run& run, RecordImporter& importer,
                           const std::vector<std::string>& files, int end,
                           const std::string& path) {
  QIYUAN_ASSIGN_OR_RETURN(GameFile file, OpenGameFile(run, path));
  QIYUAN_RETURN_IF_ERROR(importer.Import(files, end, file));
  run.Note(absl::StrCat(importer.next_number(), " records; passed over ", importer.passed_over(),
                        " that are damaged or of another game"));
  return absl::OkStatus();
}

// Takes records that no generation has had yet.
absl::Status TakeRecords(Run& run) {
  const TrainingPlan& plan = run.plan();
  RecordImporter importer(plan.specs, plan.training, run.damage());
  for (int generation = 1; generation <= run.Number(); ++generation) {
    const auto exclude = [&](Extent /*extent*/, const std::string& /*origin*/, const auto& games) {
      for (const SelfPlayedGame& game : games) importer.Exclude(game, generation == run.Number());
    };
    for (const std::string& path : run.folder().GamesPaths(generation)) {
      QIYUAN_RETURN_IF_ERROR(ScanGameFile(path, plan.training.name, {exclude}));
    }
  }
  if (importer.next_number() >= plan.games) return absl::OkStatus();
  QIYUAN_ASSIGN_OR_RETURN(const std::vector<std::string> files, DataFilesIn(plan.records));
  return ImportRecords(run, importer, files, plan.games, run.folder().GamesPath(run.Number(), {}));
}

absl::Status ListGivenData(Run& run, DataSet& data) {
  const TrainingPlan& plan = run.plan();
  QIYUAN_ASSIGN_OR_RETURN(const std::vector<std::string> files, DataFilesIn(plan.data));
  std::vector<std::string> records;
  for (const std::string& path : files) {
    if (Interrupted()) return absl::CancelledError("interrupted");
    if (Folder::IsBookkeeping(path)) continue;
    if (IsGameFile(path)) {
      const absl::Status status = data.AddGames(path);
      if (!status.ok()) run.damage().Add(std::string(status.message()));
    } else if (!data.AddPackedSfen(path)) {
      records.push_back(path);
    }
  }
  if (records.empty()) return absl::OkStatus();
  // Records cannot be read in any order, and a copy can.
  const std::string copy = run.folder().Path(Folder::kCopyOfRecords);
  std::error_code ignored;
  std::filesystem::remove(io::PathOf(copy), ignored);
  RecordImporter importer(plan.specs, plan.training, run.damage());
  QIYUAN_RETURN_IF_ERROR(ImportRecords(run, importer, records, kMostGames, copy));
  return data.AddGames(copy);
}

}  // namespace

absl::Status GatherGames(Run& run) {
  const TrainingPlan& plan = run.plan();
  if (!plan.data.empty()) return absl::OkStatus();
  if (!plan.records.empty()) return TakeRecords(run);
  return plan.slurm.shards > 0 ? PlayGamesOnSlurm(run) : PlayGamesHere(run);
}

absl::Status ListData(Run& run, DataSet& data) {
  if (!run.plan().data.empty()) return ListGivenData(run, data);
  for (int generation = run.Number(), left = run.plan().window; generation > 0 && left > 0;
       --generation) {
    const std::int64_t before = data.games();
    for (const std::string& path : run.folder().GamesPaths(generation)) {
      QIYUAN_RETURN_IF_ERROR(data.AddGames(path));
    }
    left -= data.games() > before ? 1 : 0;
  }
  return absl::OkStatus();
}

}  // namespace qiyuan::train
