#include "eval/gomoku/opening_play.h"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <vector>

#include "eval/gomoku/candidates.h"
#include "eval/gomoku/state.h"

namespace qiyuan::inline QIYUAN_ISA::gomoku {
namespace {

using Kind = Move::Kind;
using Choice = ScoredMove<Move>;

constexpr int kStonesTriedForBalance = 32;
// Fifth moves are searched in the order of their policy, this many more than are wanted.
constexpr int kSpareFifthMoves = 8;

bool Follows(const Step& step, Task task) {
  for (const Step* later = step.Next(); later->task != Task::kPlay; later = later->Next()) {
    if (later->task == task) return true;
  }
  return false;
}

// The stones in normal play, with the move's point taken by the colour that is next.
Position WithStone(const Position& position, Move move) {
  Position next = position.InPlay(position.next_stone());
  next.Play(Move::Place(move.point()));
  return next;
}

// The `count` most appealing of the moves, no two of them symmetric.
std::vector<Move> BestByPolicy(const State& state, std::span<const Move> moves, int count) {
  std::vector<Move> sorted(moves.begin(), moves.end());
  std::stable_sort(sorted.begin(), sorted.end(), [&](Move one, Move other) {
    return PolicyOfPoint(state, one.point()) > PolicyOfPoint(state, other.point());
  });
  std::vector<Move> chosen;
  for (const Move move : sorted) {
    const auto is_twin = [&](Move other) {
      return AreTwins(state.board(), move.point(), other.point());
    };
    if (std::none_of(chosen.begin(), chosen.end(), is_twin)) chosen.push_back(move);
    if (std::ssize(chosen) == count) break;
  }
  return chosen;
}

// Scores are Black's throughout. A `share` is a part of the time for the whole decision.
class Opener {
 public:
  Opener(const Position& position, const Ratings& ratings, std::span<const Move> moves,
         const SubSearch<Position>& sub_search, Rng& rng)
      : position_(position),
        ratings_(ratings),
        step_(position.step()),
        moves_(moves),
        sub_search_(sub_search),
        rng_(rng) {}

  Choice Decide() {
    switch (step_.task) {
      case Task::kChoose:
        return ChooseColour();
      case Task::kDeclare:
        return Declare();
      case Task::kOffer:
        return BestStone(BestByPolicy(State(position_, ratings_), moves_, kSpareFifthMoves));
      case Task::kPick:
        return BestStone({moves_.begin(), moves_.end()});
      default:
        return Place();
    }
  }

 private:
  Choice Place() {
    if (moves_.size() == 1) return {moves_.front(), 0};
    if (!Follows(step_, Task::kChoose)) return StrongestStone();
    return step_.Next()->task == Task::kPlace ? Choice{VariedStone(), 0} : BalancingStone();
  }

  Choice StrongestStone() {
    const Choice best = sub_search_(position_.InPlay(position_.next_stone()), 1);
    if (IsAllowed(best.move)) return {best.move, ForActor(FromMover(position_, best.score))};
    return BestStone(BestByPolicy(State(position_, ratings_), moves_, kSpareFifthMoves));
  }

  // A later stone will restore the balance, so this one serves for variety.
  Move VariedStone() {
    const Point centre = position_.board().Centre();
    std::vector<Move> central(moves_.begin(), moves_.end());
    std::erase_if(central, [&](Move move) {
      return Separation(move.point(), centre) > std::max(position_.board().size() / 4, 2);
    });
    return central.empty() ? rng_.Pick(moves_) : rng_.Pick(central);
  }

  // The opponent will take the better side, so neither may be better.
  Choice BalancingStone() {
    std::vector<Move> stones =
        BestByPolicy(State(position_, ratings_), moves_, kStonesTriedForBalance / 4);
    std::vector<Move> others(moves_.begin(), moves_.end());
    rng_.Shuffle(others);
    for (const Move move : others) {
      if (std::ssize(stones) == kStonesTriedForBalance) break;
      if (std::count(stones.begin(), stones.end(), move) == 0) stones.push_back(move);
    }
    return Sift(stones, [](Score score) { return -std::abs(score); });
  }

  Choice BestStone(const std::vector<Move>& stones) {
    return Sift(stones, [&](Score score) { return ForActor(score); });
  }

  // Searches ever fewer of the stones ever longer, and returns the one of the highest merit.
  Choice Sift(const std::vector<Move>& stones, const std::function<Score(Score)>& merit) {
    constexpr int kSurvivorsOneIn = 3;
    std::vector<Choice> choices;
    choices.reserve(stones.size());
    for (const Move stone : stones) choices.push_back({stone, 0});
    int rounds = 1;
    for (auto left = stones.size(); left > kSurvivorsOneIn; left /= kSurvivorsOneIn) ++rounds;
    for (int round = 0; round < rounds; ++round) {
      const double share = 1.0 / rounds / static_cast<double>(choices.size());
      for (Choice& choice : choices) {
        choice.score = merit(Value(WithStone(position_, choice.move), share));
      }
      std::stable_sort(choices.begin(), choices.end(),
                       [](Choice one, Choice other) { return one.score > other.score; });
      choices.resize((choices.size() + kSurvivorsOneIn - 1) / kSurvivorsOneIn);
    }
    return choices.front();
  }

  // The opponent chooses a colour next, knowing that White will pick the worst offer.
  Choice Declare() {
    const std::vector<Score> fifths = FifthMoveValues(step_.offers);
    const auto imbalance = [&](Move move) { return std::abs(WorstOffer(fifths, move.count())); };
    const Move best = *std::min_element(moves_.begin(), moves_.end(), [&](Move one, Move other) {
      return imbalance(one) < imbalance(other);
    });
    return {best, -imbalance(best)};
  }

  Choice ChooseColour() {
    if (step_.detour.kind() == Kind::kDeclare && IsAllowed(step_.detour)) {
      const int count = step_.detour.count();
      const Score value = WorstOffer(FifthMoveValues(count), count);
      if (value > 0) return {step_.detour, value};
    }
    // Whoever places the next stone must balance it, and the other seat then has the choice.
    if (Follows(step_, Task::kChoose)) return {Taking(Other(step_.Next()->actor)), 0};

    const int offers = OffersToCome();
    const Score value = offers > 0 ? WorstOffer(FifthMoveValues(offers), offers)
                                   : Value(position_.InPlay(position_.next_stone()), 1);
    return {Taking(value > 0 ? kBlack : kWhite), std::abs(value)};
  }

  int OffersToCome() const {
    int offers = position_.progress().offers_wanted;
    for (const Step* later = step_.Next(); later->task != Task::kPlay; later = later->Next()) {
      if (later->task == Task::kOffer) offers = std::max(offers, later->offers);
    }
    return offers;
  }

  // From the best down, at least `wanted` if the board has them. If the fourth stone is still to
  // come, it is taken to be White's best.
  std::vector<Score> FifthMoveValues(int wanted) {
    Position fourth = position_.InPlay(position_.next_stone());
    double share = 1;
    if (fourth.next_stone() == kWhite) {
      share = 0.75;
      fourth.Play(sub_search_(fourth, 1 - share).move);
    }
    if (fourth.IsOver()) return {Value(fourth, 0)};
    Position::MoveList legal;
    fourth.GenerateMoves(legal);
    legal.RemoveIf([](Move move) { return move.kind() != Kind::kPlace; });
    const auto fifths = BestByPolicy(State(fourth, ratings_), {legal.begin(), legal.end()},
                                     wanted + kSpareFifthMoves);
    std::vector<Score> values;
    values.reserve(fifths.size());
    for (const Move fifth : fifths) {
      values.push_back(Value(WithStone(fourth, fifth), share / static_cast<double>(fifths.size())));
    }
    std::sort(values.begin(), values.end(), std::greater());
    return values;
  }

  static Score WorstOffer(const std::vector<Score>& fifths, int offers) {
    return fifths[std::min<std::size_t>(offers, fifths.size()) - 1];
  }

  // The position is in normal play.
  Score Value(const Position& position, double share) const {
    if (!position.IsOver()) return FromMover(position, sub_search_(position, share).score);
    return position.Result().WonBy(position.SeatOf(kBlack)) ? kMaxEvaluation : -kMaxEvaluation;
  }

  // A win that rests on guesses about the rest of the opening is no proof.
  static Score FromMover(const Position& position, Score score) {
    return std::clamp(position.next_stone() == kBlack ? score : -score, -kMaxEvaluation,
                      kMaxEvaluation);
  }
  Score ForActor(Score score) const { return step_.actor == kBlack ? score : -score; }

  Move Taking(Colour colour) const {
    const Move move(colour == step_.actor ? Kind::kKeep : Kind::kSwap);
    return IsAllowed(move) ? move : moves_.front();
  }
  bool IsAllowed(Move move) const { return std::count(moves_.begin(), moves_.end(), move) > 0; }

  const Position& position_;
  const Ratings& ratings_;
  const Step& step_;
  const std::span<const Move> moves_;
  const SubSearch<Position>& sub_search_;
  Rng& rng_;
};

}  // namespace

ScoredMove<Move> DecideInOpening(const Position& position, const Ratings& ratings,
                                 std::span<const Move> moves, const SubSearch<Position>& sub_search,
                                 Rng& rng) {
  return Opener(position, ratings, moves, sub_search, rng).Decide();
}

}  // namespace qiyuan::inline QIYUAN_ISA::gomoku
