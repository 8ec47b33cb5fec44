#include "eval/junqi/piece_square_values.h"

#include <algorithm>
#include <array>
#include <utility>

#include "eval/junqi/worth.h"

namespace qiyuan::inline QIYUAN_ISA::junqi {
namespace {

// Strong pieces lead the way to a flag.
constexpr PerKind<float> kZeal = {1.2F, 1.2F, 1.2F, 1.1F, 1, 0.9F, 0.8F, 0.7F, 0.5F, 0, 0.5F, 0};
constexpr int kLeastWorth = 10;  // Also that of a piece confined to a headquarters.
constexpr int kCampBonus = 12;
constexpr int kGuardBonus = 60;  // For standing next to its own flag.

// The way to a flag is measured in road steps.
constexpr float kRailStep = 0.6F;
constexpr float kPastEnemy = 1;
constexpr float kPastMine = 6;
constexpr float kFarthest = 24;
constexpr float kSiegePerStep = 4;
constexpr float kSiegeAtFlag = 100;  // Falls off with the distance.

constexpr float kPreyShare = 0.15F;   // Of the expected gain, when next to the prey.
constexpr float kDangerShare = 0.2F;  // Of the expected loss, when within an enemy's reach.
constexpr float kDoubt = 0.03F;       // The chance of another end that makes a fight a gamble.

constexpr int kImpatience = 20;
constexpr int kImpatiencePerPly = 5;
constexpr float kImpatientLure = 0.4F;  // The share of impatience that draws pieces to any enemy.
constexpr int kLongestWait = 70;
constexpr float kContentBelow = 0.75F;  // Of the enemy's strength: then a draw is welcome.

// The cost of the cheapest way from each point to `goal`, by Bellman and Ford's method.
PerPoint<float> WaysTo(const Board& board, Point goal, const PerPoint<float>& tolls) {
  PerPoint<float> ways;
  ways.fill(kFarthest);
  ways[goal] = 0;
  for (bool changed = true; std::exchange(changed, false);) {
    for (Point point = 1; point <= board.points(); ++point) {
      if (point != goal && board.IsHeadquarters(point)) continue;
      const Board::Site& site = board.site(point);
      for (const Point next : site.links) {
        const float way = ways[point] + tolls[point] + (site.rails.Contains(next) ? kRailStep : 1);
        changed |= way < ways[next];
        ways[next] = std::min(ways[next], way);
      }
    }
  }
  return ways;
}

// What it costs a seat's piece to get past whatever stands on each point.
PerPoint<float> Tolls(const View& view, Seat seat, bool engineer) {
  const Field& field = view.field();
  PerPoint<float> tolls = {};
  for (Point point = 1; point <= field.board().points(); ++point) {
    if (field.IsEmpty(point) || field.board().IsHeadquarters(point)) continue;
    const float mine = view.clues().OddsOf(field.At(point))[kMine];
    if (Has(field.Side(seat), OwnerOf(field.At(point)))) {
      tolls[point] = mine * kPastMine;
    } else if (field.board().IsCamp(point)) {
      tolls[point] = kPastMine;
    } else {
      tolls[point] = kPastEnemy + kPastMine * (engineer ? (1 - mine) / 2 : mine);
    }
  }
  return tolls;
}

float FlagChance(const View& view, Seat owner, Point headquarters) {
  const PieceId piece = view.field().At(headquarters);
  return OwnerOf(piece) == owner ? view.clues().OddsOf(piece)[kFlag] : 0;
}

// For each point, how near it is to the enemy flags, by where they may be.
PerPoint<float> Progress(const View& view, Seat seat, bool engineer) {
  const Board& board = view.field().board();
  const PerPoint<float> tolls = Tolls(view, seat, engineer);
  PerPoint<float> best = {};
  for (const Seat enemy : Members(view.field().Enemies(seat))) {
    PerPoint<float> progress = {};
    for (const Point goal : board.Headquarters(enemy)) {
      const float chance = FlagChance(view, enemy, goal);
      if (chance == 0) continue;
      const PerPoint<float> ways = WaysTo(board, goal, tolls);
      for (Point point = 1; point <= board.points(); ++point) {
        progress[point] += chance * (kSiegePerStep * (kFarthest - ways[point]) +
                                     2 * kSiegeAtFlag / (ways[point] + 1));
      }
    }
    for (Point point = 1; point <= board.points(); ++point) {
      best[point] = std::max(best[point], progress[point]);
    }
  }
  return best;
}

template <typename Visit>
void ForEachPiece(const Field& field, SeatSet seats, Visit visit) {
  for (const Seat seat : Members(seats)) {
    for (const int slot : Members(field.Army(seat))) visit(PieceOf(seat, slot));
  }
}

}  // namespace

PieceSquareValues::PieceSquareValues() {
  for (PerKind<Map>& worths : worths_) {
    for (const Kind kind : Members<Kind>(kAnyKind)) worths[kind].fill(kValues[kind]);
  }
}

void PieceSquareValues::Compute(const View& view) {
  const Field& field = view.field();
  viewing_side_ = field.Side(view.seat());
  for (const Seat seat : Members(field.SeatsIn())) {
    SetPlainValues(field.board(), seat);
    AddGuards(view, seat);
    AddSiege(view, seat);
    for (const Kind kind : Members<Kind>(kMovable)) {
      for (Point point = 1; point <= field.board().points(); ++point) {
        if (field.board().IsHeadquarters(point)) worths_[seat][kind][point] = kLeastWorth;
      }
    }
  }
  ForEachPiece(field, field.SeatsIn(), [&](PieceId piece) { WeighAttacks(view, piece); });
  impatience_ = ImpatienceOf(view);
  for (const Seat seat : Members(field.SeatsIn() & viewing_side_)) {
    AddPrey(view, seat);
    AddDanger(view, seat);
  }
}

void PieceSquareValues::SetPlainValues(const Board& board, Seat seat) {
  for (const Kind kind : Members<Kind>(kAnyKind)) {
    for (Point point = 1; point <= board.points(); ++point) {
      worths_[seat][kind][point] = kValues[kind] + (board.IsCamp(point) ? kCampBonus : 0);
    }
  }
}

void PieceSquareValues::AddGuards(const View& view, Seat seat) {
  const Board& board = view.field().board();
  for (const Point headquarters : board.Headquarters(seat)) {
    const auto bonus = static_cast<int>(kGuardBonus * FlagChance(view, seat, headquarters));
    for (const Point post : board.site(headquarters).links) {
      for (Map& worths : worths_[seat]) worths[post] += bonus;
    }
  }
}

void PieceSquareValues::AddSiege(const View& view, Seat seat) {
  for (const KindSet kinds : {Only(kEngineer), KindSet(kMovable ^ Only(kEngineer))}) {
    const PerPoint<float> progress = Progress(view, seat, Has(kinds, kEngineer));
    for (const Kind kind : Members<Kind>(kinds)) {
      for (Point point = 1; point <= view.field().board().points(); ++point) {
        worths_[seat][kind][point] += static_cast<int>(kZeal[kind] * progress[point]);
      }
    }
  }
}

void PieceSquareValues::WeighAttacks(const View& view, PieceId defender) {
  const Point point = view.field().PointOf(defender);
  const Odds& odds = view.clues().OddsOf(defender);
  gambles_[defender] = 0;
  for (const Kind attacker : Members<Kind>(kMovable)) {
    std::array<float, 4> ends = {};
    float gain = 0;
    for (const Kind kind : Members<Kind>(view.clues().Possible(defender))) {
      const Fight fight = FightOf(attacker, kind);
      gain += odds[kind] * Gain(fight, kValues[attacker], Worth(OwnerOf(defender), kind, point));
      ends[static_cast<int>(kind == kFlag || attacker == kBomb ? Fight::kNone : fight)] +=
          odds[kind];
    }
    gains_[defender][attacker] = static_cast<int>(gain);
    const bool sure = attacker != kBomb && *std::max_element(ends.begin(), ends.end()) > 1 - kDoubt;
    if (!sure && !view.clues().IsCertain(defender)) gambles_[defender] |= Only(attacker);
  }
}

void PieceSquareValues::AddPrey(const View& view, Seat seat) {
  const Field& field = view.field();
  const Board& board = field.board();
  for (const Kind kind : Members<Kind>(kMovable)) {
    Map lures = {};
    ForEachPiece(field, field.Enemies(seat), [&](PieceId prey) {
      const Point lair = field.PointOf(prey);
      const float gain = kPreyShare * ExpectedGain(kind, prey) + kImpatientLure * impatience_;
      if (gain <= 0 || board.site(lair).terrain != Terrain::kPost) return;
      for (Point point = 1; point <= board.points(); ++point) {
        const auto lure = static_cast<std::int16_t>(5 * gain / (4 + board.Distance(lair, point)));
        lures[point] = std::max(lures[point], lure);
      }
    });
    for (Point point = 1; point <= board.points(); ++point) {
      if (!board.IsHeadquarters(point)) worths_[seat][kind][point] += lures[point];
    }
  }
}

// Stands in for the replies that a short search does not reach, such as the fourth seat's.
void PieceSquareValues::AddDanger(const View& view, Seat seat) {
  const Field& field = view.field();
  PerPoint<PerKind<float>> losses = {};
  ForEachPiece(field, field.Enemies(seat), [&](PieceId hunter) {
    if (!field.HasRoom(hunter)) return;
    PerKind<float> threats = {};
    for (const Kind kind : Members<Kind>(view.clues().Possible(hunter) & kMovable)) {
      for (const Kind prey : Members<Kind>(kMovable)) {
        const int gain = Gain(FightOf(kind, prey), kValues[kind], kValues[prey]);
        threats[prey] += view.clues().OddsOf(hunter)[kind] * std::max(gain, 0);
      }
    }
    field.ForEachReach(field.PointOf(hunter), false, [&](Point point) {
      if (field.board().site(point).terrain != Terrain::kPost) return;
      for (int prey = 0; prey < kKinds; ++prey) {
        losses[point][prey] = std::max(losses[point][prey], threats[prey]);
      }
    });
  });
  for (const Kind kind : Members<Kind>(kMovable)) {
    for (Point point = 1; point <= field.board().points(); ++point) {
      const float feared = std::max(losses[point][kind] - impatience_, 0.0F);
      worths_[seat][kind][point] -= static_cast<int>(kDangerShare * feared);
    }
  }
}

// Every fight tells something, and puts off the draw.
int PieceSquareValues::ImpatienceOf(const View& view) const {
  const Field& field = view.field();
  const auto strength = [&](SeatSet seats) {
    float sum = 0;
    ForEachPiece(field, seats, [&](PieceId piece) {
      for (const Kind kind : Members<Kind>(view.clues().Possible(piece))) {
        sum += view.clues().OddsOf(piece)[kind] * Worth(OwnerOf(piece), kind, field.PointOf(piece));
      }
    });
    return sum;
  };
  const float ours = strength(field.SeatsIn() & viewing_side_);
  const float theirs = strength(field.Enemies(view.seat())) / field.rules().Rivals();
  if (ours < kContentBelow * theirs) return 0;
  const int limit = field.rules().limit != 0 ? field.rules().limit : kLongestWait;
  const int waited = std::min(field.turn().clock, limit) * kLongestWait / limit;
  return kImpatience + kImpatiencePerPly * waited;
}

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
