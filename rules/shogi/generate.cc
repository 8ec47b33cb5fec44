// One generator finds the legal destinations of each piece, and hands them as a set to a sink that
// lists, counts or filters them.

#include "rules/shogi/generate.h"

#include <cassert>

#include "rules/shogi/legality.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {
namespace {

class Lister {
 public:
  explicit Lister(MoveList& moves) : moves_(moves) {}

  void AddMoves(Square from, Bitboard targets, bool promotes) {
    for (const Square to : Squares(targets)) moves_.Add(Move::OnBoard(from, to, promotes));
  }
  void AddDrops(Kind kind, Bitboard targets) {
    for (const Square to : Squares(targets)) moves_.Add(Move::Drop(kind, to));
  }
  void AddPushes(Bitboard pawns, int step) {
    for (const Square from : Squares(pawns)) moves_.Add(Move::OnBoard(from, from + step));
  }

 private:
  MoveList& moves_;
};

struct Counter {
  void AddMoves(Square /*from*/, Bitboard targets, bool /*promotes*/) { total += Count(targets); }
  void AddDrops(Kind /*kind*/, Bitboard targets) { total += Count(targets); }
  void AddPushes(Bitboard pawns, int /*step*/) { total += Count(pawns); }

  int total = 0;
};

class CheckLister {
 public:
  CheckLister(const Position& position, MoveList& moves) : position_(position), lister_(moves) {}

  void AddMoves(Square from, Bitboard targets, bool promotes) {
    if (targets == 0) return;
    const Kind kind = position_.KindAt(from);
    const Bitboard discovering = ~position_.KeepingShield(Other(position_.mover()), from);
    const Bitboard checking = CheckingSquares(promotes ? Promoted(kind) : kind) | discovering;
    lister_.AddMoves(from, targets & checking, promotes);
  }
  void AddDrops(Kind kind, Bitboard targets) {
    lister_.AddDrops(kind, targets & CheckingSquares(kind));
  }
  void AddPushes(Bitboard pawns, int step) {
    for (const Square from : Squares(pawns)) AddMoves(from, Bit(from + step), false);
  }

 private:
  Bitboard CheckingSquares(Kind kind) const {
    const Color enemy = Other(position_.mover());
    return Attacks(enemy, kind, position_.King(enemy), position_.Occupied());
  }

  const Position& position_;
  Lister lister_;
};

enum class Refusals { kAll, kUseful };

template <typename Sink, Refusals kRefusals>
class Generator {
 public:
  Generator(const Position& position, Sink& sink)
      : position_(position), sink_(sink), us_(position.mover()), open_(AnsweringCheck(position)) {}

  void AddAll() {
    const Bitboard targets = ~position_.Pieces(us_);
    AddBoardMoves(targets, targets);
    AddDrops();
  }

  void AddQuiet() {
    AddBoardMoves(position_.Empty() & ~Zone(us_), position_.Empty());
    AddDrops();
  }

  // The targets hold none of the mover's pieces.
  void AddBoardMoves(Bitboard pawn_targets, Bitboard targets) {
    AddKingMoves(targets);
    pawn_targets &= open_;
    targets &= open_;
    const Bitboard promoted = position_.MovingAs(kKing);
    AddPawnMoves(pawn_targets);
    AddPieces<kLance>(Ours(kLance), targets);
    AddPieces<kKnight>(Ours(kKnight), targets);
    AddPieces<kSilver>(Ours(kSilver), targets);
    AddPieces<kGold>(Ours(kGold), targets);
    AddPieces<kBishop>(Ours(kBishop) & ~promoted, targets);
    AddPieces<kRook>(Ours(kRook) & ~promoted, targets);
    AddPieces<kHorse>(Ours(kBishop) & promoted, targets);
    AddPieces<kDragon>(Ours(kRook) & promoted, targets);
  }

  void AddDrops() {
    const Hand hand = position_.hand(us_);
    if (hand.empty()) return;
    const Bitboard targets = position_.Empty() & open_;
    if (hand.Has(kPawn)) AddPawnDrops(targets & ~DeadSquares(us_, kPawn));
    for (const Kind kind : {kLance, kKnight, kSilver, kGold, kBishop, kRook}) {
      if (hand.Has(kind)) sink_.AddDrops(kind, targets & ~DeadSquares(us_, kind));
    }
  }

 private:
  Bitboard Ours(Kind kind) const { return position_.MovingAs(us_, kind); }

  void AddKingMoves(Bitboard targets) {
    const Square king = position_.King(us_);
    targets &= Neighbours(king);
    if (targets != 0) sink_.AddMoves(king, SafeForKing(position_, targets), false);
  }

  // Those that are neither pinned nor able to promote go all at once.
  void AddPawnMoves(Bitboard targets) {
    const Bitboard pawns = Ours(kPawn) & Advanced(Other(us_), targets);
    const Bitboard special = pawns & (position_.Shields(us_) | FarRanks(us_, 4));
    AddPieces<kPawn>(special, targets);
    sink_.AddPushes(pawns ^ special, Forward(us_));
  }

  template <Kind kKind>
  void AddPieces(Bitboard pieces, Bitboard targets) {
    for (const Square from : Squares(pieces)) {
      Bitboard reached = Attacks(us_, kKind, from, position_.Occupied()) & targets;
      if (reached == 0) continue;
      reached &= position_.KeepingShield(us_, from);
      if constexpr (CanPromote(kKind)) {
        const Bitboard promoting = Holds(Zone(us_), from) ? reached : reached & Zone(us_);
        sink_.AddMoves(from, promoting, true);
        reached &= ~AlwaysPromoting(kKind, promoting);
      }
      sink_.AddMoves(from, reached, false);
    }
  }

  Bitboard AlwaysPromoting(Kind kind, Bitboard promoting) const {
    if (kRefusals == Refusals::kAll || kind == kKnight || kind == kSilver) {
      return DeadSquares(us_, kind);
    }
    return kind == kLance ? FarRanks(us_, 2) : promoting;
  }

  void AddPawnDrops(Bitboard targets) {
    targets &= FilesWithout(Ours(kPawn));
    const Bitboard checking = targets & Reach(Other(us_), kPawn, position_.King(Other(us_)));
    if (checking != 0 && PawnDropMates(position_, First(checking))) targets ^= checking;
    sink_.AddDrops(kPawn, targets);
  }

  const Position& position_;
  Sink& sink_;
  const Color us_;
  const Bitboard open_;  // To every piece but the king.
};

}  // namespace

void Position::GenerateMoves(MoveList& moves) const {
  if (decided_) return;
  Lister lister(moves);
  Generator<Lister, Refusals::kAll>(*this, lister).AddAll();
}

[[gnu::flatten]] int Position::CountMoves() const {
  if (decided_) return 0;
  Counter counter;
  Generator<Counter, Refusals::kAll>(*this, counter).AddAll();
  return counter.total;
}

void GenerateChecks(const Position& position, MoveList& moves) {
  CheckLister lister(position, moves);
  Generator<CheckLister, Refusals::kAll>(position, lister).AddAll();
}

void GenerateEvasions(const Position& position, MoveList& moves) {
  assert(position.InCheck());
  position.GenerateMoves(moves);
}

[[gnu::flatten]] void GenerateGains(const Position& position, Bitboard targets, MoveList& moves) {
  const Color us = position.mover();
  const Bitboard captures = position.Pieces(Other(us)) & targets;
  const Bitboard promotions = position.Empty() & Zone(us) & targets;
  Lister lister(moves);
  Generator<Lister, Refusals::kUseful>(position, lister)
      .AddBoardMoves(captures | promotions, captures);
}

void GenerateQuietMoves(const Position& position, MoveList& moves) {
  Lister lister(moves);
  Generator<Lister, Refusals::kUseful>(position, lister).AddQuiet();
}

void GenerateQuietChecks(const Position& position, MoveList& moves) {
  CheckLister lister(position, moves);
  Generator<CheckLister, Refusals::kUseful>(position, lister).AddQuiet();
}

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
