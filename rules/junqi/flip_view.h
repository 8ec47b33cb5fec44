// `junqi-flip` as both seats know it. The rules live here, since only a flip needs a secret.

#pragma once

#include <array>
#include <cstdint>

#include "rules/common/hashing.h"
#include "rules/common/move_list.h"
#include "rules/common/rng.h"
#include "rules/junqi/board.h"
#include "rules/junqi/piece.h"
#include "rules/outcome.h"

namespace qiyuan::inline QIYUAN_ISA::junqi {

class FlipPosition;

using Colour = int;  // 0 or 1.
inline constexpr Colour kNoColour = -1;

using PointSet = std::uint64_t;  // One bit a point of the two-seat board.
inline constexpr int kFlipPoints = 60;

constexpr PointSet Bit(Point point) { return PointSet{1} << point; }
constexpr bool IsFlip(Move move) { return move.from == move.to; }

struct FlipPiece {
  std::uint8_t colour;
  Kind kind;

  bool operator==(const FlipPiece&) const = default;
};

// How the seats come by their colours.
enum class ColourRule : std::uint8_t { kPair, kPrevious, kEngineer, kFirst };

struct FlipRules {
  ColourRule colour = ColourRule::kPair;
  bool smallest_takes_flag = false;
  bool reveal = true;  // Flags are safe while any piece is face down.
  bool suicide = false;
  int limit = 300;   // Plies that draw; 0 for no limit.
  int timeouts = 4;  // The timeout that loses.
};

class FlipView {
 public:
  // Enough for every flip, three engineers that reach every rail, and 18 other pieces.
  using MoveList = qiyuan::MoveList<Move, 448>;
  using Counts = PerKind<std::uint8_t>;

  struct Turn {
    Seat seat = 0;
    int plies = 0;
    std::array<std::uint8_t, 2> timeouts = {};
    bool decided = false;
    // Each seat's colour; until they are decided, the one that it flipped last.
    std::array<Colour, 2> colours = {kNoColour, kNoColour};
  };

  // An empty board, to be filled and then judged.
  FlipView(const FlipRules& rules, const Turn& turn);
  void PutFaceUp(Point point, FlipPiece piece);
  // The piece lies on one of the face-down points, not necessarily this one.
  void PutFaceDown(Point point, FlipPiece piece);
  void Judge();

  const Board& board() const { return *board_; }
  const FlipRules& rules() const { return rules_; }
  const Turn& turn() const { return turn_; }
  Seat ToMove() const { return turn_.seat; }
  // kNoColour until the colours are decided.
  Colour ColourOf(Seat seat) const { return turn_.decided ? turn_.colours[seat] : kNoColour; }

  PointSet FaceDown() const { return face_down_; }
  PointSet FaceUp(Colour colour) const { return face_up_[colour]; }
  PointSet Occupied() const { return face_down_ | face_up_[0] | face_up_[1]; }
  // The point must hold a face-up piece.
  Kind KindAt(Point point) const { return kinds_[point]; }
  // A colour's pieces that lie face down, and all that it has left.
  const Counts& Hidden(Colour colour) const { return hidden_[colour]; }
  const Counts& Left(Colour colour) const { return left_[colour]; }

  // The kinds that such a piece may attack at present.
  KindSet Targets(Colour colour, Kind kind) const {
    KindSet targets = kMovable;
    if (kind != kBomb && !rules_.suicide) targets &= ~(Only(kind) - 1);
    if (kind == kBomb || kind == kEngineer) targets |= Only(kMine);
    if (left_[1 - colour][kMine] == 0 && MayTakeFlag(colour, kind)) targets |= Only(kFlag);
    return targets;
  }

  // Visits the moves of the face-up piece on a point, as if its colour were to move.
  template <typename Visit>
  void ForEachMoveFrom(Point from, Colour colour, Visit visit) const {
    const Kind kind = kinds_[from];
    if (!Has(kMovable, kind)) return;
    const PointSet empty = ~Occupied();
    const KindSet targets = Targets(colour, kind);
    const auto is_empty = [&](Point point) { return Has(empty, point); };
    board_->ForEachReach(from, kind == kEngineer, is_empty, [&](Point to) {
      if (is_empty(to) ||
          (Has(face_up_[1 - colour], to) && Has(targets, kinds_[to]) && !board_->IsCamp(to))) {
        visit(Move{from, to});
      }
    });
  }
  // Visits the moves of the seat to move other than flips, whether or not the game is over.
  template <typename Visit>
  void ForEachPieceMove(Visit visit) const {
    const Colour colour = ColourOf(ToMove());
    if (colour == kNoColour) return;
    for (const Point from : Members<Point>(face_up_[colour])) ForEachMoveFrom(from, colour, visit);
  }
  void GenerateMoves(MoveList& moves) const;
  // The move must not be a flip.
  Fight FightAfter(Move move) const {
    return Has(Occupied(), move.to) ? FightOf(kinds_[move.from], kinds_[move.to]) : Fight::kNone;
  }

  HashKey Key() const;
  // The result, but for the limit on plies.
  Outcome Decision() const { return decision_; }
  Outcome Result() const {
    const bool too_long = rules_.limit != 0 && turn_.plies >= rules_.limit;
    return too_long && !decision_.finished ? Outcome::Draw("move limit") : decision_;
  }

  void Flip(Point point, FlipPiece piece);
  // Any other move, or kTimeout.
  void Play(Move move);
  // Called alone, it is a pass, which only a search may make.
  void EndTurn();

  bool HidesNothing() const { return face_down_ == 0; }
  FlipPosition Sample(Rng& rng) const;

 private:
  bool MayTakeFlag(Colour colour, Kind kind) const;
  bool HasMove() const;
  bool Claims(FlipPiece flipped) const;
  Outcome JudgeLosses() const;
  void JudgeStalemate();
  void Toggle(Point point, FlipPiece piece);

  const Board* board_;
  FlipRules rules_;
  Turn turn_;
  Outcome decision_;
  HashKey key_ = 0;  // Of the face-up pieces.
  PointSet face_down_ = 0;
  std::array<PointSet, 2> face_up_ = {};
  std::array<Counts, 2> hidden_ = {};
  std::array<Counts, 2> left_ = {};
  std::array<Kind, kFlipPoints + 1> kinds_ = {};
};

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
