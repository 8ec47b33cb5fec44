#include "engine/protocol/katago/analysis_engine.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <list>
#include <mutex>
#include <nlohmann/json.hpp>
#include <thread>

#include "absl/strings/ascii.h"
#include "engine/protocol/katago/query.h"
#include "rules/common/status.h"

namespace qiyuan::katago {
namespace {

class AnalysisEngine final : public Protocol {
 public:
  // `model` has been configured with `options`.
  AnalysisEngine(const Player& model, const EngineOptions& options, Settings settings, int workers,
                 Output& output)
      : options_(options), settings_(std::move(settings)), output_(output) {
    for (int worker = 0; worker < workers; ++worker)
      workers_.emplace_back([this, player = model.Twin()] { Work(*player); });
  }
  // NOLINTNEXTLINE(bugprone-exception-escape): JSON throws there only for a type that none has.
  ~AnalysisEngine() override { Close(/*waits=*/false); }

  bool Handle(absl::string_view line) override {
    if (absl::StripAsciiWhitespace(line).empty()) return true;
    const nlohmann::json json = ParseJson(line);
    if (!json.is_object()) {
      Refuse(BadInput("a query has to be a JSON object on one line"));
    } else if (!json.contains("id") || !json["id"].is_string()) {
      Refuse(BadInput("a query has to have a string as its id"));
    } else if (json.contains("action")) {
      Act(json);
    } else {
      Enqueue(json);
    }
    return true;
  }
  void Refuse(const absl::Status& cause) override { Send({{"error", cause.message()}}); }
  void EndOfInput() override { Close(settings_.Value("quitWithoutWaiting") == "false"); }

 private:
  using Answer = nlohmann::ordered_json;

  struct Job {
    Answer Heading(bool is_during_search) const {
      return {{"id", id}, {"isDuringSearch", is_during_search}, {"turnNumber", turn->number}};
    }

    std::string id;
    std::shared_ptr<const AnalysisQuery> query;
    const Turn* turn;
    std::unique_ptr<SearchControl> control = {};  // Null until it starts.
  };

  void Send(const Answer& answer) {
    output_.Line(answer.dump(-1, ' ', false, Answer::error_handler_t::replace));
  }
  void Send(const char* kind, const std::string& id, const Remark& remark) {
    Send({{kind, remark.text}, {"field", remark.field}, {"id", id}});
  }
  void Change(const std::function<void()>& change) {
    const std::lock_guard lock(mutex_);
    change();
    changed_.notify_all();
  }

  void Close(bool waits) {
    Terminate([&](const Job& /*job*/) { return !waits; });
    Change([&] { is_closed_ = true; });
    for (std::thread& worker : workers_) worker.join();
    workers_.clear();
  }

  void Enqueue(const nlohmann::json& json) {
    const std::string id = json["id"];
    const auto query = std::make_shared<const AnalysisQuery>(ReadQuery(json, settings_));
    if (query->error) return Send("error", id, *query->error);
    for (const Remark& warning : query->warnings) Send("warning", id, warning);
    Change([&] {
      for (const Turn& turn : query->turns) waiting_.push_back({id, query, &turn});
    });
  }

  void Act(const nlohmann::json& json) {
    const std::string action = PlainText(json["action"]);
    const nlohmann::json turns = json.value("turnNumbers", nlohmann::json());
    Answer answer = json;
    if (action == "query_version") {
      answer.update({{"version", kFollowedVersion},
                     {"git_hash", absl::StrCat(kEngineName, "-", kEngineVersion)}});
    } else if (action == "clear_cache") {
      ++clearings_;
    } else if (action == "terminate" && !json.contains("terminateId")) {
      return Send("error", json["id"], {"terminateId", "it is missing"});
    } else if (action == "terminate" || action == "terminate_all") {
      Terminate([&](const Job& job) {
        return (action == "terminate_all" || json["terminateId"] == job.id) &&
               (turns.is_null() || std::count(turns.begin(), turns.end(), job.turn->number) > 0);
      });
    } else {
      return Send(
          "error", json["id"],
          {"action", "it has to be query_version, clear_cache, terminate or terminate_all"});
    }
    Send(answer);
  }

  void Terminate(const std::function<bool(const Job&)>& is_meant) {
    const std::lock_guard lock(mutex_);
    for (const Job& job : running_) {
      if (is_meant(job)) job.control->Stop();
    }
    waiting_.remove_if([&](const Job& job) {
      if (!is_meant(job)) return false;
      Answer answer = job.Heading(false);
      answer["noResults"] = true;
      Send(answer);
      return true;
    });
  }

  void Work(Player& player) {
    int clearings = 0;
    std::unique_lock lock(mutex_);
    while (true) {
      changed_.wait(lock, [&] { return is_closed_ || !waiting_.empty(); });
      if (waiting_.empty()) return;
      const auto job =
          std::ranges::max_element(waiting_, {}, [](const Job& one) { return one.turn->priority; });
      running_.splice(running_.end(), waiting_, job);
      job->control = std::make_unique<SearchControl>();
      const int cores = std::max<int>(1, Cores() / (running_.size() + waiting_.size()));
      lock.unlock();
      if (const int asked = clearings_; std::exchange(clearings, asked) != asked) player.Clear();
      if (const absl::Status status = Search(player, *job, cores); !status.ok())
        Send("error", job->id, {"moves", std::string(status.message())});
      lock.lock();
      running_.erase(job);
    }
  }

  absl::Status Search(Player& player, const Job& job, int cores) {
    const AnalysisQuery& query = *job.query;
    const Game& game = *job.turn->game;
    EngineOptions options = query.settings.AppliedTo(options_);
    options.threads = std::min(options.threads, cores);
    options.hash_megabytes = options_.hash_megabytes;
    QIYUAN_RETURN_IF_ERROR(player.Configure(options));
    if (const auto time = query.settings.MostTime()) job.control->StartBudget({*time, *time});
    const auto show = [&](const SearchReport& report, bool is_during_search) {
      Answer answer = job.Heading(is_during_search);
      answer.update(ReportJson(game, report, query.details, query.settings));
      answer["rootInfo"]["currentPlayer"] = game.ToMove() == 0 ? "B" : "W";
      Send(answer);
    };
    ProgressCallback on_progress;
    if (query.report_interval) {
      on_progress = [&, due = *query.report_interval](const SearchReport& report) mutable {
        if (report.time < due) return;
        due = report.time + *query.report_interval;
        show(report, true);
      };
    }
    QIYUAN_ASSIGN_OR_RETURN(const SearchReport report,
                            player.Search(game, job.turn->limits, *job.control, on_progress));
    show(report, false);
    return absl::OkStatus();
  }

  const EngineOptions options_;
  const Settings settings_;
  Output& output_;
  std::atomic<int> clearings_ = 0;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::list<Job> waiting_;
  std::list<Job> running_;
  bool is_closed_ = false;
  std::vector<std::thread> workers_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Protocol>> NewAnalysisEngine(const std::string& network,
                                                            const Settings& settings,
                                                            Output& output) {
  // With two, an endless search does not hold up all other queries.
  const int workers = std::min<int>(settings.Number("numAnalysisThreads"), std::max(2, Cores()));
  EngineOptions options = settings.AppliedTo({.threads = Cores(), .eval = {.network = network}});
  options.hash_megabytes = std::max(64, options.hash_megabytes / workers);
  QIYUAN_ASSIGN_OR_RETURN(const std::unique_ptr<Game> game, NewGame("go"));
  const std::unique_ptr<Player> player = game->NewPlayer();
  QIYUAN_RETURN_IF_ERROR(player->Configure(options));
  return std::unique_ptr<Protocol>(
      std::make_unique<AnalysisEngine>(*player, options, settings, workers, output));
}

}  // namespace qiyuan::katago
