// The side to move wins a problem outright if it gets its way although the other has ko threats,
// and by ko if it does so only with fewer against it. A group that lives is in seki unless it can
// also be sure of two eyes.

#include "eval/go/fight.h"
#include "eval/go/knowledge.h"
#include "rules/common/status.h"
#include "rules/go/vertex.h"
#include "search/proof/proof.h"

namespace qiyuan::inline QIYUAN_ISA::go {
namespace {

// No search could finish more, so a larger room means a gap in the wall.
constexpr int kMostEmptyPoints = 50;

class LifeAndDeath {
 public:
  LifeAndDeath(const Position& position, const Arena& arena, const LocalProblem& problem)
      : position_(position),
        arena_(arena),
        limiter_(problem.limiter),
        prover_(problem.memory, {}, problem.threads) {}

  // Unknown if it takes more nodes than that.
  Proof<Move> Solve(const Enclosure& enclosure, std::uint64_t nodes = kUnlimitedNodes) {
    enclosure_ = &enclosure;
    nodes_ = nodes;
    mover_ = position_.mover() == enclosure.defender ? Fight::kDefender : Fight::kAttacker;
    // The first win is that in the ko which needs the fewest threats.
    for (int lead = -Fight::kMostThreats; lead <= Fight::kMostThreats; ++lead) {
      const std::optional<Seat> winner =
          WinnerOf({mover_, mover_ == Fight::kAttacker ? lead : -lead});
      if (!winner) return {};
      if (winner != mover_) continue;
      if (lead == -Fight::kMostThreats) return WithStatus({Verdict::kWon, line_}, mover_);
      return {.verdict = Verdict::kKo, .line = line_, .status = "ko"};
    }
    return WithStatus({Verdict::kLost, line_}, 1 - mover_);
  }

 private:
  Proof<Move> WithStatus(Proof<Move> proof, Seat winner) {
    proof.status = "dead";
    if (winner == Fight::kAttacker) return proof;
    const std::optional<Seat> with_eyes =
        WinnerOf({mover_, Fight::kMostThreats, /*needs_eyes=*/true});
    proof.status = !with_eyes ? "alive or seki" : with_eyes == Fight::kDefender ? "alive" : "seki";
    if (with_eyes == Fight::kDefender) proof.line = line_;
    return proof;
  }

  // Also sets the line. Nothing if the search is stopped.
  std::optional<Seat> WinnerOf(const Fight::Terms& terms) {
    // An endless cycle neither captures nor makes eyes.
    const Seat prover = terms.needs_eyes ? Fight::kDefender : Fight::kAttacker;
    Fight fight(arena_, position_.board(), *enclosure_, position_.turn().ko, terms);
    const ProofNumbers numbers = Prove(fight, prover);
    if (!numbers.IsSettled()) return std::nullopt;
    const Seat winner = numbers.IsProved() ? prover : 1 - prover;
    line_.clear();
    // A refutation tells only the winner's moves.
    while (numbers.IsProved() || fight.ToMove() == winner) {
      const Fight::Move move = prover_.ChosenMove();
      if (move == Fight::Move{} || fight.SpendsThreat(move)) break;
      line_.push_back(move == Fight::kTenuki ? kPass : Move::At(arena_.PointOf(move - 1)));
      fight.Play(move);
      if (!numbers.IsProved() || fight.Result().finished || FightKnowledge::Probe(fight) ||
          std::ssize(line_) > 2 * std::ssize(enclosure_->points) ||
          !Prove(fight, prover).IsProved()) {
        break;
      }
    }
    // Passes that follow each other would end the real game.
    line_.erase(std::search_n(line_.begin(), line_.end(), 2, kPass), line_.end());
    return winner;
  }

  ProofNumbers Prove(const Fight& fight, Seat prover) {
    Path<Fight> path;
    path.Push(fight);
    return prover_.Prove(fight, path, {prover}, limiter_, nodes_);
  }

  const Position& position_;
  const Arena& arena_;
  SearchLimiter& limiter_;
  ProverTeam<FightKnowledge> prover_;
  const Enclosure* enclosure_ = nullptr;
  std::uint64_t nodes_ = 0;
  Seat mover_ = Fight::kAttacker;
  std::vector<Move> line_;
};

}  // namespace

absl::StatusOr<Proof<Move>> Knowledge::SolveLifeAndDeath(const Position& position,
                                                         const LocalProblem& problem) {
  const Board& board = position.board();
  std::optional<Point> target;
  if (!problem.target.empty()) {
    QIYUAN_ASSIGN_OR_RETURN(target, ParseVertex(problem.target, board.size()));
  }
  QIYUAN_ASSIGN_OR_RETURN(const Enclosure enclosure, FindEnclosure(board, target));
  const auto room =
      std::ranges::count(enclosure.points, kEmpty, [&](Point point) { return board[point]; });
  const std::optional<Arena> arena = Arena::Of(board, enclosure);
  const std::string group = VertexText(enclosure.targets.front());
  if (room > kMostEmptyPoints || !arena) {
    return BadInput("the group at ", group, " is not enclosed, or has too much room: it reaches ",
                    room, " empty points. Close the wall around it");
  }
  LifeAndDeath solver(position, *arena, problem);
  Proof<Move> proof = solver.Solve(enclosure);
  // The rest of the group may live without its main chain, which is far slower to rule out.
  const bool may_give_up = !target && (proof.status == "dead" || proof.status == "ko");
  Enclosure whole = enclosure;
  whole.targets = enclosure.points;
  std::erase_if(whole.targets, [&](Point point) { return board[point] != enclosure.defender; });
  if (may_give_up && whole.targets.size() > enclosure.targets.size()) {
    constexpr std::uint64_t kFewestNodes = 1'000'000;
    Proof<Move> rest = solver.Solve(whole, kFewestNodes + problem.limiter.nodes());
    if (rest.verdict != Verdict::kUnknown) proof = std::move(rest);
  }
  proof.target = group;
  return proof;
}

}  // namespace qiyuan::inline QIYUAN_ISA::go
