#include <iostream>
#include <limits>
#include <random>

#include "absl/strings/str_format.h"
#include "engine/io/files.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "tools/cli/command.h"
#include "tools/cli/outputs.h"
#include "tools/recording/recording_flags.h"
#include "tools/report/results.h"
#include "tools/tournament/director.h"
#include "tools/tournament/organiser.h"
#include "tools/tournament/progression.h"

namespace qiyuan::commands::tournament {
namespace {

namespace event = qiyuan::tournament;
namespace sheets = qiyuan::report;

constexpr int kMost = std::numeric_limits<int>::max();
constexpr int kMaxConcurrency = 1024;

class TournamentCommand {
 public:
  absl::Status Run(const Arguments& arguments) {
    if (AsksForHelp(arguments)) return PrintHelp();
    QIYUAN_ASSIGN_OR_RETURN(const auto groups, ReadWordFlags(Flags(), arguments));
    QIYUAN_RETURN_IF_ERROR(output_.Check());
    const Arguments words = Operands(groups);
    if (words.empty()) return BadInput("name the file: qiyuan tournament FILE.toml [ACTION]");
    QIYUAN_RETURN_IF_ERROR(ReadPlan(words[0]));
    if (words.size() == 1) return Play();
    if (play_.shard || play_.slurm.shards > 0) return BadInput("only play can be shared out");

    request_.words.assign(words.begin() + 2, words.end());
    std::vector<std::string> names = {"standings", "pairings"};
    for (const event::Action& action : actions_) names.push_back(action.name);
    QIYUAN_ASSIGN_OR_RETURN(const int index, ParseChoice(words[1], "action", names));
    return index == 0 ? ShowStandings() : index == 1 ? ShowPairings() : Decide(actions_[index - 2]);
  }

 private:
  std::vector<Flag> Flags() {
    std::vector<Flag> flags = {
        Flag::Text("out", "FILE", "the result file (FILE.jsonl, beside FILE.toml)",
                   play_.result_file),
        Flag::Integer("concurrency", "games at once (1)", 1, kMaxConcurrency,
                      [this](int games) { play_.run.concurrency = games; }),
        Flag::Switch("force-concurrency", "allow more timed games than hardware threads",
                     force_concurrency_),
        Flag::Switch("use-affinity", "give each game its own processors",
                     play_.run.pin_to_processors),
        Flag::Switch("one-round", "stop after one round", play_.one_round),
        Flag::Switch("quiet", "print no line for each game", play_.quiet),
        Flag::Value("shard", "K/N", "play part K of N of what can be paired now, into -out",
                    [this](const std::string& word) {
                      QIYUAN_ASSIGN_OR_RETURN(play_.shard, Shard::Parse(word));
                      return absl::OkStatus();
                    }),
        Flag::Text("from", "FILE", "the main result file, for a shard", play_.main_file),
        Flag::Integer("plies", "the game was given up or agreed drawn after so many", 0, kMost,
                      [this](int plies) { request_.plies = plies; }),
        Flag::Text("note", "TEXT", "keep this remark beside the decision", request_.note),
        Flag::Integer("stage", "report on this stage only", 1, kMost,
                      [this](int stage) { stage_ = stage - 1; }),
    };
    for (Flag& flag : play_.slurm.Flags()) flags.push_back(std::move(flag));
    for (Flag& flag : output_.Flags()) flags.push_back(std::move(flag));
    return WithRecordingFlags(std::move(flags), play_.run.recording);
  }

  absl::Status PrintHelp() {
    std::cout << "Usage: qiyuan tournament FILE.toml [ACTION] [FLAG...]\n\n"
                 "Runs a tournament of engines and people. Without an action it pairs and plays as "
                 "far as it can,\nand the same command resumes. GAME is a table's number, or "
                 "TABLE.GAME.\n\n"
                 "  standings             print the standings and the crosstable\n"
                 "  pairings [ROUND]      pair the next round if it is time, and print it\n";
    for (const event::Action& action : actions_) {
      std::cout << absl::StrFormat("  %-22s%s\n", action.name + " " + action.operands, action.help);
    }
    std::cout << '\n' << FlagHelp(Flags());
    return absl::OkStatus();
  }

  absl::Status ReadPlan(const std::string& path) {
    if (event::IsTournamentFile(path)) {
      return BadInput(path, " is a result file: give the TOML file, or use `qiyuan report`");
    }
    QIYUAN_ASSIGN_OR_RETURN(const event::Outline outline, event::ReadOutline(path));
    QIYUAN_ASSIGN_OR_RETURN(event::Plan plan, event::Plan::Parse(outline));
    const std::string usual = io::TextOf(io::PathOf(path).replace_extension(".jsonl"));
    if (play_.shard && (play_.result_file.empty() || play_.slurm.shards > 0)) {
      return BadInput("--shard needs --out, for a file of its own, and excludes --slurm");
    }
    if (!play_.shard && !play_.main_file.empty()) return BadInput("--from needs --shard");
    if (play_.result_file.empty()) play_.result_file = usual;
    if (play_.main_file.empty()) play_.main_file = usual;
    if (!plan.names_seed) plan.seed = SeedOfEvent();
    QIYUAN_ASSIGN_OR_RETURN(const std::unique_ptr<Game> start, NewGame(plan.game));
    QIYUAN_ASSIGN_OR_RETURN(book_, OpeningBook::Load(plan.book, *start, plan.seed));
    const std::string plan_book = plan.book.file;
    journal_.emplace(std::move(plan), book_.signature());
    return CheckDistinctFiles(
        {path, plan_book, play_.result_file, output_.html_file, play_.run.recording.file});
  }

  // Shards that begin without a main file have to agree, so they draw none.
  std::uint64_t SeedOfEvent() const {
    if (play_.shard) return event::DrawnSeedOf(play_.main_file).value_or(0);
    return event::DrawnSeedOf(play_.result_file).value_or(std::random_device()() >> 1);
  }

  const event::Tournament& tournament() const { return journal_->tournament(); }

  absl::Status Play() {
    std::vector<EngineSettings> engines;
    for (const event::Entrant& entrant : tournament().entrants()) {
      if (!entrant.is_person) engines.push_back(entrant.engine);
    }
    if (!force_concurrency_ && play_.slurm.shards == 0 && !play_.shard) {
      QIYUAN_RETURN_IF_ERROR(CheckConcurrency(play_.run, engines));
    }
    Display display(output_.json || !output_.csv.empty() ? std::cerr : std::cout);
    absl::Status status = Direct(play_, book_, *journal_, display);
    display.Show("");
    if (!status.ok() && !absl::IsInvalidArgument(status)) {
      display.Note("The finished games are saved. To go on, repeat the command.");
    }
    if (!status.ok() || play_.shard) return status;
    return Report({"standings", "pairings"});
  }

  absl::Status ShowStandings() {
    if (!request_.words.empty()) return BadInput("unexpected word ", Quoted(request_.words[0]));
    QIYUAN_RETURN_IF_ERROR(journal_->Load(play_.result_file));
    return Report({"standings", "crosstable"});
  }

  absl::Status ShowPairings() {
    if (request_.words.size() > 1) return BadInput("unexpected word ", Quoted(request_.words[1]));
    if (request_.words.empty()) {
      QIYUAN_RETURN_IF_ERROR(journal_->Open(play_.result_file));
      const std::size_t known = tournament().tables().size();
      QIYUAN_RETURN_IF_ERROR(journal_->Advance());
      for (const std::string& warning : Rematches(tournament(), known)) {
        std::cerr << "Warning: " << warning << '\n';
      }
      return Report({"pairings"});
    }
    QIYUAN_RETURN_IF_ERROR(journal_->Load(play_.result_file));
    const int stage = stage_.value_or(tournament().CurrentStage());
    if (stage < 0 || stage > tournament().CurrentStage())
      return BadInput("that stage has not begun");
    const std::vector<event::Round>& rounds = tournament().stages()[stage].rounds;
    QIYUAN_ASSIGN_OR_RETURN(const int round, ParseInt(request_.words[0], "the round", 1,
                                                      static_cast<int>(rounds.size())));
    output_.shown = {"pairings"};
    return output_.Write({.title = tournament().plan().name,
                          .sheets = {sheets::PairingSheet(tournament(), rounds[round - 1])}});
  }

  absl::Status Decide(const event::Action& action) {
    const auto words = std::ssize(request_.words);
    if (words < action.min_words || words > action.max_words) {
      return BadInput("usage: qiyuan tournament FILE.toml ", action.name, " ", action.operands);
    }
    QIYUAN_RETURN_IF_ERROR(journal_->Open(play_.result_file));
    QIYUAN_ASSIGN_OR_RETURN(const std::string done, action.perform(request_, *journal_));
    const bool for_programs = output_.json || !output_.csv.empty();
    (for_programs ? std::cerr : std::cout) << done << std::endl;
    return for_programs || !output_.html_file.empty() ? Report({}) : absl::OkStatus();
  }

  absl::Status Report(const std::vector<std::string>& usual_kinds) {
    if (output_.shown.empty()) output_.shown = usual_kinds;
    QIYUAN_ASSIGN_OR_RETURN(const auto document,
                            sheets::TournamentDocument(tournament(), output_, stage_));
    return output_.Write(document);
  }

  const std::vector<event::Action> actions_ = event::OrganiserActions();
  event::PlayOptions play_;
  event::Request request_;
  sheets::Output output_;
  std::optional<int> stage_;
  bool force_concurrency_ = false;
  OpeningBook book_;
  std::optional<event::Journal> journal_;
};

}  // namespace

void Register(CommandTable& table) {
  table.push_back({"tournament", "run a tournament of engines and people from a TOML file",
                   [](const Arguments& arguments) { return TournamentCommand().Run(arguments); }});
}

}  // namespace qiyuan::commands::tournament
