#include "eval/go/fight.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace qiyuan::inline QIYUAN_ISA::go {
namespace {

std::uint64_t LowHalf(Bits set) { return static_cast<std::uint64_t>(set); }
std::uint64_t HighHalf(Bits set) { return static_cast<std::uint64_t>(set >> 64); }
int CountBits(Bits set) { return std::popcount(LowHalf(set)) + std::popcount(HighHalf(set)); }
Bits LowestBit(Bits set) { return set & -set; }

Fight::Move MoveOfBit(Bits bit) { return CountBits(bit - 1) + 1; }

}  // namespace

std::optional<Arena> Arena::Of(const Board& board, const Enclosure& enclosure) {
  const auto [left, right] = std::ranges::minmax(enclosure.points, {}, ColumnOf);
  const auto [bottom, top] = std::ranges::minmax(enclosure.points, {}, RowOf);
  Arena arena;
  arena.corner_ = PointAt(ColumnOf(left), RowOf(bottom));
  arena.stride_ = ColumnOf(right) - ColumnOf(left) + 2;
  if (arena.IndexOf(PointAt(ColumnOf(right), RowOf(top))) >= kBits) return std::nullopt;
  const auto is_inside = [&](Point point) {
    return std::ranges::count(enclosure.points, point) > 0;
  };
  for (const Point point : enclosure.points) {
    int spoilt = CountDiagonals(board.Around(point), kEdge) > 0;
    for (int index = 0; index < std::ssize(kAround); ++index) {
      const Point near = point + kAround[index];
      if (board[near] != Opposite(enclosure.defender) || is_inside(near)) continue;
      if (index < std::ssize(kSides)) arena.beside_wall |= arena.BitOf(point);
      spoilt += index >= std::ssize(kSides);
    }
    arena.points |= arena.BitOf(point);
    if (spoilt >= 1) arena.spoilt_once_ |= arena.BitOf(point);
    if (spoilt >= 2) arena.spoilt_twice_ |= arena.BitOf(point);
  }
  return arena;
}

Bits Arena::FalseEyes(Bits stones) const {
  Bits once = spoilt_once_;
  Bits twice = spoilt_twice_;
  for (const Bits diagonal : {stones << (stride_ - 1), stones << (stride_ + 1),
                              stones >> (stride_ - 1), stones >> (stride_ + 1)}) {
    twice |= once & diagonal;
    once |= diagonal;
  }
  return twice;
}

std::array<Bits, 3> Arena::Crowded(Bits set) const {
  std::array<Bits, 3> crowded = {};
  for (const Bits beside : {set << 1, set >> 1, set << stride_, set >> stride_}) {
    crowded[2] |= crowded[1] & beside;
    crowded[1] |= crowded[0] & beside;
    crowded[0] |= beside;
  }
  return crowded;
}

Fight::Fight(const Arena& arena, const Board& board, const Enclosure& enclosure, Point ko,
             Terms terms)
    : arena_(&arena), terms_(terms) {
  for (const Point point : enclosure.points) {
    if (IsStone(board[point])) stones_[board[point] == enclosure.defender] |= arena.BitOf(point);
    if (point == ko) ko_ = MoveOfBit(arena.BitOf(point));
  }
  for (const Point point : enclosure.targets) targets_ |= arena.BitOf(point);
}

HashKey Fight::BoardKey() const {
  HashKey key = terms_.mover | terms_.needs_eyes << 1 | passes_ << 2 | ko_ << 4;
  for (const Bits set : {stones_[0], stones_[1], targets_})
    key = Mix(Mix(key) ^ LowHalf(set)) ^ HighHalf(set);
  return Mix(key);
}

Bits Fight::Breathing(Seat seat, Bits stones, Bits empty) const {
  const Bits air = arena_->Beside(empty) | (seat == kAttacker ? arena_->beside_wall : 0);
  return arena_->Joined(stones & air, stones);
}

void Fight::GenerateMoves(MoveList& moves) const {
  if (Result().finished) return;
  const Seat mover = terms_.mover;
  const bool has_threat = ThreatsOf(mover) > 0;
  const Bits empty = Empty();
  const Bits airy = arena_->Beside(empty);
  for (Bits left = empty; left != 0; left &= left - 1) {
    const Bits stone = LowestBit(left);
    const Move move = MoveOfBit(stone);
    if (move == ko_ && !has_threat) continue;
    if ((stone & airy) != 0 ||
        (Breathing(mover, stones_[mover] | stone, empty ^ stone) & stone) != 0 ||
        Breathing(1 - mover, stones_[1 - mover], empty ^ stone) != stones_[1 - mover]) {
      moves.Add(move);
    }
  }
  // Otherwise the defender would pass too, and win.
  if (mover == kDefender || ko_ != 0 || terms_.needs_eyes) moves.Add(kTenuki);
}

void Fight::Play(Move move) {
  const Seat mover = std::exchange(terms_.mover, 1 - terms_.mover);
  const Move ko = std::exchange(ko_, 0);
  passes_ = move == kTenuki && ko == 0 ? passes_ + 1 : 0;
  if (move == kTenuki) return;
  if (move == ko) terms_.threats += mover == kAttacker ? -1 : 1;
  const Bits stone = Bits{1} << (move - 1);
  stones_[mover] |= stone;
  Bits& enemies = stones_[1 - mover];
  const Bits around = arena_->Beside(stone);
  if ((around & enemies) == 0) return;
  const bool is_in_enemy_eye =
      (around & ~enemies) == 0 && (mover == kDefender || (stone & arena_->beside_wall) == 0);
  const Bits captured = enemies ^ Breathing(1 - mover, enemies, Empty());
  enemies ^= captured;
  targets_ &= ~captured;
  if (is_in_enemy_eye && CountBits(captured) == 1) ko_ = MoveOfBit(captured);
}

Outcome Fight::Result() const {
  if (targets_ == 0) return Outcome::Win(kAttacker, "");
  if (passes_ < 2) return Outcome::Ongoing();
  return Outcome::Win(terms_.needs_eyes ? kAttacker : kDefender, "");
}

// Benson's algorithm.
bool Fight::HasTwoEyes() const {
  const Bits own = stones_[kDefender];
  const Bits others = arena_->points & ~own;
  const Bits empty = Empty();
  // A region that touches the wall, or has an empty point away from the stones, is vital to none.
  const Bits useless = others & (arena_->beside_wall | (empty & ~arena_->Beside(own)));
  Bits eyes = others ^ arena_->Joined(useless, others);
  for (Bits alive = own; CountBits(eyes) >= 2 && (alive & targets_) != 0;) {
    const Bits before = alive;
    for (Bits left = alive; left != 0;) {
      const Bits chain = arena_->Joined(LowestBit(left), own);
      left ^= chain;
      const Bits around = arena_->Beside(chain);
      const Bits vital = eyes & around & ~arena_->Joined(eyes & empty & ~around, eyes);
      if (vital != 0 && (vital & ~arena_->Joined(LowestBit(vital), eyes)) != 0) continue;
      alive ^= chain;
      eyes ^= arena_->Joined(eyes & around, eyes);
    }
    if (alive == before) return true;
  }
  return false;
}

// The attacker can fill whatever touches its safe stones, and in the end each false eye.
Bits Fight::EyeSpace() const {
  const Bits safe = arena_->Joined(stones_[kAttacker] & arena_->beside_wall, stones_[kAttacker]);
  Bits space = arena_->points & ~(safe | arena_->Beside(safe) | arena_->beside_wall);
  const Bits target = arena_->Joined(LowestBit(targets_), stones_[kDefender]);
  // Where several chains are targets, any one of them may be given up to make an eye.
  if ((targets_ & ~target) == 0) space &= ~target;
  return space & (arena_->Beside(space) | ~arena_->FalseEyes(safe));
}

bool Fight::IsTooSmall(Bits space) const {
  const int size = CountBits(space);
  if (size > 5 || (size > 0 && arena_->Joined(LowestBit(space), space) != space)) return false;
  if (size <= 2) return true;
  // Nakade: stones that touch all of the space leave no way to split it, and can grow into a dead
  // shape. Any three stones are one, and so are four around a hub.
  const Bits inside = space & stones_[kAttacker];
  if (inside == 0 || inside == space || (space & ~inside & ~arena_->Beside(inside)) != 0)
    return false;
  if (size < 5) return arena_->Joined(LowestBit(inside), inside) == inside;
  const Bits hub = LowestBit(inside & arena_->Crowded(space)[2]);
  return hub != 0 && (inside & ~hub & ~arena_->Beside(hub)) == 0;
}

bool Fight::CanCapture() const {
  if (terms_.mover != kAttacker || ko_ != 0) return false;
  const Bits liberties = arena_->Beside(arena_->Joined(targets_, stones_[kDefender])) & Empty();
  return liberties == LowestBit(liberties);
}

// The stones that the two most nearly closed eyes lack.
int Fight::MovesToLive(Bits space) const {
  constexpr int kWithoutRoom = 6;
  const Bits open = arena_->points & ~stones_[kDefender];
  const std::array<Bits, 3> crowded = arena_->Crowded(open);
  Bits eyes =
      space & open & ~arena_->FalseEyes(stones_[kAttacker]) & ~arena_->Beside(stones_[kAttacker]);
  int moves = 0;
  for (int eye = 0; eye < 2; ++eye) {
    int lacks = 0;
    while (lacks < 3 && (eyes & ~crowded[lacks]) == 0) ++lacks;
    const Bits best = LowestBit(lacks < 3 ? eyes & ~crowded[lacks] : eyes);
    moves += best == 0 ? kWithoutRoom : lacks;
    eyes &= ~(best | arena_->Beside(best));
  }
  return moves;
}

std::optional<Score> FightKnowledge::Probe(const Fight& fight) {
  const bool is_dead = fight.IsTooSmall(fight.EyeSpace()) || fight.CanCapture();
  if (!is_dead && !fight.HasTwoEyes()) return std::nullopt;
  return is_dead == (fight.ToMove() == Fight::kAttacker) ? WinIn(0) : LossIn(0);
}

int FightKnowledge::EstimateProof(const Fight& fight, bool attacking) {
  const bool proves_death = attacking == (fight.ToMove() == Fight::kAttacker);
  const Bits space = fight.EyeSpace();
  return 2 + (proves_death ? 2 * CountBits(space) : 4 * fight.MovesToLive(space));
}

}  // namespace qiyuan::inline QIYUAN_ISA::go
