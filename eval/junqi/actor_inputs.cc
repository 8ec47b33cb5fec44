// What the seat to move makes of each of its moves. It reads no kinds but its own.

#include <algorithm>
#include <array>

#include "eval/junqi/inputs.h"
#include "eval/junqi/overview.h"
#include "eval/junqi/perception.h"
#include "eval/junqi/worth.h"

namespace qiyuan::inline QIYUAN_ISA::junqi {
namespace {

constexpr PerKind<int> kGroupOfKind = {0, 0, 0, 1, 1, 2, 2, 2, 3, 2, 4, 2};

// By an enemy's kind, and then by the kind of one's own piece.
struct Prospects {
  PerKind<Odds> gains;    // Of attacking it.
  PerKind<Odds> threats;  // Of its attack, if that pays.
};

constexpr Prospects kProspects = [] {
  constexpr int kWholeGame = 3000;
  const auto value = [](Kind kind) { return kind == kFlag ? kWholeGame : kValues[kind]; };
  const auto gain = [&](Kind attacker, Kind defender) {
    if (!Has(kMovable, attacker)) return 0.0F;
    return static_cast<float>(Gain(FightOf(attacker, defender), value(attacker), value(defender)));
  };
  Prospects prospects = {};
  for (const Kind foe : Members<Kind>(kAnyKind)) {
    for (const Kind own : Members<Kind>(kAnyKind)) {
      prospects.gains[foe][own] = gain(own, foe);
      prospects.threats[foe][own] = std::max(gain(foe, own), 0.0F);
    }
  }
  return prospects;
}();

struct Foe {
  Odds odds;
  Odds gains;
  Odds threats;
  float value;
};

// What a piece would find within one move of a point.
struct Surroundings {
  float danger = 0;
  float prey = 0;
  int foes = 0;
  PieceId dearest_foe = kNoPiece;
  Kind best_friend = kUnknown;
  bool has_bomb = false;
  bool has_partner = false;
};

// The foe that has come nearest to a flag of the mover's side.
struct Intruder {
  Point flag = kNowhere;
  Point point = kNowhere;
  int distance = kMaxPoints;
};

int ValueGrade(float value) { return Grade(value, {120, 190, 270, 380, 520, 720}); }
int ChanceGrade(float chance) { return Grade(chance, {0.05F, 0.25F, 0.45F, 0.65F, 0.8F, 0.95F}); }
int Trend(int before, int after) { return after < before ? 0 : after == before ? 1 : 2; }

class MoveDescriber {
 public:
  MoveDescriber(const World& world, Choice& choice)
      : world_(world), field_(world.field()), board_(field_.board()), choice_(choice) {
    for (const Seat owner : Members(field_.Enemies(seat_))) {
      for (const int slot : Members(field_.Army(owner))) Judge(PieceOf(owner, slot));
    }
    for (const int slot : Members(field_.Army(seat_))) {
      const PieceId piece = PieceOf(seat_, slot);
      overview_.Add(false, world.kinds()[piece], field_.rules().teams ? 2 : 1);
      if (world.kinds()[piece] == kFlag) FindIntruder(field_.PointOf(piece));
    }
    for (const Seat partner : Members(field_.SeatsIn() & field_.Side(seat_) & ~(1U << seat_))) {
      FindIntruder(board_.Home(partner)[22]);  // Between its headquarters.
    }
    overview_.Describe(choice);
    for (int whose = 0; whose < intruders_.size(); ++whose) {
      const Intruder& intruder = intruders_[whose];
      const float value = foes_[field_.At(intruder.point)].value;
      choice.Add(inputs::kIntruder(whose, intruder.distance - 1, ValueGrade(value) / 2));
    }
    clock_grade_ = overview_.ClockGrade();
    lead_grade_ = overview_.LeadGrade();
  }

  void Describe(Move move) {
    if (move.from != from_) TakeUp(move.from);
    const Surroundings there = Survey(move.to);
    const int to_flag = ToEnemyFlag(move.to);
    choice_.BeginOption(Base(move, there, to_flag));
    for (const Input input : of_piece_) choice_.Add(input);
    DescribeEnd(1, move.to, there, to_flag, choice_);

    const Move latest = world_.trail().LatestMove(seat_);
    const int repeat = latest.to != from_ ? 0 : latest.from != move.to ? 1 : 2;
    const Conduct& conduct = world_.trail().ConductOf(field_.At(from_));
    choice_.Add(inputs::kReputeAndRepeat(kind_, ReputeOf(conduct), repeat));
    if (quarry_ != kNowhere) {
      const int distance = board_.Distance(from_, quarry_);
      choice_.Add(inputs::kChase(
          kGroupOfKind[kind_], Grade(foes_[field_.At(quarry_)].gains[kind_], {40, 120, 300}),
          Grade(distance, {3, 5, 8}), Trend(distance, board_.Distance(move.to, quarry_))));
    }
    for (int whose = 0; whose < intruders_.size(); ++whose) {
      const auto [flag, point, distance] = intruders_[whose];
      const int trend = Trend(board_.Distance(from_, point), board_.Distance(move.to, point));
      choice_.Add(inputs::kMeetsIntruder(whose, distance - 1, kGroupOfKind[kind_], trend));
    }
    if (kind_ == kEngineer && conduct.kinds != Only(kEngineer) && !field_.Reaches(move, false)) {
      choice_.Add(inputs::kShowsEngineer(!field_.IsEmpty(move.to)));
    }
    if (!field_.IsEmpty(move.to)) DescribeAttack(field_.At(move.to));
  }

 private:
  void Judge(PieceId piece) {
    Foe foe = {world_.OddsOf(seat_, piece), {}, {}, 0};
    for (int kind = 0; kind < kKinds; ++kind) {
      const float chance = foe.odds[kind];
      for (int own = 0; own < kKinds; ++own) {
        foe.gains[own] += chance * kProspects.gains[kind][own];
        foe.threats[own] += chance * kProspects.threats[kind][own];
      }
      foe.value += chance * static_cast<float>(kValues[kind]);
    }
    for (int kind = 0; kind < kKinds; ++kind) overview_.Add(true, kind, foe.odds[kind]);
    const Point point = field_.PointOf(piece);
    constexpr float kLikelyFlag = 0.25F;
    if (board_.IsHeadquarters(point)) foe.threats = {};
    if (foe.odds[kFlag] > kLikelyFlag) goals_.Add(point);
    foes_[piece] = foe;
    foe_points_.Add(point);
  }

  void FindIntruder(Point flag) {
    Intruder intruder = {.flag = flag, .point = foe_points_[0]};
    for (const Point point : foe_points_) {
      const int distance = board_.Distance(flag, point);
      if (distance >= intruder.distance || board_.IsHeadquarters(point)) continue;
      intruder = {flag, point, distance};
    }
    intruders_.Add(intruder);
  }

  int ToEnemyFlag(Point point) const {
    int least = kMaxPoints;
    for (const Point goal : goals_) least = std::min(least, board_.Distance(point, goal));
    return least;
  }

  // All that the moves of one piece have in common.
  void TakeUp(Point from) {
    from_ = from;
    kind_ = world_.KindAt(from);
    here_ = Survey(from);
    from_flag_ = ToEnemyFlag(from);
    of_piece_.Clear();
    DescribeEnd(0, from, here_, from_flag_, of_piece_);
    of_piece_.Add(inputs::kBettersAndBombs(kind_, overview_.Betters(false, kind_) + 0.5F,
                                           overview_.Count(true, kBomb) + 0.5F));
    quarry_ = kNowhere;
    float strongest = 0;
    for (const Point point : foe_points_) {
      const float lure = foes_[field_.At(point)].gains[kind_] /
                         static_cast<float>(3 + board_.Distance(from, point));
      if (lure <= strongest || board_.site(point).terrain != Terrain::kPost) continue;
      strongest = lure;
      quarry_ = point;
    }
  }

  // Whatever the piece could reach from there could also reach it.
  Surroundings Survey(Point point) const {
    Surroundings found;
    const auto is_empty = [&](Point other) { return other == from_ || field_.IsEmpty(other); };
    board_.ForEachReach(point, false, is_empty, [&](Point other) {
      if (is_empty(other)) return;
      const PieceId piece = field_.At(other);
      if (OwnerOf(piece) == seat_) {
        if (!Has(world_.Mobile(seat_), SlotOf(piece))) return;
        found.best_friend = std::min(found.best_friend, world_.kinds()[piece]);
        found.has_bomb |= world_.kinds()[piece] == kBomb;
      } else if (Has(field_.Side(seat_), OwnerOf(piece))) {
        found.has_partner = true;
      } else {
        const Foe& foe = foes_[piece];
        found.danger = std::max(found.danger, foe.threats[kind_]);
        if (!board_.IsCamp(other)) found.prey = std::max(found.prey, foe.gains[kind_]);
        if (found.foes++ == 0 || foe.value > foes_[found.dearest_foe].value)
          found.dearest_foe = piece;
      }
    });
    if (board_.IsCamp(point)) found.danger = 0;
    if (board_.IsHeadquarters(point)) found.prey = 0;
    return found;
  }

  void DescribeEnd(int end, Point point, const Surroundings& found, int to_flag, auto& list) const {
    const int group = kGroupOfKind[kind_];
    const int cover = found.has_bomb              ? 3
                      : found.best_friend < kind_ ? 2
                      : found.has_partner         ? 1
                                                  : 0;
    const float risk = found.danger / static_cast<float>(kValues[kind_]);
    list.Add(inputs::kEndPlace(end, kind_, PlaceFor(field_, seat_, point)));
    list.Add(inputs::kEndToEnemyFlag(end, group, to_flag <= 8 ? to_flag : 4 + to_flag / 2));
    list.Add(inputs::kEndFriendAndFoes(
        end, group,
        found.best_friend == kUnknown ? inputs::kGroups : kGroupOfKind[found.best_friend],
        found.foes));
    for (int whose = 0; whose < intruders_.size(); ++whose) {
      const Intruder& intruder = intruders_[whose];
      const int distance = board_.Distance(point, intruder.flag);
      if (distance <= 6)
        list.Add(inputs::kEndGuards(end, whose, intruder.distance - 1, distance - 1));
    }
    if (found.foes == 0) return;
    list.Add(inputs::kEndDangerAndCover(
        end, kind_, Grade(risk, {0.01F, 0.08F, 0.2F, 0.35F, 0.55F, 0.8F}), cover));
    list.Add(inputs::kEndPrey(end, kind_, Grade(found.prey, {1, 40, 90, 170, 300, 800})));
    list.Add(inputs::kEndFoeAndVictory(end, kind_, ValueGrade(foes_[found.dearest_foe].value),
                                       world_.trail().ConductOf(found.dearest_foe).IsVictor()));
  }

  void DescribeAttack(PieceId defender) {
    const Foe& foe = foes_[defender];
    float wins = 0;
    for (const Kind kind : Members<Kind>(kAnyKind)) {
      wins += FightOf(kind_, kind) == Fight::kWon ? foe.odds[kind] : 0;
    }
    choice_.Add(inputs::kWins(kind_, ChanceGrade(wins)));
    choice_.Add(inputs::kGainAndFlag(
        Grade(foe.gains[kind_], {-300, -180, -110, -65, -30, 0, 30, 65, 110, 180, 300, 500}),
        Grade(foe.odds[kFlag], {0.1F, 0.8F})));
    choice_.Add(inputs::kMineAndBomb(kind_, Grade(foe.odds[kMine], {0.02F, 0.25F, 0.5F, 0.85F}),
                                     Grade(foe.odds[kBomb], {0.04F, 0.18F})));
    choice_.Add(inputs::kDefender(kind_, ReputeOf(world_.trail().ConductOf(defender)),
                                  ValueGrade(foe.value)));
    choice_.Add(inputs::kAttackByClockAndLead(clock_grade_, lead_grade_));
  }

  // A hand-made logit, from which learning starts.
  float Base(Move move, const Surroundings& there, int to_flag) const {
    constexpr float kPerLogit = 70;
    constexpr float kDangerShare = 0.3F;
    constexpr float kPerStep = 12;
    constexpr float kCuriosity = 60;
    constexpr float kLargest = 8;
    float gain = kDangerShare * (here_.danger - there.danger) +
                 kPerStep * static_cast<float>(std::clamp(from_flag_ - to_flag, -2, 2));
    if (!field_.IsEmpty(move.to)) gain += foes_[field_.At(move.to)].gains[kind_] + kCuriosity;
    if (board_.IsHeadquarters(move.to)) gain -= static_cast<float>(kValues[kind_]) + 2 * kPerLogit;
    return std::clamp(gain / kPerLogit, -kLargest, kLargest);
  }

  const World& world_;
  const Field& field_;
  const Board& board_;
  Choice& choice_;
  const Seat seat_ = field_.ToMove();
  // A partner's army is taken to be as strong as the mover's.
  Overview overview_{field_};
  int clock_grade_ = 0;
  int lead_grade_ = 0;
  PerPiece<Foe> foes_;
  MoveList<Point, kMaxArmies * kArmySize> foe_points_;
  MoveList<Point, kMaxArmies * kArmySize> goals_;
  MoveList<Intruder, 2> intruders_;  // At the mover's flag, and at its partner's.

  // Of the piece whose moves are being described.
  Point from_ = kNowhere;
  Kind kind_ = kUnknown;
  Surroundings here_;
  int from_flag_ = 0;
  Point quarry_ = kNowhere;
  MoveList<Input, 16> of_piece_;
};

}  // namespace

void Perception::DescribeChoices(const World& world, std::span<const Move> moves, Choice& choice) {
  MoveDescriber describer(world, choice);
  for (const Move move : moves) describer.Describe(move);
}

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
