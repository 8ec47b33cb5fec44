#include "eval/go/ownership.h"

#include <algorithm>
#include <functional>
#include <tuple>
#include <vector>

#include "eval/go/pass_alive.h"
#include "eval/go/playout.h"
#include "eval/go/tactics.h"

namespace qiyuan::inline QIYUAN_ISA::go {
namespace {

// Shares for a point's holder. Stones in doubt stay on the board.
constexpr float kDeadBelow = -0.3F;
// Random invasions live more often than real ones, so no single point has to be certain.
constexpr float kLeastShare = 0.2F;
constexpr float kLeastMeanShare = 0.6F;

// Setting the stones afresh drops the order in which they came.
Board Without(const Board& board, const PointSet& dead) {
  Board fresh(board.size());
  board.ForEachPoint([&](Point point) {
    if (board[point] != kEmpty && !dead[point]) fresh.Place(point, board[point]);
  });
  return fresh;
}

// The neutral points that neither side can fill. The strongest chains fill first, as the walls
// around a seki do.
PointSet SharedLiberties(Board board, const PointMap<Colour>& owners) {
  std::vector<Point> neutral(board.empties().begin(), board.empties().end());
  std::erase_if(neutral, [&](Point point) { return owners[point] != kEmpty; });
  while (true) {
    std::tuple<int, Point, Colour> best = {0, kNoPoint, kEmpty};
    for (const Point point : neutral) {
      board.ForEachChainBeside(point, [&](Point head) {
        const std::tuple filling = {board.Liberties(head), point, board[head]};
        if (filling > best && !board.IsSuicide(point, board[head]) &&
            !IsSelfAtari(board, point, board[head])) {
          best = filling;
        }
      });
    }
    const auto [liberties, point, colour] = best;
    if (point == kNoPoint) break;
    board.Place(point, colour);
    std::erase(neutral, point);
  }
  PointSet shared = {};
  for (const Point point : neutral) shared[point] = board.EmptySides(point) <= 1;
  return shared;
}

// Small networks overlook some sekis, where playouts are reliable.
void SpareSekis(const Board& board, Shares& shares) {
  constexpr float kSureShare = 0.8F;
  if (std::ranges::none_of(Ownership(board, shares).dead(), std::identity())) return;
  const Ownership played(board, SharesByPlayouts(board));
  board.ForEachPoint([&](Point point) {
    const bool stands = SignOf(board[point]) * played.At(point) > kSureShare;
    if (board[point] != kEmpty && stands && played.StatusOf(point) == Status::kSeki)
      shares[point] = played.At(point);
  });
}

}  // namespace

Shares SharesByPlayouts(const Board& board) {
  constexpr int kPlayouts = 512;
  const PlayoutPolicy policy(PlayoutPolicy::EyedChains::kSpared);
  const Board fresh = Without(board, {});
  Rng rng(board.key());
  Shares shares = {};
  for (int playout = 0; playout < kPlayouts; ++playout) {
    Position position(fresh, {}, {.colour = ColourOf(playout % 2)});
    for (int plies = 0;; ++plies) {
      const Move move = policy.Choose(position, plies, rng);
      if (move == Move{}) break;
      position.Play(move);
    }
    board.ForEachPoint([&](Point point) {
      shares[point] +=
          static_cast<float>(SignOf(PlayoutOwner(position.board(), point))) / kPlayouts;
    });
  }
  return shares;
}

Shares SharesByNetwork(const Position& position, NetworkEvaluator& evaluator) {
  constexpr std::array kLooks = {0, 3, 5, 6};
  const Board& board = position.board();
  for (std::size_t look = 0; look < kLooks.size(); ++look) {
    const Position turned(board, position.ledger(), {.colour = ColourOf(look % 2)});
    Position::MoveList moves;
    turned.GenerateMoves(moves);
    evaluator.Request({{&turned, 1}, moves, /*ends_by_agreement=*/true, false, kLooks[look]});
  }
  const std::vector<Evaluation<Move>> evaluations = evaluator.EvaluateRequests();
  const PointMap<Colour> certain = PassAliveArea(board, /*allows_suicide=*/true);
  Shares shares = {};
  board.ForEachPoint([&](Point point) {
    int sum = 0;
    for (std::size_t look = 0; look < kLooks.size(); ++look)
      sum += SignOf(ColourOf(look % 2)) * evaluations[look].ownership[CellOf(point, board.size())];
    shares[point] = sum / (kLooks.size() * Evaluation<Move>::kOwned);
    if (certain[point] != kEmpty) shares[point] = SignOf(certain[point]);
  });
  SpareSekis(board, shares);
  return shares;
}

Ownership::Ownership(const Board& board, const Shares& shares) : board_(board), shares_(shares) {
  board.ForEachPoint([&](Point head) {
    if (board.Head(head) != head) return;
    float total = 0;
    board.ForEachStone(head, [&](Point stone) { total += SignOf(board[head]) * shares[stone]; });
    const bool is_dead = total < kDeadBelow * board.ChainAt(head).stones();
    board.ForEachStone(head, [&](Point stone) { dead_[stone] = is_dead; });
  });
  Count();
}

void Ownership::Overrule(Point stone) {
  const bool dies = !dead_[stone];
  board_.ForEachStone(stone, [&](Point point) { dead_[point] = dies; });
  Count();
}

void Ownership::Count() {
  owners_ = Owners(board_, dead_);
  shared_liberties_ = SharedLiberties(Without(board_, dead_), owners_);
}

Status Ownership::StatusOf(Point stone) const {
  if (dead_[stone]) return Status::kDead;
  bool shares_liberty = false;
  board_.ForEachStone(stone, [&](Point point) {
    for (const int side : kSides) shares_liberty |= shared_liberties_[point + side];
  });
  return shares_liberty ? Status::kSeki : Status::kAlive;
}

bool Ownership::ConfirmsCount() const {
  float least = 1;
  float surplus = 0;
  board_.ForEachPoint([&](Point point) {
    if (owners_[point] == kEmpty) return;
    const float share = SignOf(owners_[point]) * shares_[point];
    least = std::min(least, share);
    surplus += share - kLeastMeanShare;
  });
  return least > kLeastShare && surplus > 0;
}

bool Ownership::IsInDoubt(Point point) const {
  if (owners_[point] == kEmpty) return board_[point] != kEdge && !shared_liberties_[point];
  return SignOf(owners_[point]) * shares_[point] <= kLeastShare;
}

}  // namespace qiyuan::inline QIYUAN_ISA::go
