#include "engine/protocol/junqi_contest/engine.h"

#include <algorithm>
#include <chrono>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "engine/player/session.h"
#include "engine/protocol/junqi_contest/wire.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::junqi_contest {
namespace {

// The contest has no draw. Its limit loses for the side moving, which the engine avoids by itself.
constexpr char kContestSpec[] = "junqi:limit=0";
// This close to the limit, only the moves that come soonest to a fight are searched. It leaves
// time to reach an enemy, and to spare should a referee count one ply more strictly.
constexpr int kEngageWithin = 10;
constexpr int kMostSeconds = 1'000'000;

class Engine final : public Protocol {
 public:
  Engine(std::unique_ptr<Game> game, Output& output) : output_(output), session_(std::move(game)) {}

  absl::Status Seed(std::uint64_t seed) { return session_.SetOption("seed", absl::StrCat(seed)); }

  bool Handle(absl::string_view line) override {
    const std::vector<absl::string_view> words = Words(line);
    if (words.empty()) return true;
    if (const absl::Status status = Run(words[0], std::span(words).subspan(1)); !status.ok()) {
      Refuse(status);
    }
    return true;
  }

  void Refuse(const absl::Status& cause) override {
    output_.Line(absl::StrCat("ERROR ", cause.message()));
  }

 private:
  using Arguments = std::span<const absl::string_view>;

  // A game between START and END.
  struct Bout {
    Seat seat;
    Milliseconds time_left;
    int limit;
    std::string own_flag = {};
    std::string enemy_flag = {};  // Empty until it is shown.
    std::string unanswered = {};  // The engine's move, until its RESULT.
    int quiet_plies = 0;
  };

  absl::Status Run(absl::string_view name, Arguments arguments) {
    struct Command {
      const char* name;
      std::size_t arguments;
      const char* example;
      absl::Status (Engine::*run)(Arguments);
    };
    static constexpr Command kCommands[] = {
        {"INFO", 1, "INFO 1.0", &Engine::Info}, {"START", 3, "START 0 1800 31", &Engine::Start},
        {"GO", 3, "GO F4G4 1 00", &Engine::Go}, {"RESULT", 2, "RESULT 2 A1", &Engine::Result},
        {"END", 1, "END 1", &Engine::End},
    };
    for (const Command& command : kCommands) {
      if (!absl::EqualsIgnoreCase(name, command.name)) continue;
      if (arguments.size() == command.arguments) return (this->*command.run)(arguments);
      return BadInput(command.name, " is written like ", command.example);
    }
    return BadInput("unknown command ", Quoted(name),
                    "; there are INFO, START, GO, RESULT and END");
  }

  absl::Status Info(Arguments /*version*/) {
    output_.Line(absl::StrCat("NAME ", kEngineName));
    return absl::OkStatus();
  }

  absl::Status Start(Arguments arguments) {
    QIYUAN_ASSIGN_OR_RETURN(const Seat seat, ParseInt(arguments[0], "the seat", 0, 1));
    QIYUAN_ASSIGN_OR_RETURN(const int seconds, ParseInt(arguments[1], "the time", 0, kMostSeconds));
    QIYUAN_ASSIGN_OR_RETURN(const int limit, ParseInt(arguments[2], "the limit", 1, 9999));
    session_.Stop();
    Game& game = session_.game();
    QIYUAN_RETURN_IF_ERROR(game.SetPosition("startpos"));
    QIYUAN_ASSIGN_OR_RETURN(const std::string view, game.ViewText(seat));
    QIYUAN_RETURN_IF_ERROR(game.SetView(seat, view));
    if (seat == 1) QIYUAN_RETURN_IF_ERROR(game.Observe("@?"));
    QIYUAN_ASSIGN_OR_RETURN(const SearchReport report, session_.Search({}));
    const std::string letters = report.move().substr(1);
    QIYUAN_RETURN_IF_ERROR(game.Observe(report.move()));
    if (seat == 0) QIYUAN_RETURN_IF_ERROR(game.Observe("@?"));

    // The letters end with the back row, which is L.
    const std::string flag = absl::StrCat("L", letters.substr(letters.size() - 5).find('l'));
    bout_ = Bout{seat, std::chrono::seconds(seconds), limit, *FromContest(flag, 1, seat)};
    output_.Line("ARRAY " + letters);
    return session_.Prepare();
  }

  absl::Status Go(Arguments arguments) {
    session_.Finish();
    if (!bout_) return BadInput("GO needs a START first");
    if (!bout_->unanswered.empty()) return BadInput("the last move still awaits its RESULT");
    const bool opening = session_.game().ToMove() == bout_->seat;
    if (opening != (arguments[0] == kNoMove)) {
      return BadInput("GO ", kNoMove, " is for the first move of the game, and only for that");
    }
    if (!opening) {
      QIYUAN_ASSIGN_OR_RETURN(const std::string move, FromContest(arguments[0], 2, bout_->seat));
      QIYUAN_RETURN_IF_ERROR(Hear(move, arguments[1], arguments[2]));
    }
    return Think();
  }

  absl::Status Result(Arguments arguments) {
    session_.Finish();
    if (!bout_ || bout_->unanswered.empty()) return BadInput("no move awaits a RESULT");
    QIYUAN_RETURN_IF_ERROR(Hear(bout_->unanswered, arguments[0], arguments[1]));
    bout_->unanswered.clear();
    return absl::OkStatus();
  }

  absl::Status End(Arguments arguments) {
    QIYUAN_RETURN_IF_ERROR(ParseInt(arguments[0], "the outcome", 0, 2).status());
    session_.Stop();
    bout_.reset();
    return absl::OkStatus();
  }

  absl::Status Hear(const std::string& move, absl::string_view code, absl::string_view flag_text) {
    QIYUAN_ASSIGN_OR_RETURN(const int result, ParseInt(code, "the result", 0, 3));
    std::string flag = bout_->enemy_flag;
    if (flag_text != kNoFlag) {
      QIYUAN_ASSIGN_OR_RETURN(flag, FromContest(flag_text, 1, bout_->seat));
    }
    const bool newly_shown = flag != bout_->enemy_flag;
    if (newly_shown && !bout_->enemy_flag.empty()) return BadInput("a flag never moves");
    const absl::string_view letter = kResultLetters.substr(result, 1);
    QIYUAN_RETURN_IF_ERROR(
        Observe(absl::StrCat(move, ":", letter), newly_shown ? ":F" + flag : ""));
    bout_->enemy_flag = flag;
    bout_->quiet_plies = letter == "m" ? bout_->quiet_plies + 1 : 0;
    return absl::OkStatus();
  }

  // The contest says neither that the engine's own flag is shown nor that a seat is out. The view
  // refuses a report that leaves out either when it is certain, so the plainest that fits is right.
  absl::Status Observe(const std::string& move, const std::string& enemy_flag) {
    const std::string own_flag = ":F" + bout_->own_flag;
    const std::string own_exit = absl::StrCat(":X", bout_->seat);
    const std::string enemy_exit = absl::StrCat(":X", 1 - bout_->seat);
    absl::Status first_refusal;
    for (const std::string& news : {enemy_flag, enemy_flag + own_flag, enemy_flag + own_exit,
                                    enemy_exit, own_flag + enemy_exit, own_exit + enemy_exit}) {
      absl::Status status = session_.game().Observe(move + news);
      if (status.ok()) return status;
      first_refusal.Update(status);
    }
    return first_refusal;
  }

  absl::Status Think() {
    const Game& game = session_.game();
    if (game.Result().finished) return BadInput("the game is over");
    SearchRequest request = {.clock = {.remaining = bout_->time_left}};
    if (bout_->limit - bout_->quiet_plies <= kEngageWithin) {
      QIYUAN_ASSIGN_OR_RETURN(const std::string moves, game.Ask("engage"));
      request.limits.only_moves = absl::StrSplit(moves, ' ');
    }
    const auto began = std::chrono::steady_clock::now();
    session_.Start(game, request, {}, [this, began](const absl::StatusOr<SearchReport>& report) {
      if (!report.ok()) return Refuse(report.status());
      const auto spent = std::chrono::ceil<Milliseconds>(std::chrono::steady_clock::now() - began);
      bout_->time_left -= std::min(spent, bout_->time_left);
      bout_->unanswered = report->move();
      output_.Line("BESTMOVE " + ToContest(report->move(), bout_->seat));
    });
    return absl::OkStatus();
  }

  Output& output_;
  std::optional<Bout> bout_;  // A search writes to it, so commands first let that end.
  Session session_;           // Last, so that its search stops before the rest is destroyed.
};

}  // namespace

absl::StatusOr<std::unique_ptr<Protocol>> NewEngine(absl::string_view spec, Output& output,
                                                    std::uint64_t seed) {
  QIYUAN_ASSIGN_OR_RETURN(std::unique_ptr<Game> game, NewGame(spec));
  QIYUAN_RETURN_IF_ERROR(CheckCarried(*game));
  QIYUAN_ASSIGN_OR_RETURN(game, NewGame(kContestSpec));
  auto engine = std::make_unique<Engine>(std::move(game), output);
  QIYUAN_RETURN_IF_ERROR(engine->Seed(seed));
  return std::unique_ptr<Protocol>(std::move(engine));
}

}  // namespace qiyuan::junqi_contest
