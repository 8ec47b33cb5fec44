#include "tools/match/referee.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "rules/common/hashing.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "tools/match/sides.h"

namespace qiyuan {
namespace {

// Then the game stands as a draw: these engines will never bid.
constexpr int kMaxDeals = 50;

Fault FaultOf(const absl::Status& status) {
  if (absl::IsDeadlineExceeded(status)) return Fault::kTime;
  return absl::IsUnavailable(status) ? Fault::kCrash : Fault::kIllegal;
}

std::int64_t WholeMs(Microseconds time) { return std::chrono::ceil<Milliseconds>(time).count(); }

}  // namespace

// One deal, played to its end.
class Referee::Bout {
 public:
  Bout(Referee& referee, const GameSetup& setup, Game& game, std::uint64_t seed)
      : context_(referee.context_),
        chairs_(referee.chairs_),
        setup_(setup),
        game_(game),
        seed_(seed),
        adjudicator_(setup.adjudication) {
    played_.number = setup.number;
    played_.opening_plies = game.Plies();
    for (const EngineSettings* engine : setup.engines) {
      clocks_.emplace_back(engine->time);
      played_.seats.push_back({.player = engine->name});
    }
  }

  absl::StatusOr<PlayedGame> Play() {
    SeatEveryone();
    while (!outcome_.finished && !context_.Stopping()) {
      if (setup_.watch) setup_.watch(game_);
      PlayTurn(game_.ToMove());
    }
    // An engine that fails once the run is stopping may have been hit by the same signal.
    if (context_.Stopping()) return absl::CancelledError("stopped");
    if (setup_.watch) setup_.watch(game_);
    TellResult();
    return Record();
  }

 private:
  MoveRequest RequestFor(Seat seat) const {
    return {.clock = clocks_[seat].Reading(),
            .opponent_clock = clocks_[(seat + 1) % game_.Seats()].Reading(),
            .nodes = chairs_[seat].engine->nodes,
            .depth = chairs_[seat].engine->depth};
  }

  absl::Status MakeReady(Seat seat) {
    Chair& chair = chairs_[seat];
    const std::uint64_t seed = Mix(seed_) + seat;
    if (chair.contestant) {
      absl::Status status = chair.contestant->NewGame(game_, seat, RequestFor(seat), seed);
      if (status.ok() || context_.Stopping()) return status;
      // It has failed since its last game, which costs it nothing if a new process does better.
      Drop(chair, status);
    }
    QIYUAN_ASSIGN_OR_RETURN(chair.contestant, StartContestant(*chair.engine, game_, context_));
    return chair.contestant->NewGame(game_, seat, RequestFor(seat), seed);
  }

  void Drop(Chair& chair, const absl::Status& cause) {
    chair.contestant.reset();
    if (!context_.warn || context_.Stopping()) return;
    context_.warn(
        absl::StrCat(chair.engine->name, " was restarted between games: ", cause.message()));
  }

  void SeatEveryone() {
    for (Seat seat = 0; seat < game_.Seats() && !outcome_.finished; ++seat) {
      if (const absl::Status status = MakeReady(seat); !status.ok()) {
        played_.unplayed = true;
        Forfeits(seat, FaultOf(status), absl::StrCat("is not ready: ", status.message()));
      }
    }
  }

  // An engine is not held to less time than it could be told of.
  std::optional<Microseconds> LimitFor(Seat seat) const {
    std::optional<Microseconds> allowance = clocks_[seat].Allowance();
    if (!allowance) return std::nullopt;
    if (chairs_[seat].contestant->CountsWholeSeconds()) {
      allowance = std::chrono::ceil<std::chrono::seconds>(std::max(*allowance, Microseconds(1)));
    }
    return *allowance + chairs_[seat].engine->margin;
  }

  void PlayTurn(Seat seat) {
    const std::optional<Microseconds> limit = LimitFor(seat);
    const Turn turn = chairs_[seat].contestant->Think(game_, RequestFor(seat), limit);
    clocks_[seat].Charge(turn.spent);
    played_.seats[seat].time += turn.spent;
    ++played_.seats[seat].turns;

    const absl::Status& status = turn.reply.status();
    if (absl::IsUnavailable(status)) {
      Forfeits(seat, Fault::kCrash, absl::StrCat("crashes: ", status.message()));
    } else if (limit && turn.spent >= *limit) {
      Overstepped(seat, turn);
    } else if (absl::IsDeadlineExceeded(status)) {
      Forfeits(seat, Fault::kTime, absl::StrCat("hangs: ", status.message()));
    } else if (!status.ok()) {
      Forfeits(seat, Fault::kIllegal, absl::StrCat("breaks the protocol: ", status.message()));
    } else if (turn.reply->resigned) {
      Loses(seat, "resigns");
    } else {
      Apply(seat, *turn.reply, turn.spent);
    }
  }

  void Apply(Seat seat, const MoveReply& reply, Microseconds spent) {
    const absl::Status status =
        absl::EqualsIgnoreCase(absl::StripAsciiWhitespace(reply.move), kSkippedTurn)
            ? BadInput("only the referee skips a turn")
            : game_.Play(reply.move);
    if (!status.ok()) {
      Forfeits(seat, Fault::kIllegal,
               absl::StrCat("makes an illegal move, ", Quoted(reply.move), ": ", status.message()));
      return;
    }
    played_.notes.push_back({game_.Plies() - 1, reply.score, spent});
    EndTurn(seat, reply.score);
    if (chairs_[seat].engine->ponder && !outcome_.finished)
      chairs_[seat].contestant->Ponder(game_, RequestFor(seat));
  }

  void EndTurn(Seat seat, std::optional<Score> score) {
    outcome_ = game_.Result();
    if (!outcome_.finished) outcome_ = adjudicator_.Judge(game_, seat, score);
  }

  void Overstepped(Seat seat, const Turn& turn) {
    const std::string reason = absl::StrCat("loses on time after ", WholeMs(turn.spent), " ms");
    if (!game_.spec().Has("timeouts") || !game_.Play(kSkippedTurn).ok()) {
      Forfeits(seat, Fault::kTime, reason);
      return;
    }
    // An answer still to come would be taken for the next one, so the engine starts afresh.
    if (!turn.reply.ok()) chairs_[seat].contestant.reset();
    EndTurn(seat, std::nullopt);
    if (outcome_.finished) {
      if (outcome_.IsDraw() || outcome_.WonBy(seat)) return;
      played_.forfeit = {seat, Fault::kTime};
      played_.reason = absl::StrCat(chairs_[seat].engine->name, " ", reason, ", once too often");
    } else if (!chairs_[seat].contestant && !MakeReady(seat).ok()) {
      Forfeits(seat, Fault::kTime, reason + ", and cannot rejoin the game");
    }
  }

  void Loses(Seat loser, const std::string& deed) {
    unsigned winners = 0;
    for (Seat seat = 0; seat < game_.Seats(); ++seat) {
      if (chairs_[seat].engine != chairs_[loser].engine) winners |= 1U << seat;
    }
    outcome_ = Outcome::SharedWin(winners, "forfeit");
    played_.reason = absl::StrCat(chairs_[loser].engine->name, " ", deed);
  }

  void Forfeits(Seat seat, Fault fault, const std::string& deed) {
    Loses(seat, deed);
    played_.forfeit = {seat, fault};
    chairs_[seat].contestant.reset();
  }

  void TellResult() {
    for (Chair& chair : chairs_) {
      if (!chair.contestant) continue;
      if (!played_.unplayed) {
        const absl::Status status = chair.contestant->EndGame(game_, outcome_);
        if (!status.ok()) Drop(chair, status);
      }
      if (!chair.contestant) continue;
      if (played_.unplayed || chair.engine->restart || chair.contestant->PlaysOneGame()) {
        chair.contestant.reset();
      }
    }
  }

  // If the game was cut short, each loser pays each winner one point.
  std::vector<double> Points() const {
    if (auto scores = game_.Scores(); scores.ok()) return *std::move(scores);
    const int winners = std::popcount(outcome_.winners);
    std::vector<double> points(game_.Seats());
    for (Seat seat = 0; seat < game_.Seats(); ++seat) {
      points[seat] = outcome_.WonBy(seat) ? game_.Seats() - winners : -winners;
    }
    return points;
  }

  PlayedGame Record() {
    if (played_.reason.empty()) played_.reason = outcome_.reason;
    if (!setup_.opening.position.empty() || game_.info().refereeing.is_dealt)
      played_.start = game_.StartText();
    played_.moves = MovesText(game_);
    const std::vector<std::string> roles = Roles(game_);
    const std::vector<double> points =
        game_.info().refereeing.played_for_points ? Points() : std::vector<double>();
    for (Seat seat = 0; seat < game_.Seats(); ++seat) {
      SeatRecord& record = played_.seats[seat];
      record.won = outcome_.WonBy(seat);
      if (!roles.empty()) record.role = roles[seat];
      if (!points.empty()) record.points = points[seat];
    }
    return std::move(played_);
  }

  const RunContext& context_;
  std::vector<Chair>& chairs_;
  const GameSetup& setup_;
  Game& game_;
  std::uint64_t seed_;
  Adjudicator adjudicator_;
  std::vector<RunningClock> clocks_;
  Outcome outcome_;
  PlayedGame played_;
};

absl::StatusOr<PlayedGame> Referee::Play(const GameSetup& setup) {
  Reseat(setup);
  // Every game of a round that is dealt again gets the same second deal. The players' seeds change
  // with it, or those that passed by chance would pass again.
  for (int deals = 1;; ++deals) {
    QIYUAN_ASSIGN_OR_RETURN(const std::unique_ptr<Game> game,
                            setup.opening.SetUp(setup.spec, Mix(setup.deal) + deals));
    if (game->Result().finished) return BadInput("the opening leaves no game to play");
    if (std::ssize(chairs_) != game->Seats()) return BadInput("every seat needs one engine");
    absl::StatusOr<PlayedGame> played = Bout(*this, setup, *game, Mix(setup.seed) + deals).Play();
    const bool can_deal = setup.opening.position.empty() && deals < kMaxDeals;
    const bool is_void = game->info().refereeing.redeals_draws && game->Result().IsDraw();
    if (!played.ok() || !is_void || !can_deal) return played;
  }
}

void Referee::Reseat(const GameSetup& setup) {
  std::vector<Chair> before = std::exchange(chairs_, {});
  for (Chair& spare : std::exchange(spares_, {})) before.push_back(std::move(spare));
  if (std::exchange(spec_, setup.spec) != setup.spec) before.clear();
  for (const EngineSettings* engine : setup.engines) {
    const auto kept = std::find_if(before.begin(), before.end(), [&](const Chair& chair) {
      return chair.engine == engine && chair.contestant;
    });
    chairs_.push_back({engine, kept == before.end() ? nullptr : std::move(kept->contestant)});
  }
  for (Chair& left : before) {
    const bool plays_on = std::count(setup.engines.begin(), setup.engines.end(), left.engine) > 0;
    if (plays_on && left.contestant) spares_.push_back(std::move(left));
  }
}

}  // namespace qiyuan
