#include "eval/go/ownership.h"

#include "eval/go/playout.h"

namespace qiyuan::inline QIYUAN_ISA::go {
namespace {

constexpr int kPlayouts = 512;
// Shares for a point's holder. Stones in doubt stay on the board.
constexpr float kDeadBelow = -0.3F;
constexpr float kSureAbove = 0.5F;

}  // namespace

Ownership::Ownership(const Board& board) : board_(board.size()) {
  // Setting the stones afresh drops the order in which they came, which would sway the playouts.
  board.ForEachPoint([&](Point point) {
    if (board[point] != kEmpty) board_.Place(point, board[point]);
  });
  PlayOut();
  board_.ForEachPoint([&](Point head) {
    if (board_.Head(head) != head) return;
    const Status status = JudgeChain(head);
    board_.ForEachStone(head, [&](Point stone) {
      statuses_[stone] = status;
      dead_[stone] = status == Status::kDead;
    });
  });
}

void Ownership::PlayOut() {
  const PlayoutPolicy policy;
  Rng rng(board_.key());
  for (int playout = 0; playout < kPlayouts; ++playout) {
    Position position(board_, {}, {.colour = ColourOf(playout % 2)});
    for (int plies = 0;; ++plies) {
      const Move move = policy.Choose(position, plies, rng);
      if (move == Move{}) break;
      position.Play(move);
    }
    board_.ForEachPoint([&](Point point) {
      const Colour owner = PlayoutOwner(position.board(), point);
      shares_[point] += static_cast<float>(SignOf(owner)) / kPlayouts;
      if (owner == kEmpty) neutral_[point] += 1.0F / kPlayouts;
    });
  }
}

Status Ownership::JudgeChain(Point head) const {
  float total = 0;
  bool shares_liberty = false;
  board_.ForEachStone(head, [&](Point stone) {
    total += SignOf(board_[head]) * shares_[stone];
    for (const int side : kSides) shares_liberty |= StaysNeutral(stone + side);
  });
  if (total < kDeadBelow * board_.ChainAt(head).stones()) return Status::kDead;
  return shares_liberty ? Status::kSeki : Status::kAlive;
}

bool Ownership::ConfirmsCount() const {
  const PointMap<Colour> owners = Owners(board_, dead_);
  bool confirmed = true;
  board_.ForEachPoint([&](Point point) {
    if (owners[point] != kEmpty) confirmed &= SignOf(owners[point]) * shares_[point] > kSureAbove;
  });
  return confirmed;
}

bool Ownership::HasOpenPoints() const {
  const PointMap<Colour> owners = Owners(board_, dead_);
  bool open = false;
  board_.ForEachPoint(
      [&](Point point) { open |= owners[point] == kEmpty && !StaysNeutral(point); });
  return open;
}

}  // namespace qiyuan::inline QIYUAN_ISA::go
