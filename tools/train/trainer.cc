#include "tools/train/trainer.h"

#include <algorithm>
#include <atomic>
#include <filesystem>
#include <iostream>
#include <mutex>
#include <utility>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "engine/io/files.h"
#include "engine/player/load_config.h"
#include "rules/common/status.h"
#include "tools/cli/json_output.h"
#include "tools/match/display.h"
#include "tools/match/match_flags.h"
#include "tools/match/tally.h"
#include "tools/train/fit/fitter.h"
#include "tools/train/folder.h"
#include "tools/train/recorded_games.h"
#include "tools/train/self_play.h"
#include "tools/train/threads.h"

namespace qiyuan::train {
namespace {

constexpr char kInterrupted[] = "interrupted; the same command goes on";

std::string ErrorsText(const Errors& errors) {
  if (errors.value == 0) return absl::StrFormat("%.4f", errors.move);
  const std::string moves = errors.move > 0 ? absl::StrFormat(" (moves %.4f)", errors.move) : "";
  return absl::StrFormat("%#.4g%s", errors.value, moves);
}

class Trainer {
 public:
  Trainer(const TrainingPlan& plan, Folder folder)
      : plan_(plan), folder_(std::move(folder)), display_(plan.json ? std::cerr : std::cout) {}

  absl::Status Run() {
    display_.Note(absl::StrCat("Training in ", folder_.Path("")));
    while (Number() <= plan_.generations) {
      QIYUAN_RETURN_IF_ERROR(plan_.records.empty() ? PlayGames() : ImportGames());
      if (plan_.shard.count > 1) break;
      if (!std::filesystem::exists(io::PathOf(Candidate()))) {
        QIYUAN_RETURN_IF_ERROR(FitCandidate());
      }
      QIYUAN_ASSIGN_OR_RETURN(const Generation generation, TestCandidate());
      QIYUAN_RETURN_IF_ERROR(folder_.Finish(generation));
      display_.Result(absl::StrFormat("Generation %d scored %.1f%% in %d games: %s",
                                      generation.number, 100 * generation.score, generation.games,
                                      generation.kept ? "kept" : "not kept"));
    }
    Report();
    return absl::OkStatus();
  }

 private:
  int Number() const { return static_cast<int>(folder_.generations().size()) + 1; }
  std::string Candidate() const { return folder_.CandidatePath(Number()); }
  std::string BestWeights() const {
    std::string best = plan_.first_weights;
    for (const Generation& generation : folder_.generations()) {
      if (generation.kept) best = folder_.CandidatePath(generation.number);
    }
    return best;
  }
  std::uint64_t Seed() const { return plan_.seed * 1000 + Number(); }
  std::string Origin() const {
    const std::string source = plan_.records.empty()
                                   ? absl::StrCat(plan_.training.self_play.nodes, " nodes a move")
                                   : "game records";
    return absl::StrCat(absl::StrJoin(plan_.specs, " "), ", generation ", Number(), ", seed ",
                        plan_.seed, ", ", source);
  }

  // In order, and each once, however the shards were cut.
  absl::StatusOr<std::vector<SelfPlayedGame>> ReadGames(int generation) const {
    std::vector<SelfPlayedGame> games;
    for (const std::string& path : folder_.GamesPaths(generation)) {
      QIYUAN_RETURN_IF_ERROR(ReadGameFile(path, plan_.training.name, [&](SelfPlayedGame game) {
        games.push_back(std::move(game));
        return absl::OkStatus();
      }));
    }
    std::ranges::stable_sort(games, {}, &SelfPlayedGame::number);
    const auto is_repeat = [](const auto& one, const auto& next) {
      return one.number == next.number;
    };
    games.erase(std::unique(games.begin(), games.end(), is_repeat), games.end());
    return games;
  }

  absl::StatusOr<std::vector<int>> MissingGames() const {
    QIYUAN_ASSIGN_OR_RETURN(const auto played, ReadGames(Number()));
    std::vector<int> missing;
    for (int number = plan_.shard.index; number < plan_.games; number += plan_.shard.count) {
      if (!std::ranges::binary_search(played, number, {}, &SelfPlayedGame::number)) {
        missing.push_back(number);
      }
    }
    return missing;
  }

  absl::Status PlayGames() {
    QIYUAN_ASSIGN_OR_RETURN(const std::vector<int> missing, MissingGames());
    if (missing.empty()) return absl::OkStatus();
    QIYUAN_ASSIGN_OR_RETURN(GameFile file, GameFile::Open(folder_.GamesPath(Number(), plan_.shard),
                                                          plan_.training.name, Origin()));
    display_.Note(absl::StrCat("Generation ", Number(), ": playing ", missing.size(), " games"));
    std::atomic<std::size_t> next = 0;
    std::mutex mutex;
    const auto work = [&](int /*thread*/) -> absl::Status {
      QIYUAN_ASSIGN_OR_RETURN(auto player,
                              SelfPlayer::Create(plan_.specs, plan_.training, BestWeights()));
      for (std::size_t index = next++; index < missing.size(); index = next++) {
        if (Interrupted()) return absl::CancelledError(kInterrupted);
        QIYUAN_ASSIGN_OR_RETURN(const SelfPlayedGame game, player.Play(Seed(), missing[index]));
        const std::lock_guard lock(mutex);
        QIYUAN_RETURN_IF_ERROR(file.Append(game));
        ShowNowAndThen([&] { return absl::StrCat("game ", index + 1, " of ", missing.size()); });
      }
      return absl::OkStatus();
    };
    absl::Status status = TryOnThreads(plan_.threads, work);
    display_.Show("");
    return status;
  }

  // Takes records that no generation has had yet.
  absl::Status ImportGames() {
    KnownGames known;
    int number = 0;
    for (int generation = 1; generation <= Number(); ++generation) {
      QIYUAN_ASSIGN_OR_RETURN(const auto games, ReadGames(generation));
      for (const SelfPlayedGame& game : games) known.insert(game.moves);
      number = games.empty() ? 0 : static_cast<int>(games.back().number) + 1;
    }
    if (number >= plan_.games) return absl::OkStatus();
    QIYUAN_ASSIGN_OR_RETURN(GameFile file, GameFile::Open(folder_.GamesPath(Number(), {}),
                                                          plan_.training.name, Origin()));
    absl::Status status;
    QIYUAN_ASSIGN_OR_RETURN(
        const int passed_over,
        VisitRecordedGames(plan_.records, plan_.specs.front(), known, [&](SelfPlayedGame game) {
          game.number = number++;
          status = Interrupted() ? absl::CancelledError(kInterrupted) : file.Append(game);
          ShowNowAndThen([&] { return absl::StrCat("record ", number, " of ", plan_.games); });
          return status.ok() && number < plan_.games;
        }));
    display_.Show("");
    display_.Note(absl::StrCat("Generation ", Number(), ": ", number, " records; passed over ",
                               passed_over, " that are damaged, set up or of another game"));
    return status;
  }

  absl::Status FitCandidate() {
    std::vector<SelfPlayedGame> games;
    for (int generation = Number(), left = plan_.window; generation > 0 && left > 0; --generation) {
      QIYUAN_ASSIGN_OR_RETURN(const auto played, ReadGames(generation));
      games.insert(games.end(), played.begin(), played.end());
      left -= played.empty() ? 0 : 1;
    }
    // Starting from the best so far would count the window's earlier games twice.
    QIYUAN_ASSIGN_OR_RETURN(const auto start, LoadWeights(plan_.first_weights, plan_.training));
    Corpus corpus;
    QIYUAN_RETURN_IF_ERROR(
        corpus.Fill(games, {plan_.training, BestWeights(), plan_.threads}, start->patterns));
    const std::string data = absl::StrCat(corpus.training.size() / plan_.training.symmetries,
                                          " positions of ", games.size(), " games");
    display_.Note(absl::StrCat("Generation ", Number(), ": fitting to ", data));
    FitProgress latest;
    const auto text = [&] {
      return absl::StrFormat("epoch %.1f of %d: error %s in training, %s in validation",
                             latest.epochs, plan_.training.fitting.epochs,
                             ErrorsText(latest.training), ErrorsText(latest.validation));
    };
    const auto go_on = [&](const FitProgress& progress) {
      latest = progress;
      if (progress.epochs == 0) display_.Note("error before: " + ErrorsText(latest.validation));
      ShowNowAndThen(text);
      return !Interrupted();
    };
    QIYUAN_ASSIGN_OR_RETURN(Weights weights,
                            Fit(corpus, plan_.training, *start, Seed(), plan_.threads, go_on));
    display_.Show("");
    display_.Note(text());
    weights.origin = absl::StrCat(Origin(), ", ", data);
    return io::WriteAtomically(Candidate(), weights.Serialize(plan_.training));
  }

  absl::StatusOr<Generation> TestCandidate() {
    Results total;
    for (std::size_t index = 0; index < plan_.specs.size() && plan_.test_games > 0; ++index) {
      const std::string file = folder_.Path(absl::StrCat("test-", Number(), ".", index, ".jsonl"));
      const auto number = [](auto value) { return absl::StrCat(value); };
      QIYUAN_ASSIGN_OR_RETURN(
          MatchPlan match,
          ParseMatchFlags({plan_.specs[index],
                           "-engine",
                           "name=candidate",
                           "option.weights=" + Candidate(),
                           "-engine",
                           "name=best",
                           "option.weights=" + BestWeights(),
                           "-each",
                           "option.hash=" + number(2 * plan_.training.self_play.hash_megabytes),
                           "nodes=" + number(plan_.test_nodes),
                           "-rounds",
                           number((plan_.test_games + 1) / 2),
                           "-maxmoves",
                           number(plan_.training.self_play.most_plies / 2),
                           "-srand",
                           number(Seed()),
                           "-concurrency",
                           number(plan_.threads),
                           "-out",
                           file,
                           "-quiet",
                           "-ratinginterval",
                           "0"}));
      match.on_end = [&](const Tally& tally) {
        const Results& results = tally.engines().front().results;
        total.wins += results.wins;
        total.draws += results.draws;
        total.losses += results.losses;
      };
      QIYUAN_RETURN_IF_ERROR(PlayMatch(std::move(match)));
    }
    return Generation{Number(), total.wins > total.losses, static_cast<int>(total.Games()),
                      total.Score().value_or(0)};
  }

  void Report() {
    const bool has_winner = std::ranges::any_of(folder_.generations(), &Generation::kept);
    const std::string best = folder_.Path("best.qyw");
    if (has_winner) display_.Result(absl::StrCat("The best weights are in ", best));
    if (!plan_.json) return;
    Json generations = Json::array();
    for (const Generation& done : folder_.generations()) generations.push_back(done.ToJson());
    PrintJson({{"generations", generations}, {"weights", has_winner ? Json(best) : Json()}});
  }

  void ShowNowAndThen(const auto& text) {
    const auto now = SearchControl::Clock::now();
    if (!display_.IsLive() || now - shown_ < Milliseconds(100)) return;
    shown_ = now;
    display_.Show(text());
  }

  const TrainingPlan& plan_;
  Folder folder_;
  Display display_;
  SearchControl::Clock::time_point shown_;
};

}  // namespace

absl::Status Train(const TrainingPlan& plan) {
  CatchSignals();
  QIYUAN_ASSIGN_OR_RETURN(Folder folder,
                          Folder::Open(plan.folder, plan.training.name, plan.shard.count > 1));
  return Trainer(plan, std::move(folder)).Run();
}

}  // namespace qiyuan::train
