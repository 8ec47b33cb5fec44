#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "rules/concepts.h"
#include "rules/gomoku/board.h"
#include "rules/gomoku/forbidden.h"
#include "rules/gomoku/move.h"
#include "rules/gomoku/opening.h"
#include "rules/gomoku/variant.h"

namespace qiyuan::inline QIYUAN_ISA::gomoku {

enum class Ending : std::uint8_t { kNone, kFive, kLastStone, kFullBoard, kTwoPasses };

// All that changes in a game, apart from the board.
struct Progress {
  const Step* step = nullptr;
  Colour next_stone = kBlack;
  std::uint8_t black_seat = 0;
  std::uint8_t passes = 0;  // In a row.
  bool must_replace = false;
  Ending ending = Ending::kNone;
  Colour winner = kBlack;          // If the ending has one.
  std::uint8_t offers_wanted = 0;  // From the declaration to the pick.
  std::uint8_t offers_made = 0;
  std::array<std::int16_t, kMaxOffers> offers{};
  std::array<std::int16_t, 2> stones{};
  std::int16_t empty_points = 0;
};

class Position {
 public:
  using Move = gomoku::Move;
  using MoveList = qiyuan::MoveList<Move, kMaxSize * kMaxSize + 1>;

  explicit Position(const Variant& variant);
  // Counts the stones and finds any ending itself; the rest of `progress` must fit the board.
  Position(const Variant& variant, const Board& board, const Progress& progress);

  static int Seats() { return 2; }
  Seat ToMove() const { return SeatOf(Actor()); }
  HashKey Key() const;
  HashKey KeyAfter(Move move) const;
  void GenerateMoves(MoveList& moves) const;
  bool IsLegal(Move move) const;
  void Play(Move move);
  Outcome Result() const { return IsOver() ? FinalResult() : Outcome::Ongoing(); }

  // Takes back the latest move, given the progress before it.
  void Restore(Move move, const Progress& before);
  // The same stones in normal play, with this colour to move.
  Position InPlay(Colour to_move) const;

  const Variant& variant() const { return variant_; }
  const Board& board() const { return board_; }
  const Progress& progress() const { return progress_; }
  const Step& step() const { return *progress_.step; }
  Colour next_stone() const { return progress_.next_stone; }
  std::span<const std::int16_t> offers() const {
    return std::span(progress_.offers).first(progress_.offers_made);
  }

  bool IsOver() const { return progress_.ending != Ending::kNone; }
  bool InOpening() const { return step().task != Task::kPlay; }
  bool MayEndByPassing() const { return progress_.passes > 0 && variant_.passing; }
  // The colour that the seat to move holds. In an opening it may place the other colour's stones.
  Colour Actor() const { return InOpening() ? step().actor : next_stone(); }
  Seat SeatOf(Colour colour) const { return progress_.black_seat ^ colour; }
  int StonesLeft(Colour colour) const { return variant_.Supply(colour) - progress_.stones[colour]; }
  bool HasFive(Colour colour) const;
  // Whether the empty point is new among the offers, even by symmetry.
  bool IsFreshOffer(Point point) const;

 private:
  bool MayTakeStone(Point point) const;
  void GeneratePlacements(MoveList& moves) const;
  void GenerateOpeningMoves(MoveList& moves) const;
  void PlaceStone(Point point);
  void ReplaceStone(Point point);
  void PlayInOpening(Move move);
  void EnterStep(const Step* step);
  bool OffersAreComplete() const;
  void EndTurn();
  void FindEnding();
  void End(Ending ending, Colour winner = kBlack);
  Outcome FinalResult() const;

  Board board_;
  Variant variant_;
  Progress progress_;
};

static_assert(GameState<Position>);

inline HashKey Position::Key() const {
  const Progress& now = progress_;
  const std::uint64_t turn = now.next_stone | now.black_seat << 1 | now.must_replace << 2 |
                             now.passes << 3 | static_cast<int>(step().task) << 5 |
                             now.offers_wanted << 8;
  HashKey key = board_.key() ^ turn * kGoldenRatio64;
  for (const Point offer : offers()) key ^= Mix(offer + 1);
  return key;
}

inline HashKey Position::KeyAfter(Move move) const {
  if (move.kind() != Move::Kind::kPlace || InOpening() || variant_.rule == Rule::kReplace) {
    Position next = *this;
    next.Play(move);
    return next.Key();
  }
  const std::uint64_t turn = Other(next_stone()) | progress_.black_seat << 1;
  return board_.key() ^ Board::KeyOf(move.point(), next_stone()) ^ turn * kGoldenRatio64;
}

inline void Position::Restore(Move move, const Progress& before) {
  progress_ = before;
  if (move.kind() == Move::Kind::kPlace) {
    board_.Toggle(move.point(), before.next_stone);
  } else if (move.kind() == Move::Kind::kReplace) {
    board_.Toggle(move.point(), kBlack);
    board_.Toggle(move.point(), kWhite);
  }
}

}  // namespace qiyuan::inline QIYUAN_ISA::gomoku
