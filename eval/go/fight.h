// The game within an enclosure, on a small bitboard, for the proof search.

#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "eval/go/enclosure.h"
#include "rules/concepts.h"
#include "search/proof/knowledge.h"

namespace qiyuan::inline QIYUAN_ISA::go {

// Row by row, with a spare bit between the rows.
__extension__ using Bits = unsigned __int128;

// What stays the same throughout a fight.
class Arena {
 public:
  static constexpr int kBits = 128;

  // Nothing if it does not fit the bits.
  static std::optional<Arena> Of(const Board& board, const Enclosure& enclosure);

  int IndexOf(Point point) const {
    return (RowOf(point) - RowOf(corner_)) * stride_ + ColumnOf(point) - ColumnOf(corner_);
  }
  Point PointOf(int index) const { return corner_ + index / stride_ * kStride + index % stride_; }
  Bits BitOf(Point point) const { return Bits{1} << IndexOf(point); }

  Bits Beside(Bits set) const {
    return (set << 1 | set >> 1 | set << stride_ | set >> stride_) & points;
  }
  // The points of `within` that are joined to the seeds, which have to be among them.
  Bits Joined(Bits seeds, Bits within) const {
    for (Bits more; (more = Beside(seeds) & within & ~seeds) != 0;) seeds |= more;
    return seeds;
  }
  // The points with so many of the wall's or those stones on their diagonals that they are no eye.
  Bits FalseEyes(Bits stones) const;

  // By the number of their neighbours in the set: those with at least one, two, and three.
  std::array<Bits, 3> Crowded(Bits set) const;

  Bits points = 0;
  Bits beside_wall = 0;

 private:
  Point corner_ = kNoPoint;
  int stride_ = 0;
  // The points with at least one diagonal that is the wall's or off the board, and with two. All of
  // those off the board count as one.
  Bits spoilt_once_ = 0;
  Bits spoilt_twice_ = 0;
};

// The attacker wins by capturing the targets. A ko may be retaken at once by spending a threat,
// and a pass lifts the ban without counting towards the end.
class Fight {
 public:
  using Move = std::uint8_t;  // A bit's index, plus one.
  using MoveList = qiyuan::MoveList<Move, Arena::kBits + 1>;
  using Footprint = HashKey;

  static constexpr Seat kAttacker = 0;
  static constexpr Seat kDefender = 1;
  static constexpr Move kTenuki = Arena::kBits + 1;

  // Enough for a ko that takes two approach moves.
  static constexpr int kMostThreats = 3;

  struct Terms {
    Seat mover;
    int threats;              // The attacker's, or if negative the defender's.
    bool needs_eyes = false;  // Then a seki is not enough for the defender.
  };

  // The arena outlives this.
  Fight(const Arena& arena, const Board& board, const Enclosure& enclosure, Point ko, Terms terms);

  static int Seats() { return 2; }
  Seat ToMove() const { return terms_.mover; }
  HashKey Key() const { return BoardKey() + Mix(terms_.threats + kMostThreats); }
  HashKey BoardKey() const;  // Without the threats.
  void GenerateMoves(MoveList& moves) const;
  void Play(Move move);
  Outcome Result() const;
  Outcome ResultWithoutMoves() const { return Outcome::Win(kDefender, ""); }

  // The proof search itself counts a repetition against the side that it is proving.
  Footprint LeaveFootprint() const { return 0; }
  static Outcome JudgePath(std::span<const Footprint> /*path*/, Judge /*judge*/) {
    return Outcome::Ongoing();
  }

  bool SpendsThreat(Move move) const { return move == ko_; }
  bool HasKo() const { return ko_ != 0; }
  int ThreatsOf(Seat seat) const { return seat == kAttacker ? terms_.threats : -terms_.threats; }

  // Whether a target is pass-alive.
  bool HasTwoEyes() const;
  // Whether the attacker is to move, and can take the last target.
  bool CanCapture() const;
  // The points that could yet be an eye, or a liberty in a seki.
  Bits EyeSpace() const;
  // Whether that space gives neither two eyes nor a seki, whatever the defender does.
  bool IsTooSmall(Bits space) const;
  // A guess at what two eyes in that space would take.
  int MovesToLive(Bits space) const;

 private:
  Bits Empty() const { return arena_->points & ~(stones_[0] | stones_[1]); }
  // The seat's stones that have a liberty, given the empty points.
  Bits Breathing(Seat seat, Bits stones, Bits empty) const;

  const Arena* arena_;
  Bits stones_[2] = {};
  Bits targets_ = 0;
  Terms terms_;
  Move ko_ = 0;
  int passes_ = 0;
};

struct FightKnowledge {
  using Position = Fight;
  using State = Fight;

  // More ko threats never hurt. A seat's resources are its lead in them, counted from the least.
  struct Dominance {
    static constexpr Resources kLevel = Fight::kMostThreats;
    static constexpr Resources kAllResources = 2 * kLevel;

    static HashKey BoardKey(const Fight& fight) { return fight.BoardKey(); }
    static HashKey BoardKeyAfter(Fight fight, Fight::Move move) {
      fight.Play(move);
      return fight.BoardKey();
    }
    static Resources Held(const Fight& fight, Seat seat) { return kLevel + fight.ThreatsOf(seat); }
    static bool Covers(Resources one, Resources other) { return one >= other; }
    static Resources Most(Resources one, Resources other) { return std::max(one, other); }
    static Resources Least(Resources one, Resources other) { return std::min(one, other); }
    static Resources Before(const Fight& fight, Fight::Move move, Seat seat, Resources after) {
      if (!fight.SpendsThreat(move)) return after;
      if (fight.ToMove() == seat) return std::clamp(after + 1, kLevel + 1, kAllResources);
      return std::clamp<Resources>(after, 1, kLevel) - 1;
    }
    static Resources Withheld(const Fight& fight) { return IsBanned(fight) ? kLevel : 0; }
    static Resources Harmless(const Fight& fight) {
      return IsBanned(fight) ? kLevel : kAllResources;
    }
    static Resources ProbeNeeds(const Fight& /*fight*/) { return 0; }
    static bool IsBanned(const Fight& fight) {
      return fight.HasKo() && fight.ThreatsOf(fight.ToMove()) <= 0;
    }
  };

  static constexpr Tuning kTuning = {};

  static Score Evaluate(const Fight& /*fight*/) { return 0; }
  static std::optional<Score> Probe(const Fight& fight);
  static int EstimateProof(const Fight& fight, bool attacking);
  static int EstimateRefutation(const Fight& fight, bool attacking) {
    return EstimateProof(fight, !attacking);
  }
};

static_assert(HasDominance<FightKnowledge> && EndsIgnoreResources<FightKnowledge>);
static_assert(HasProbe<FightKnowledge> && EstimatesProofs<FightKnowledge> &&
              EstimatesRefutations<FightKnowledge>);

}  // namespace qiyuan::inline QIYUAN_ISA::go
