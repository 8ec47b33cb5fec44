#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "engine/interface/typed_game.h"
#include "engine/player/level.h"
#include "engine/player/load_config.h"
#include "engine/player/player.h"
#include "engine/player/searchers.h"
#include "engine/player/solution.h"
#include "engine/player/typed_learner.h"
#include "rules/common/status.h"
#include "search/baselines.h"
#include "search/player_knowledge.h"

namespace qiyuan {

// A fuzzer learns nothing from a search, so in its build every player moves at random.
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
inline constexpr bool kSearchesAreStubbed = true;
#else
inline constexpr bool kSearchesAreStubbed = false;
#endif

// Player, for one game's notation and knowledge.
template <GameNotation N, Knowledge K>
class TypedPlayer final : public Player {
 public:
  absl::Status Configure(const EngineOptions& options) override {
    if (options.player == PlayerKind::kRule && !HasRuleAgent<K>) {
      return BadInput("this game has no player 'rule'");
    }
    if (options.eval != options_.eval) {
      QIYUAN_ASSIGN_OR_RETURN(SearchConfig<K> config,
                              LoadConfig(searchers_.config(), options_.eval, options.eval));
      searchers_.SetConfig(std::move(config));
    }
    if (options.seed != options_.seed) rng_ = Rng(options.seed);
    options_ = options;
    return absl::OkStatus();
  }

  std::unique_ptr<Player> Twin() const override {
    auto twin = std::make_unique<TypedPlayer>();
    twin->options_ = options_;
    twin->searchers_.SetConfig(searchers_.config());
    twin->Clear();
    return twin;
  }

  absl::Status Prepare(const Game& game) override {
    if (IsBaseline()) return absl::OkStatus();
    QIYUAN_RETURN_IF_ERROR(UseSearcher(game));
    if (searcher_ != Searcher::kNetworkMcts) searchers_.Warm();
    return absl::OkStatus();
  }

  void Clear() override {
    searchers_.Clear();
    rng_ = Rng(options_.seed);
  }

  absl::StatusOr<SearchReport> Search(const Game& game, const SearchLimits& limits,
                                      const SearchControl& control,
                                      const ProgressCallback& on_progress) override {
    QIYUAN_ASSIGN_OR_RETURN(const Known<Position>* known, KnownToMover(game));
    const Turn turn{*known, Typed(game).path(), Determinize<Position>(*known, rng_), limits,
                    control};
    if constexpr (HasUnlistedMoves<K>) {
      if (!game.Result().finished && limits.only_moves.empty()) {
        if (auto move = knowledge().UnlistedMove(*known, IsBaseline(), rng_)) {
          return ReportOfUnlisted(game, *std::move(move));
        }
      }
    }
    QIYUAN_ASSIGN_OR_RETURN(std::vector<Move> moves, RootMoves(turn));
    if (IsBaseline()) return Report(turn, {{{.moves = {BaselineMove(turn, moves)}}}}, 0);

    QIYUAN_RETURN_IF_ERROR(UseSearcher(game));
    if (auto report = ChooseSpecialMove(turn, moves)) return *std::move(report);
    return RunSearcher(turn, HistoryOf(game), std::move(moves), on_progress);
  }

  absl::StatusOr<Solution> Solve(const Game& game, const SolveLimits& limits,
                                 const SearchControl& control) override {
    QIYUAN_ASSIGN_OR_RETURN(const Known<Position>* known, KnownToMover(game));
    QIYUAN_RETURN_IF_ERROR(RequireSolvable(game, HidesNothing(*known)));
    if (limits.threats_only && !HasThreatSearch<K>) {
      return BadInput(game.info().name, " has no search by threats");
    }
    if (limits.shortest && HasExactSolver<K>) {
      return BadInput(game.info().name, " is solved for the largest margin, not the shortest win");
    }
    if (limits.life_and_death) {
      if (!SolvesLifeAndDeath<K>) return BadInput(game.info().name, " has no life and death");
      if (limits.shortest) return BadInput("life and death has no shortest answer");
      QIYUAN_RETURN_IF_ERROR(game.RequireOngoing());
    }
    if (game.Result().finished) return SolutionOfFinished(game, HasExactSolver<K>);
    if (kSearchesAreStubbed) return Solution{};
    const Position position = Determinize<Position>(*known, rng_);
    SearchLimiter limiter(control, limits.nodes > 0 ? limits.nodes : kUnlimitedNodes);
    bool is_mate_problem = false;
    if constexpr (KnowsMateProblems<K>) is_mate_problem = K::IsMateProblem(position);
    SolveLimits wanted = limits;
    wanted.threats_only |= limits.shortest && is_mate_problem;
    QIYUAN_ASSIGN_OR_RETURN(const Proof<Move> proof, searchers_.Solve(position, Typed(game).path(),
                                                                      wanted, options_, limiter));
    Solution solution{proof.verdict,
                      proof.margin,
                      ProofText(position, proof),
                      limiter.nodes(),
                      std::chrono::duration_cast<Milliseconds>(control.Age()),
                      proof.shortest};
    solution.target = proof.target;
    solution.status = proof.status;
    for (const Move move : proof.alternatives)
      solution.alternatives.push_back(N::MoveText(position, move));
    for (const Move move : proof.undecided)
      solution.undecided.push_back(N::MoveText(position, move));
    return solution;
  }

  absl::StatusOr<std::string> Opinion([[maybe_unused]] const Game& game,
                                      const std::string& question,
                                      [[maybe_unused]] bool ends_by_agreement) override {
    if constexpr (GivesOpinions<K> && !kSearchesAreStubbed) {
      QIYUAN_ASSIGN_OR_RETURN(const Known<Position>* known, KnownToMover(game));
      Rng rng(options_.seed);
      if (auto answer = knowledge().Opinion(*known, question, rng)) return *std::move(answer);
    } else if constexpr (GivesNetworkOpinions<K> && !kSearchesAreStubbed) {
      const std::vector<Position> history = HistoryOf(game);
      const std::vector<Move> moves = AllowedMoves(history.back(), Typed(game).path());
      if (auto answer = knowledge().Opinion({history, moves, ends_by_agreement}, question))
        return *std::move(answer);
    }
    return BadInput(game.info().name, " has no ", Quoted(question));
  }

  std::vector<Parameter> Parameters(const Game& game) const override {
    std::vector<Parameter> parameters;
    for (const Tunable& tunable : AllTunables()) {
      if (tunable.searcher() != SearcherFor(game) || !Meets<K>(tunable.needs)) continue;
      parameters.push_back({tunable.name, tunable.ValueIn(searchers_.config().tuning), tunable.min,
                            tunable.max, tunable.IsWhole()});
    }
    return parameters;
  }

  std::unique_ptr<Learner> NewLearner() const override {
    if constexpr (Learns<K>) {
      return std::make_unique<TypedLearner<N, K>>(searchers_.config().knowledge);
    }
    return nullptr;
  }

  absl::StatusOr<std::string> BuildTables(
      const Game& game, [[maybe_unused]] int pieces,
      [[maybe_unused]] const std::function<bool(std::uint64_t)>& go_on) const override {
    if constexpr (HasEndgameTables<K>) {
      return K::BuildTables(*Typed(game).KnownToMover(), pieces,
                            [&](std::uint64_t positions) { return !go_on(positions); });
    }
    return BadInput(game.info().name, " has no endgame tables");
  }

 private:
  using Position = PositionOf<K>;
  using Move = MoveOf<K>;

  // One request for a move.
  struct Turn {
    const Known<Position>& known;
    const Path<Position>& path;
    const Position sample;  // Names the moves. With secrets it is drawn from the view.
    const SearchLimits& limits;
    const SearchControl& control;
  };

  static const TypedGame<N>& Typed(const Game& game) {
    return static_cast<const TypedGame<N>&>(game);
  }
  static absl::StatusOr<const Known<Position>*> KnownToMover(const Game& game) {
    if (const auto* known = Typed(game).KnownToMover()) return known;
    return BadInput("seat ", game.ToMove(), " is to move, and its view is not known");
  }

  static bool HidesNothing([[maybe_unused]] const Known<Position>& known) {
    if constexpr (MayHideNothing<Known<Position>>) return known.HidesNothing();
    return !HasSecrets<Position>;
  }

  K& knowledge() { return searchers_.knowledge(); }
  bool IsBaseline() const { return kSearchesAreStubbed || options_.player >= PlayerKind::kRandom; }

  Searcher SearcherFor([[maybe_unused]] const Game& game) const {
    Searcher searcher =
        options_.player == PlayerKind::kMcts ? Searcher::kMcts : Searcher::kAlphaBeta;
    if constexpr (PrefersSearcher<K>) {
      if (options_.player == PlayerKind::kAuto) searcher = K::Strongest(game.Seats());
    }
    if constexpr (HasNetwork<K>) {
      if (searcher == Searcher::kMcts && SkillAt(options_.level).network_visits > 0 &&
          searchers_.config().knowledge.UsesNetwork(*Typed(game).KnownToMover())) {
        return Searcher::kNetworkMcts;
      }
    }
    if constexpr (RollsOut<K>) {
      // Before its turn, an engine that has only its own view is made ready for the likely case.
      const Known<Position>* view = Typed(game).KnownToMover();
      const bool wants_alpha_beta = options_.player == PlayerKind::kAlphaBeta;
      if (view != nullptr ? searchers_.config().knowledge.RollsOutFrom(*view, wants_alpha_beta)
                          : !wants_alpha_beta) {
        return Searcher::kRollouts;
      }
    }
    return searcher;
  }
  absl::Status UseSearcher(const Game& game) {
    if constexpr (HasNetwork<K>) {
      // Keys do not tell the rules, on which all of a network's answers depend.
      const std::string spec = game.spec().Text();
      if (std::exchange(spec_, spec) != spec) searchers_.Clear();
    }
    searcher_ = SearcherFor(game);
    return searchers_.Use(searcher_, options_, Typed(game).KnownToMover());
  }

  static std::vector<Position> HistoryOf([[maybe_unused]] const Game& game) {
    if constexpr (HasNetwork<K>) return Typed(game).History(K::kHistoryPlies);
    return {};
  }

  static std::vector<Move> AllowedMoves(const Position& position, const Path<Position>& path) {
    typename Position::MoveList moves;
    GenerateAllowedMoves(position, path, moves);
    return {moves.begin(), moves.end()};
  }

  static absl::StatusOr<std::vector<Move>> RootMoves(const Turn& turn) {
    std::vector<Move> moves = AllowedMoves(turn.sample, turn.path);
    if (moves.empty()) return BadInput("the game is over");
    // The moves that are in `texts`, or that are not.
    const auto select = [&](const std::vector<std::string>& texts, bool listed) {
      std::vector<std::string> standard;
      for (const std::string& text : texts) {
        const auto move = N::ParseMove(turn.sample, text);
        if (move.ok()) standard.push_back(N::MoveText(turn.sample, *move));
      }
      std::vector<Move> selected = moves;
      std::erase_if(selected, [&](Move move) {
        const std::string text = N::MoveText(turn.sample, move);
        return (std::find(standard.begin(), standard.end(), text) != standard.end()) != listed;
      });
      return selected;
    };
    if (!turn.limits.only_moves.empty()) {
      moves = select(turn.limits.only_moves, true);
      if (moves.empty()) return BadInput("none of the moves to search is legal");
    }
    if (turn.limits.avoided_moves.empty()) return moves;
    std::vector<Move> rest = select(turn.limits.avoided_moves, false);
    return rest.empty() ? moves : rest;
  }

  Move BaselineMove(const Turn& turn, const std::vector<Move>& moves) {
    if (options_.player == PlayerKind::kGreedy) {
      return GreedyMove<K>(knowledge(), turn.known, moves, rng_);
    }
    if constexpr (HasRuleAgent<K>) {
      if (options_.player == PlayerKind::kRule) return K::RuleMove(turn.known, rng_);
    }
    return rng_.Pick(moves);
  }

  std::uint64_t NodeLimit(const Turn& turn) const {
    const Skill skill = SkillAt(options_.level);
    const std::uint64_t asked = turn.limits.nodes > 0 ? turn.limits.nodes : kUnlimitedNodes;
    if (searcher_ == Searcher::kAlphaBeta) return std::min(asked, skill.nodes);
    // MCTS has no depth, but a search limited by nothing else has to end.
    const std::uint64_t depth = turn.limits.depth;
    const std::uint64_t most =
        searcher_ == Searcher::kNetworkMcts ? skill.network_visits : skill.simulations;
    return std::min({asked, most, depth > 0 ? 200 * depth * depth : asked});
  }
  int DepthLimit(const Turn& turn) const {
    const int most = SkillAt(options_.level).depth;
    return turn.limits.depth > 0 ? std::min(turn.limits.depth, most) : most;
  }

  std::optional<SearchReport> ChooseSpecialMove([[maybe_unused]] const Turn& turn,
                                                [[maybe_unused]] const std::vector<Move>& moves) {
    if constexpr (ChoosesSpecialMoves<K>) {
      std::uint64_t nodes = 0;
      const SubSearch<Position> sub_search = [&](const Known<Position>& known, double share) {
        return RunSubSearch(turn, known, share, nodes);
      };
      if (const auto choice = knowledge().ChooseSpecialMove(turn.known, moves, sub_search, rng_)) {
        const Line<Move> line{.moves = {choice->move},
                              .score = choice->score,
                              .win_rate = WinRate(choice->score, K::kTuning.win_scale)};
        return Report(turn, {{line}}, nodes);
      }
    }
    return std::nullopt;
  }

  ScoredMove<Move> RunSubSearch(const Turn& turn, const Known<Position>& known, double share,
                                std::uint64_t& nodes) {
    // Analysis has no time to take a share of, so it gets what a few seconds would.
    constexpr std::uint64_t kNodesOffTheClock = 3'000'000;
    const bool on_the_clock = turn.control.budget().limit < TimeBudget::kUnlimited;
    std::uint64_t limit = NodeLimit(turn);
    if (limit == kUnlimitedNodes && !on_the_clock) limit = kNodesOffTheClock;
    if (limit != kUnlimitedNodes) limit = 1 + static_cast<std::uint64_t>(share * limit);

    const Position sample = Determinize<Position>(known, rng_);
    Path<Position> path;
    path.Push(sample);
    SearchLimiter limiter(turn.control, limit, share);
    const SearchResult<Move> result =
        searchers_.Search({known, path, AllowedMoves(sample, path), limiter, DepthLimit(turn), 1,
                           options_.threads, rng_.Next()});
    nodes += limiter.nodes();
    return {result.lines.front().moves.front(), result.lines.front().score};
  }

  SearchReport RunSearcher(const Turn& turn, const std::vector<Position>& history,
                           std::vector<Move> moves, const ProgressCallback& on_progress) {
    const Skill skill = SkillAt(options_.level);
    const int lines = turn.limits.lines > 0 ? turn.limits.lines : options_.multipv;
    SearchLimiter limiter(turn.control, NodeLimit(turn));
    Task<Position> task{turn.known,       turn.path,        std::move(moves),
                        limiter,          DepthLimit(turn), std::max(lines, skill.choices),
                        options_.threads, rng_.Next()};
    task.history = history;
    task.forecast = turn.limits.forecast;
    const auto trim = [&](SearchReport report) {
      report.lines.resize(std::min<std::size_t>(lines, report.lines.size()));
      return report;
    };
    if (on_progress) {
      task.on_progress = [&](const SearchResult<Move>& result) {
        on_progress(trim(Report(turn, result, limiter.nodes())));
      };
    }
    // A proof is of the best move among all, and would make a depth or a level mean nothing.
    const bool may_prove = task.lines == 1 && task.depth == kMaxPly &&
                           turn.limits.only_moves.empty() && turn.limits.avoided_moves.empty();
    const SearchResult<Move> result =
        may_prove ? searchers_.SearchOrProve(task) : searchers_.Search(task);
    SearchReport report = Report(turn, result, limiter.nodes());
    ChooseLine(skill, rng_, report.lines);
    return trim(std::move(report));
  }

  static SearchReport Report(const Turn& turn, const SearchResult<Move>& result,
                             std::uint64_t nodes) {
    SearchReport report{.lines = {},
                        .depth = result.depth,
                        .selective_depth = result.selective_depth,
                        .nodes = nodes,
                        .time = std::chrono::duration_cast<Milliseconds>(turn.control.Age()),
                        .hash_permille = result.hash_permille,
                        .solved = result.solved,
                        .forecast = result.forecast,
                        .evaluations = result.evaluations};
    for (const auto& [move, share] : result.policy)
      report.policy.emplace_back(N::MoveText(turn.sample, move), share);
    for (const Line<Move>& line : result.lines) {
      report.lines.push_back({LineText(turn.sample, line.moves), line.score, line.bound,
                              line.win_rate, line.visits, line.prior, line.forecast});
    }
    return report;
  }

  static std::vector<std::string> LineText(Position position, const std::vector<Move>& moves) {
    std::vector<std::string> texts;
    for (const Move move : moves) {
      texts.push_back(N::MoveText(position, move));
      position.Play(move);
    }
    return texts;
  }

  // A win by declaration ends with a move that no list holds.
  std::vector<std::string> ProofText(Position position, const Proof<Move>& proof) {
    std::vector<std::string> texts = LineText(position, proof.line);
    if constexpr (HasUnlistedMoves<K> && !HasSecrets<Position>) {
      if (proof.verdict != Verdict::kWon && proof.verdict != Verdict::kLost) return texts;
      for (const Move move : proof.line) position.Play(move);
      if (auto claim = knowledge().UnlistedMove(position, false, rng_)) texts.push_back(*claim);
    }
    return texts;
  }

  EngineOptions options_;
  Rng rng_{options_.seed};
  Searchers<K> searchers_;
  Searcher searcher_ = Searcher::kAlphaBeta;  // The one in use.
  std::string spec_;  // Of the game last searched, if there may be a network.
};

}  // namespace qiyuan
