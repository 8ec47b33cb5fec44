#include "rules/junqi/view.h"

#include <algorithm>
#include <bit>

#include "rules/junqi/position.h"

namespace qiyuan::inline QIYUAN_ISA::junqi {
namespace {

// A deal that takes longer than this gives way to the example.
constexpr int kDrawsForSample = 2000;
// With no example after this many, the clues are taken to contradict each other.
constexpr int kDrawsForExample = 2'000'000;

Clues::Origin OriginOf(const Board& board, Seat owner, Point point) {
  const Board::Site& site = board.site(point);
  if (site.territory != owner || site.row != Board::kBackRow) return Clues::Origin::kForward;
  return board.IsHeadquarters(point) ? Clues::Origin::kHeadquarters : Clues::Origin::kBackRow;
}

}  // namespace

View::View(const Field& field, Seat seat, const Kinds& seen)
    : field_(field), seat_(seat), seen_(seen) {
  example_.fill(kUnknown);
  for (Seat owner = 0; owner < field_.rules().seats; ++owner) IntroduceArmy(owner);
  Conclude();
}

void View::IntroduceArmy(Seat owner) {
  for (const int slot : Members(field_.Army(owner))) {
    const PieceId piece = PieceOf(owner, slot);
    const Point point = field_.PointOf(piece);
    const KindSet kinds =
        seen_[piece] == kUnknown ? KindsByPlace(field_, piece) : Only(seen_[piece]);
    clues_.Introduce(piece, kinds, OriginOf(field_.board(), owner, point));
    if (DeployableOn(field_.board(), owner, point) == 0) moved_[owner] |= 1U << slot;
  }
  IntroduceFallen(owner);
  trail_.Introduce(field_, owner);
}

void View::IntroduceFallen(Seat owner) {
  PerKind<std::uint8_t> unseen = kArmyCounts;
  SlotSet hidden = 0;
  for (const int slot : Members(field_.Army(owner))) {
    const Kind kind = seen_[PieceOf(owner, slot)];
    if (kind == kUnknown) {
      hidden |= 1U << slot;
    } else {
      --unseen[kind];
    }
  }

  // A hidden army shows its flag exactly when its commander has fallen.
  const bool flag_shown = unseen[kFlag] == 0 && !field_.Shows(owner, seat_);
  for (const int slot : Members(flag_shown ? hidden : 0)) {
    clues_.Narrow(PieceOf(owner, slot), AllBut(kCommander));
  }
  const KindSet fallen = AllBut(kFlag) & (unseen[kFlag] == 0 ? kAnyKind : AllBut(kCommander));
  for (const int slot : Members(kWholeArmy & ~field_.Army(owner))) {
    if (hidden != 0) {
      clues_.Introduce(PieceOf(owner, slot), fallen);
    } else {
      // Which of them had which kind cannot matter, so no sample need spend time on it.
      const auto left = std::find_if(unseen.begin(), unseen.end(), [](int n) { return n > 0; });
      --*left;
      clues_.Introduce(PieceOf(owner, slot), Only(static_cast<Kind>(left - unseen.begin())));
    }
  }
}

bool View::HidesNothing() const {
  for (const Seat owner : Members(field_.SeatsIn())) {
    for (const int slot : Members(field_.Army(owner))) {
      if (!clues_.IsCertain(PieceOf(owner, slot))) return false;
    }
  }
  return true;
}

Position View::Sample(Rng& rng) const {
  Dealer dealer = dealer_;
  return {field_, dealer.Finish(clues_, kDrawsForSample, rng) ? dealer.kinds() : example_};
}

void View::Reweigh(const PerPiece<Odds>& leanings) {
  clues_.Reweigh(field_.rules().seats, leanings);
  dealer_ = Dealer(clues_, field_.rules().seats, NeededMovers().value_or(PerArmy<SlotSet>()));
}

void View::HearDeployment(const std::optional<Deployment>& own) {
  const Seat owner = field_.ToMove();
  field_.Deploy();
  if (own) std::copy(own->begin(), own->end(), &seen_[PieceOf(owner, 0)]);
  IntroduceArmy(owner);
  Conclude();
}

const char* View::See(Seat owner, const Deployment& deployment) {
  if (field_.turn().deploying) return "no army is shown until all seats have deployed";
  if (!field_.Shows(owner, seat_)) return "that army is not shown to this seat";
  for (int slot = 0; slot < kArmySize; ++slot) {
    const PieceId piece = field_.At(field_.board().Home(owner)[slot]);
    seen_[piece] = deployment[slot];
    clues_.Narrow(piece, Only(deployment[slot]));
  }
  return Conclude();
}

const char* View::Hear(const Report& report) {
  const char* cause = nullptr;
  if (report.move == kTimeout) {
    const SeatSet timed_out = field_.CountTimeout() ? 1U << field_.ToMove() : 0;
    cause = HearExits(report.out, timed_out, kNoPiece);
  } else {
    cause = HearMove(report);
  }
  if (cause != nullptr) return cause;
  field_.PassTurn();
  return Conclude();
}

const char* View::HearMove(const Report& report) {
  const auto [move, fight] = std::pair(report.move, report.fight);
  const PieceId mover = field_.At(move.from);
  const PieceId defender = field_.At(move.to);
  if (defender == kNoPiece && fight != Fight::kNone) return "there is nothing to fight there";
  if (defender != kNoPiece && fight == Fight::kNone) return "a move onto an enemy is a fight";

  moved_[OwnerOf(mover)] |= 1U << SlotOf(mover);
  clues_.Narrow(mover, field_.Reaches(move, false) ? kMovable : Only(kEngineer));
  if (fight != Fight::kNone) clues_.AddFight(mover, defender, fight);
  if (clues_.Possible(mover) == 0) return "those two pieces cannot fight with that result";
  trail_.Record(field_, move, fight);
  field_.Resolve(move, fight);

  int flags_explained = 0;
  for (const PieceId piece : {mover, defender}) {
    if (piece == kNoPiece || field_.PointOf(piece) != kNowhere) continue;
    if (const char* cause = HearFall(piece, report, flags_explained)) return cause;
  }
  if (flags_explained != report.flags.size()) {
    return "a flag is shown in its own headquarters, and only when its commander falls";
  }
  return HearExits(report.out, 0, DefenderFalls(fight) ? defender : kNoPiece);
}

const char* View::HearFall(PieceId piece, const Report& report, int& flags_explained) {
  const Seat owner = OwnerOf(piece);
  if (Has(report.out, owner)) return nullptr;
  if (clues_.Possible(piece) == Only(kFlag)) return "a seat that loses its flag goes out";
  for (const Point point : field_.board().Headquarters(owner)) {
    const PieceId flag = field_.At(point);
    if (!report.flags.Contains(point) || OwnerOf(flag) != owner) continue;
    if (!Has(clues_.Possible(piece), kCommander)) return "the fallen piece was not a commander";
    if (!Has(clues_.Possible(flag), kFlag)) return "the piece shown cannot be a flag";
    clues_.Narrow(piece, Only(kCommander));
    clues_.Narrow(flag, Only(kFlag));
    seen_[flag] = kFlag;
    ++flags_explained;
    return nullptr;
  }
  // Where all flags lie face up, showing one is no news and may go unsaid.
  if (field_.rules().open == Openness::kOpen && seen_[piece] != kUnknown) return nullptr;
  if (clues_.Possible(piece) == Only(kCommander)) return "a commander's fall shows its flag";
  clues_.Narrow(piece, AllBut(kCommander) & AllBut(kFlag));
  return nullptr;
}

// No cause is reported, so a seat that goes out tells something only if just one cause can be.
const char* View::HearExits(SeatSet out, SeatSet timed_out, PieceId fallen_defender) {
  if ((out & ~field_.SeatsIn()) != 0) return "that seat is out already";
  if ((timed_out & ~out) != 0) return "that timeout puts the seat out";
  SeatSet first_out = timed_out;
  for (const Seat owner : Members(out & ~timed_out)) {
    const bool may_be_flag =
        OwnerOf(fallen_defender) == owner && Has(clues_.Possible(fallen_defender), kFlag);
    if (!MayBeStuck(owner)) {
      if (!may_be_flag) return "a seat that has its flag and a move does not go out";
      clues_.Narrow(fallen_defender, Only(kFlag));
    }
    if (!may_be_flag) {
      for (const int slot : Members(field_.Unblocked(owner))) {
        clues_.Narrow(PieceOf(owner, slot), Only(kMine));
      }
    } else if (clues_.IsCertain(fallen_defender)) {
      first_out = 1U << owner;
    }
  }
  field_.Withdraw(first_out);
  if (field_.IsDecided() && out != first_out) return "no seat goes out once the game is decided";
  field_.Withdraw(out);
  return nullptr;
}

bool View::MayBeStuck(Seat owner) const {
  int mines = 0;
  for (const int slot : Members(field_.Unblocked(owner))) {
    if (!Has(clues_.Possible(PieceOf(owner, slot)), kMine)) return false;
    ++mines;
  }
  return mines <= kArmyCounts[kMine];
}

// A seat still in has a mobile piece, and the seat to move has a move. Nothing if one cannot.
std::optional<PerArmy<SlotSet>> View::NeededMovers() const {
  PerArmy<SlotSet> movers = {};
  if (field_.turn().deploying || field_.IsDecided()) return movers;
  for (const Seat owner : Members(field_.SeatsIn())) {
    const bool to_move = owner == field_.ToMove();
    bool assured = false;
    for (const int slot : Members(to_move ? field_.Unblocked(owner) : field_.Unconfined(owner))) {
      const KindSet kinds = clues_.Possible(PieceOf(owner, slot));
      if ((kinds & kMovable) != 0) movers[owner] |= 1U << slot;
      assured |= (kinds & ~kMovable) == 0;
    }
    if (movers[owner] == 0) return std::nullopt;
    if (assured) movers[owner] = 0;
  }
  return movers;
}

const char* View::Conclude() {
  static constexpr char kNoArmyFits[] = "no army fits that together with all that went before";
  possible_ = false;
  if (!clues_.Deduce(field_.rules().seats)) return kNoArmyFits;
  const std::optional<PerArmy<SlotSet>> movers = NeededMovers();
  if (!movers) return "a seat that cannot move goes out";
  dealer_ = Dealer(clues_, field_.rules().seats, *movers);

  Dealer repair = dealer_;
  Rng rng(0);
  repair.Reuse(clues_, example_);
  if (!repair.Finish(clues_, kDrawsForExample, rng)) return kNoArmyFits;
  example_ = repair.kinds();
  possible_ = true;
  return nullptr;
}

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
