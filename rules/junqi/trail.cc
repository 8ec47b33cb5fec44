#include "rules/junqi/trail.h"

#include <algorithm>

#include "rules/junqi/deployment.h"

namespace qiyuan::inline QIYUAN_ISA::junqi {
namespace {

bool NobodyHasMoved(const Field& field) {
  if (field.turn().deploying) return true;
  for (Seat seat = 0; seat < field.rules().seats; ++seat) {
    for (const Point point : field.board().Home(seat)) {
      if (OwnerOf(field.At(point)) != seat) return false;
    }
  }
  return field.turn().clock == 0;
}

}  // namespace

KindSet KindsByPlace(const Field& field, PieceId piece) {
  const KindSet deployable = DeployableOn(field.board(), OwnerOf(piece), field.PointOf(piece));
  return NobodyHasMoved(field) ? deployable : deployable | kMovable;
}

void Trail::Introduce(const Field& field, Seat owner) {
  std::fill_n(&conducts_[PieceOf(owner, 0)], kArmySize, Conduct());
  for (const int slot : Members(field.Army(owner))) {
    const PieceId piece = PieceOf(owner, slot);
    conducts_[piece] = {.kinds = KindsByPlace(field, piece), .origin = field.PointOf(piece)};
  }
}

void Trail::Record(const Field& field, Move move, Fight fight) {
  const PieceId mover = field.At(move.from);
  const PieceId defender = field.At(move.to);
  const Board::Site& site = field.board().site(move.to);
  const bool has_turned =
      field.board().Distance(move.from, move.to) > 1 && !field.Reaches(move, false);
  conducts_[mover].kinds &= has_turned ? Only(kEngineer) : kMovable;
  latest_moves_[OwnerOf(mover)] = move;
  Count(mover, kMoved);
  if (site.terrain == Terrain::kCamp) Count(mover, kEnteredCamp);
  if (site.territory != Board::kNoMansLand && !Has(field.Side(OwnerOf(mover)), site.territory)) {
    Count(mover, kInvaded);
  }
  if (fight == Fight::kNone) return CountNeighbours(field, move);

  const Conduct& prey = conducts_[defender];
  const bool is_sleeper = (prey.kinds & ~kMovable) != 0;
  Count(mover, is_sleeper        ? kAttackedSleeper
               : prey.IsVictor() ? kAttackedVictor
                                 : kAttackedStranger);
  if (fight != Fight::kTied) Count(fight == Fight::kWon ? mover : defender, kWonFight);
  duels_.Add({mover, defender, fight});
}

void Trail::Count(PieceId piece, Deed deed) {
  std::uint8_t& count = conducts_[piece].deeds[deed];
  count = std::min(count + 1, Conduct::kMostCounted);
}

void Trail::CountNeighbours(const Field& field, Move move) {
  const PieceId mover = field.At(move.from);
  unsigned deeds = 0;
  for (const Point point : {move.from, move.to}) {
    const bool is_left = point == move.from;
    for (const Point next : field.board().site(point).links) {
      const PieceId other = field.At(next);
      if (other == kNoPiece || other == mover) continue;
      const bool is_victor = conducts_[other].IsVictor();
      if (!Has(field.Side(OwnerOf(mover)), OwnerOf(other))) {
        deeds |= 1U << ((is_left ? kLeftStranger : kNearedStranger) + (is_victor ? 1 : 0));
      } else if (is_victor && !is_left) {
        deeds |= 1U << kJoinedVictor;
      }
    }
  }
  for (const Deed deed : Members<Deed>(deeds)) Count(mover, deed);
}

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
