#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "engine/interface/game.h"
#include "engine/player/player.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "rules/notation.h"
#include "rules/path.h"
#include "rules/perft.h"

namespace qiyuan {

// Game, for one game's notation. It keeps every move since the start.
template <GameNotation N>
class TypedGame final : public Game {
 public:
  using Position = typename N::Position;
  using PlayerFactory = std::unique_ptr<Player> (*)();

  static absl::StatusOr<std::unique_ptr<Game>> Create(const GameInfo& info, const GameSpec& spec,
                                                      std::uint64_t seed,
                                                      PlayerFactory new_player) {
    auto game = std::make_unique<TypedGame>(info, spec, seed, new_player);
    QIYUAN_RETURN_IF_ERROR(game->SetPosition("startpos"));
    return std::unique_ptr<Game>(std::move(game));
  }

  TypedGame(const GameInfo& info, const GameSpec& spec, std::uint64_t seed, PlayerFactory factory)
      : info_(&info), spec_(std::make_shared<GameSpec>(spec)), rng_(seed), new_player_(factory) {}

  // All that a player is given. Null if only another seat's view is known.
  const Known<Position>* KnownToMover() const { return KnownTo(ToMove()); }
  const Path<Position>& path() const { return path_; }
  // The present position, after up to so many before it. For open games.
  std::vector<Position> History(int plies) const {
    std::vector<Position> history;
    auto first = steps_.end() - 1;
    for (; plies > 0 && first != steps_.begin() && first[-1]; --plies) --first;
    for (; first != steps_.end(); ++first) history.push_back((*first)->position);
    return history;
  }

  std::unique_ptr<Game> Clone() const override { return std::make_unique<TypedGame>(*this); }
  std::unique_ptr<Player> NewPlayer() const override { return new_player_(); }

  const GameInfo& info() const override { return *info_; }
  const GameSpec& spec() const override { return *spec_; }
  bool HasSecrets() const override { return kSecrets; }
  int Seats() const override { return position().Seats(); }
  Seat ToMove() const override { return position().ToMove(); }
  bool Allied(Seat one, Seat other) const override {
    return qiyuan::Allied(position(), one, other);
  }

  absl::Status SetPosition(absl::string_view text) override {
    text = absl::StripAsciiWhitespace(text);
    QIYUAN_ASSIGN_OR_RETURN(const Position start, absl::EqualsIgnoreCase(text, "startpos")
                                                      ? N::Start(*spec_, rng_)
                                                      : N::ParsePosition(*spec_, text));
    Step step{start};
    if constexpr (kSecrets) {
      for (Seat seat = 0; seat < start.Seats(); ++seat) step.views.push_back(start.ViewFor(seat));
    }
    Restart(std::move(step), std::nullopt);
    return absl::OkStatus();
  }

  absl::StatusOr<std::string> PositionText() const override {
    QIYUAN_RETURN_IF_ERROR(RequireWhole());
    return N::PositionText(position());
  }
  std::string StartText() const override {
    return viewer_ ? "" : N::PositionText(steps_.front()->position);
  }

  absl::Status Play(absl::string_view move) override {
    QIYUAN_RETURN_IF_ERROR(RequireWhole());
    QIYUAN_RETURN_IF_ERROR(RequireOngoing());
    return PlayFrom(position(), move, Rigour::kStrict);
  }

  absl::Status PlayAs(Seat seat, absl::string_view move) override {
    QIYUAN_RETURN_IF_ERROR(RequireWhole());
    // Copying positions is most of the cost of a move in Go.
    if (seat == ToMove() && !Result().finished) return PlayFrom(position(), move, Rigour::kLenient);
    QIYUAN_ASSIGN_OR_RETURN(const Position before, PositionWithTurn(seat));
    return PlayFrom(before, move, Rigour::kLenient);
  }

  absl::StatusOr<std::unique_ptr<Game>> WithTurn(Seat seat) const override {
    auto copy = std::make_unique<TypedGame>(*this);
    Step step = now();
    QIYUAN_ASSIGN_OR_RETURN(step.position, PositionWithTurn(seat));
    step.turn_was_given = true;
    copy->Pop();
    copy->Push(std::move(step));
    return std::unique_ptr<Game>(std::move(copy));
  }

  bool Undo() override {
    if (Plies() == 0) return false;
    Pop();
    plies_.pop_back();
    if constexpr (kDropsSteps) RestoreSteps();
    return true;
  }

  int Plies() const override { return static_cast<int>(plies_.size()); }
  const std::string& MoveAt(int ply) const override { return plies_[ply]->move; }
  Seat MoverAt(int ply) const override { return plies_[ply]->mover; }

  std::vector<std::string> LegalMoves() const override {
    if (Result().finished || KnownToMover() == nullptr) return {};
    typename Position::MoveList moves;
    GenerateAllowedMoves(position(), path_, moves);
    std::vector<std::string> texts;
    texts.reserve(moves.size());
    for (const auto move : moves) texts.push_back(N::MoveText(position(), move));
    return texts;
  }

  Outcome Result() const override { return now().outcome; }

  absl::StatusOr<std::vector<double>> Scores() const override {
    if (!Result().finished) return BadInput("the game is not over");
    std::vector<double> scores;
    for (Seat seat = 0; seat < Seats(); ++seat) {
      if constexpr (HasPoints<Position>) {
        scores.push_back(position().Points(seat));
      } else {
        scores.push_back(Result().IsDraw() ? 0.5 : Result().WonBy(seat) ? 1 : 0);
      }
    }
    return scores;
  }

  absl::StatusOr<std::uint64_t> PerftUntil(int depth,
                                           const std::function<bool()>& stopped) const override {
    QIYUAN_RETURN_IF_ERROR(RequireWhole());
    Position start = position();
    Path<Position> path = path_;
    const std::uint64_t count = qiyuan::Perft(start, path, depth, stopped);
    if (stopped && stopped()) return absl::CancelledError("stopped");
    return count;
  }

  absl::StatusOr<std::string> ViewText(Seat seat) const override { return TextAt(now(), seat); }
  absl::StatusOr<std::string> StartViewText(Seat seat) const override {
    return TextAt(*steps_.front(), seat);
  }
  const std::string& ReportAt(int ply, Seat seat) const override {
    const Ply& played = *plies_[ply];
    return played.reports.empty() ? played.move : played.reports[seat];
  }

  absl::Status SetView(Seat seat, absl::string_view text) override {
    QIYUAN_RETURN_IF_ERROR(RequireSeat(seat));
    if constexpr (kSecrets) {
      QIYUAN_ASSIGN_OR_RETURN(const Known<Position> view,
                              N::ParseView(*spec_, seat, absl::StripAsciiWhitespace(text)));
      Restart({view.Sample(rng_), {view}}, seat);
      return absl::OkStatus();
    } else {
      return SetPosition(text);
    }
  }

  absl::Status Observe(absl::string_view report) override {
    if constexpr (kSecrets) {
      if (!viewer_) return BadInput("the whole position is known; reports follow a view");
      QIYUAN_RETURN_IF_ERROR(RequireOngoing());
      Known<Position> view = now().views.front();
      QIYUAN_RETURN_IF_ERROR(N::Observe(view, report));
      Advance({ToMove(), std::string(report)}, {view.Sample(rng_), {view}});
      return absl::OkStatus();
    } else {
      return Play(report);
    }
  }

  absl::StatusOr<std::string> Diagram(Seat seat, Glyphs glyphs) const override {
    QIYUAN_RETURN_IF_ERROR(RequireViewOf(seat));
    return N::Diagram(*KnownTo(seat), glyphs);
  }

  absl::StatusOr<std::string> Ask(absl::string_view question) const override {
    if constexpr (AnswersQuestions<N>) {
      QIYUAN_RETURN_IF_ERROR(RequireViewOf(ToMove()));
      return N::Answer(*KnownToMover(), question);
    } else {
      return BadInput(info_->name, " has no ", Quoted(question));
    }
  }

 private:
  static constexpr bool kSecrets = qiyuan::HasSecrets<Position>;
  static_assert(!kSecrets || !HasPathRules<Position>, "a path would carry secrets to the player");

  enum class Rigour { kStrict, kLenient };

  struct Step {
    Position position;                        // Only a sample, if there is a viewer.
    std::vector<Known<Position>> views = {};  // With secrets: each seat's, or just the viewer's.
    Outcome outcome = {};
    bool turn_was_given = false;  // So the moves alone do not lead here.
  };
  struct Ply {
    Seat mover = 0;
    std::string move = {};
    std::vector<std::string> reports = {};  // With secrets and no viewer: each seat's.
  };

  // A long game of large positions would fill the memory. It keeps only the latest steps and one
  // in every so many, and plays the others again if Undo reaches them.
  static constexpr bool kDropsSteps = !kSecrets && sizeof(Position) > 1024;
  static constexpr int kCheckpointPlies = 64;

  const Step& now() const { return *steps_.back(); }
  const Position& position() const { return now().position; }

  const Known<Position>* KnownAt(const Step& step, [[maybe_unused]] Seat seat) const {
    if constexpr (kSecrets) {
      if (viewer_) return seat == *viewer_ ? step.views.data() : nullptr;
      return &step.views[seat];
    } else {
      return &step.position;
    }
  }
  const Known<Position>* KnownTo(Seat seat) const { return KnownAt(now(), seat); }

  absl::StatusOr<std::string> TextAt(const Step& step, Seat seat) const {
    QIYUAN_RETURN_IF_ERROR(RequireViewOf(seat));
    if constexpr (kSecrets) {
      return N::ViewText(*KnownAt(step, seat));
    } else {
      return N::PositionText(step.position);
    }
  }

  absl::Status RequireWhole() const {
    return viewer_ ? BadInput("only the view of seat ", *viewer_, " is known") : absl::OkStatus();
  }
  absl::Status RequireSeat(Seat seat) const {
    if (seat >= 0 && seat < Seats()) return absl::OkStatus();
    return BadInput("there is no seat ", seat, "; the seats are 0 to ", Seats() - 1);
  }
  absl::Status RequireViewOf(Seat seat) const {
    QIYUAN_RETURN_IF_ERROR(RequireSeat(seat));
    return viewer_ == seat ? absl::OkStatus() : RequireWhole();
  }

  absl::StatusOr<Position> PositionWithTurn(Seat seat) const {
    QIYUAN_RETURN_IF_ERROR(RequireSeat(seat));
    if constexpr (GivesTurns<N>) {
      return N::GiveTurn(position(), seat);
    } else {
      if (seat != ToMove()) return BadInput("it is the turn of seat ", ToMove());
      return position();
    }
  }

  absl::Status PlayFrom(const Position& before, absl::string_view text, Rigour rigour) {
    QIYUAN_ASSIGN_OR_RETURN(const ActionOf<N> action,
                            N::ParseMove(before, absl::StripAsciiWhitespace(text)));
    if (rigour == Rigour::kStrict) {
      if (const char* ban = path_.Ban(before, action)) return BadInput(ban);
    }
    Ply ply{before.ToMove(), N::MoveText(before, action)};
    Step step{before, now().views};
    step.position.Play(action);
    if constexpr (kSecrets) {
      static_assert(ViewNotation<N>);
      for (Seat seat = 0; seat < Seats(); ++seat) {
        ply.reports.push_back(N::ReportText(before, action, step.position, seat));
        QIYUAN_RETURN_IF_ERROR(N::Observe(step.views[seat], ply.reports.back()));
      }
    }
    Advance(std::move(ply), std::move(step));
    return absl::OkStatus();
  }

  void Advance(Ply ply, Step&& step) {
    plies_.push_back(std::make_shared<const Ply>(std::move(ply)));
    Push(std::move(step));
    if constexpr (kDropsSteps) {
      const int old = Plies() - kCheckpointPlies;
      if (old < 0 || old % kCheckpointPlies == 0) return;
      if (steps_[old] && !steps_[old]->turn_was_given) steps_[old].reset();
    }
  }

  // Fills the gap, if there is one, between the last step that was kept and the present.
  void RestoreSteps() {
    int ply = Plies();
    while (!steps_[ply]) --ply;
    for (int dropped = Plies() - ply; dropped > 0; --dropped) path_.Pop();
    steps_.resize(ply + 1);
    for (; ply < Plies(); ++ply) {
      Position next = *PositionWithTurn(MoverAt(ply));
      next.Play(*N::ParseMove(next, MoveAt(ply)));
      Push({std::move(next)});
    }
  }

  void Restart(Step start, std::optional<Seat> viewer) {
    viewer_ = viewer;
    steps_.clear();
    plies_.clear();
    path_ = {};
    Push(std::move(start));
  }
  void Push(Step&& step) {
    path_.Push(step.position);
    step.outcome = Referee(step.position);
    steps_.push_back(std::make_shared<const Step>(std::move(step)));
  }
  void Pop() {
    path_.Pop();
    steps_.pop_back();
  }

  // The board decides first, then the path, then the limits on the number of moves.
  Outcome Referee(const Position& latest) const {
    if constexpr (EndsWithoutMoves<Position> ||
                  (HasPathRules<Position> && !HasPathBans<Position>)) {
      typename Position::MoveList moves;
      latest.GenerateMoves(moves);
      if (moves.empty()) return ResultWithoutMoves(latest);
    }
    const Outcome verdict = path_.Verdict(latest, Judge::kReferee);
    return verdict.finished ? verdict : latest.Result();
  }

  const GameInfo* info_;
  std::shared_ptr<const GameSpec> spec_;
  Rng rng_;
  PlayerFactory new_player_;
  std::optional<Seat> viewer_;
  // Shared, so that the copy made for each search is cheap.
  std::vector<std::shared_ptr<const Step>> steps_;  // Null where dropped; never the first or last.
  std::vector<std::shared_ptr<const Ply>> plies_;
  Path<Position> path_;
};

}  // namespace qiyuan
