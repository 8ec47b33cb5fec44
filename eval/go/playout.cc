#include "eval/go/playout.h"

#include "eval/go/tactics.h"

namespace qiyuan::inline QIYUAN_ISA::go {
namespace {

// How often each rule is heeded, in 256ths. A rule that always fires makes all playouts share its
// mistakes.
constexpr unsigned kAtariRate = 230;
constexpr unsigned kNakadeRate = 200;
constexpr unsigned kTwoLibertyRate = 128;
constexpr unsigned kShapeRate = 240;

// One choice of a move. Each rule offers points, and the first rule with an offer decides.
class Chooser {
 public:
  Chooser(const Position& position, Rng& rng)
      : position_(position), board_(position.board()), mover_(position.mover()), rng_(rng) {}

  Point Reply(const ShapeSet& urgent) {
    dice_ = rng_.Next();
    const Point last = position_.last();
    const Point own_last = position_.before_last();
    if (Heeds(kAtariRate)) {
      if (last != kNoPoint) OfferAtariAnswers(last);
      if (offers_.empty() && own_last != kNoPoint) OfferCapturesBeside(own_last);
    }
    if (last == kNoPoint) return Pick();
    if (offers_.empty() && Heeds(kNakadeRate)) OfferNakade(last);
    if (offers_.empty() && Heeds(kTwoLibertyRate)) OfferLibertyFights(last);
    if (offers_.empty() && Heeds(kShapeRate)) OfferShapes(last, urgent);
    return Pick();
  }

  Point Anywhere(PlayoutPolicy::EyedChains eyed_chains) {
    const auto empties = board_.empties();
    const int count = static_cast<int>(empties.size());
    for (int left = count, index = rng_.Below(count); left > 0; --left) {
      if (const Point point = Vet(empties[index], eyed_chains); point != kNoPoint) return point;
      if (++index == count) index = 0;
    }
    return kNoPoint;
  }

 private:
  bool Heeds(unsigned rate) {
    dice_ >>= 8;
    return (dice_ & 0xFF) < rate;
  }

  Point Pick() { return offers_.empty() ? kNoPoint : rng_.Pick(offers_); }

  void Offer(Point point) {
    if (point != position_.turn().ko && offers_.size() < offers_.kCapacity) offers_.Add(point);
  }

  bool IsSafe(Point point) const {
    return position_.IsLegal(point) && !IsSelfAtari(board_, point, mover_);
  }

  void OfferCapture(Point point) {
    if (board_.IsInAtari(point, Opposite(mover_))) Offer(board_.ChainAt(point).OnlyLiberty());
  }

  void OfferCapturesBeside(Point point) {
    for (const int side : kSides) OfferCapture(point + side);
  }

  void OfferAtariAnswers(Point last) {
    OfferCapture(last);
    for (const int side : kSides) {
      const Point stone = last + side;
      if (!board_.IsInAtari(stone, mover_)) continue;
      ForEachCounterCapture(board_, stone, [&](Point capture) { Offer(capture); });
      if (EscapesByExtending(board_, stone)) Offer(board_.ChainAt(stone).OnlyLiberty());
    }
  }

  void OfferNakade(Point last) {
    for (const int side : kSides) {
      if (board_[last + side] != kEmpty) continue;
      const Point vital = NakadePoint(board_, last + side, Opposite(mover_));
      if (vital != kNoPoint) Offer(vital);
    }
  }

  // Takes the liberty by which a chain of two liberties, of either colour, would get more.
  void OfferLibertyFight(Point stone) {
    if (board_.Liberties(stone) != 2) return;
    for (const Point liberty : board_.ChainAt(stone).BothLiberties()) {
      if (GainsLiberties(stone, liberty) && IsSafe(liberty)) Offer(liberty);
    }
  }

  void OfferLibertyFights(Point last) {
    OfferLibertyFight(last);
    for (const int side : kSides) {
      if (board_[last + side] == mover_) OfferLibertyFight(last + side);
    }
  }

  bool GainsLiberties(Point stone, Point liberty) const {
    const Point other = board_.ChainAt(stone).OtherLiberty(liberty);
    int gained = 0;
    for (const int side : kSides) {
      const Point beside = liberty + side;
      if (board_[beside] == kEmpty) {
        gained += beside != other;
      } else if (board_[beside] == board_[stone] && board_.Head(beside) != board_.Head(stone)) {
        gained += board_.Liberties(beside) - 1;
      }
    }
    return gained >= 2;
  }

  void OfferShapes(Point last, const ShapeSet& urgent) {
    for (const int step : kAround) {
      const Point point = last + step;
      const bool is_urgent = urgent[board_.Around(point)];
      if ((board_[point] == kEmpty) & is_urgent && IsSafe(point)) Offer(point);
    }
  }

  // A random point itself, a better one for the same purpose, or kNoPoint.
  Point Vet(Point point, PlayoutPolicy::EyedChains eyed_chains) const {
    if (board_.EmptySides(point) >= 2) return point;
    if (!position_.IsLegal(point) || FillsEye(board_, point, mover_)) return kNoPoint;
    const Point liberty = SelfAtariLiberty(board_, point, mover_);
    if (liberty == kNoPoint) return point;
    if (CountSides(board_.Around(point), mover_) == 0) return point;  // A throw-in.
    if (IsSafe(liberty) && !FillsEye(board_, liberty, mover_)) return liberty;
    if (eyed_chains == PlayoutPolicy::EyedChains::kSpared && FillsEye(board_, liberty, mover_)) {
      return kNoPoint;
    }
    return MakesDeadShape(board_, point, mover_) ? point : kNoPoint;
  }

  const Position& position_;
  const Board& board_;
  const Colour mover_;
  Rng& rng_;
  std::uint64_t dice_ = 0;
  MoveList<Point, 16> offers_;
};

}  // namespace

Move PlayoutPolicy::Choose(const Position& position, int plies, Rng& rng) const {
  if (plies > 3 * position.board().area()) return {};
  Chooser chooser(position, rng);
  Point point = chooser.Reply(*urgent_);
  if (point == kNoPoint) point = chooser.Anywhere(eyed_chains_);
  if (point != kNoPoint) return Move::At(point);
  return position.turn().passes == 0 ? kPass : Move{};
}

int PlayoutAreaLead(const Board& board) {
  int lead = 0;
  for (Point point = 0; point < PointAt(0, board.size()); ++point) lead += SignOf(board[point]);
  for (const Point point : board.empties()) lead += SignOf(PlayoutOwner(board, point));
  return lead;
}

}  // namespace qiyuan::inline QIYUAN_ISA::go
