#pragma once

#include <vector>

#include "eval/gomoku/patterns.h"
#include "rules/gomoku/position.h"
#include "search/score.h"

namespace qiyuan::inline QIYUAN_ISA::gomoku {

// A position with its patterns, on which moves are played and taken back.
class State {
 public:
  using Move = Position::Move;
  using MoveList = Position::MoveList;

  explicit State(const Position& position, const Ratings& ratings = *BuiltInModel<Ratings>())
      : position_(position),
        patterns_(position.variant(), position.board(), ratings),
        ratings_(&ratings) {
    frames_.reserve(2 * kMaxPly);
  }

  static int Seats() { return Position::Seats(); }
  Seat ToMove() const { return position_.ToMove(); }
  HashKey Key() const { return position_.Key(); }
  HashKey KeyAfter(Move move) const { return position_.KeyAfter(move); }
  void GenerateMoves(MoveList& moves) const { position_.GenerateMoves(moves); }
  Outcome Result() const { return position_.Result(); }

  void Play(Move move) {
    Frame& frame = frames_.emplace_back(position_.progress());
    position_.Play(move);
    if (ChangesBoard(move)) patterns_.Update(board(), move.point(), frame.journal);
  }
  void Undo(Move move) {
    if (ChangesBoard(move)) patterns_.Revert(frames_.back().journal);
    position_.Restore(move, frames_.back().progress);
    frames_.pop_back();
  }

  const Position& position() const { return position_; }
  const Variant& variant() const { return position_.variant(); }
  const Board& board() const { return position_.board(); }
  const Patterns& patterns() const { return patterns_; }
  const Ratings& ratings() const { return *ratings_; }
  // The colour of the next stone, and the other one.
  Colour mover() const { return position_.next_stone(); }
  Colour waiter() const { return Other(mover()); }

  bool IsRoot() const { return frames_.empty(); }
  // Stones alternate and the first five wins, as all reasoning about threats assumes.
  bool IsPlain() const { return variant().rule != Rule::kReplace && !position_.InOpening(); }
  // The point must be empty.
  bool IsForbidden(Point point, Colour colour) const {
    return (patterns_.ThreatsAt(point, colour) & kMayBeFoul) != 0 &&
           FoulAt(board(), point) != Foul::kNone;
  }

 private:
  struct Frame {
    explicit Frame(const Progress& before) : progress(before) {}

    Progress progress;
    Patterns::Journal journal;
  };

  static bool ChangesBoard(Move move) {
    return move.kind() == Move::Kind::kPlace || move.kind() == Move::Kind::kReplace;
  }

  Position position_;
  Patterns patterns_;
  const Ratings* ratings_;
  std::vector<Frame> frames_;
};

static_assert(GameState<State> && HasUndo<State> && ForeseesKeys<State>);

}  // namespace qiyuan::inline QIYUAN_ISA::gomoku
