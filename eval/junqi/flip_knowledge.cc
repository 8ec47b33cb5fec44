#include "eval/junqi/flip_knowledge.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "eval/junqi/flip_choice.h"
#include "eval/junqi/flip_values.h"

namespace qiyuan::inline QIYUAN_ISA::junqi {
namespace {

constexpr int kRootFlips = 8;
constexpr float kGainWorthAFlip = 20;
constexpr int kFlipCampBonus = 15;
constexpr int kPerHiddenNeighbour =
    8;  // A piece in a camp gets the first blow at what turns up around it.
constexpr int kPerLinkToPrey = 2;
constexpr int kPerLinkToMine = 3;
constexpr int kPerLinkToFlag = 12;

constexpr int kFlipOrderPerGain = 64;
constexpr int kCampOrder = 30;
constexpr float kFlipPriorUnit = 40;

// The share of a lead that a colour could turn into a win. Camps let a few pieces hold out for
// ever, so most wins are by the flag, and those need sappers to lift all its mines.
float WinningShare(const FlipView& view, Colour colour) {
  constexpr float kWithoutSappers = 0.2F;
  constexpr float kMinesForEngineer = 2.3F;
  constexpr float kMinesForBomb = 1.1F;
  const FlipView::Counts& left = view.Left(colour);
  const int mines = view.Left(1 - colour)[kMine];
  if (mines == 0) return 1;
  if (left[kEngineer] == 0 && left[kBomb] < mines) return kWithoutSappers;
  const float sappers = kMinesForEngineer * left[kEngineer] + kMinesForBomb * left[kBomb];
  return kWithoutSappers + (1 - kWithoutSappers) * sappers / (sappers + mines);
}

// What the colour may yet win, less what it may lose. Even from a level game either side may get
// ahead, so sappers always count.
Score Outlook(const FlipView& view, Colour colour, float lead) {
  constexpr float kLuck = 2000;
  constexpr float kScale = 0.75F;
  // No flag falls while a piece lies face down.
  constexpr float kHiddenThatHalve = 50;
  const float swing = std::sqrt(lead * lead + kLuck * kLuck);
  const float outlook =
      WinningShare(view, colour) * (swing + lead) - WinningShare(view, 1 - colour) * (swing - lead);
  return static_cast<Score>(kScale * outlook * kHiddenThatHalve /
                            (kHiddenThatHalve + std::popcount(view.FaceDown())));
}

int PlainGain(const FlipView& view, Move move) {
  if (IsFlip(move)) return 0;
  if (!Has(view.Occupied(), move.to)) {
    return kCampOrder * (int{view.board().IsCamp(move.to)} - int{view.board().IsCamp(move.from)});
  }
  const Kind prey = view.KindAt(move.to);
  return prey == kFlag ? kWholeLead : FlipGain(view.KindAt(move.from), prey);
}

}  // namespace

FlipKnowledge::FlipKnowledge() {
  const Board& board = Board::ForSeats(2);
  for (Point point = 1; point <= kFlipPoints; ++point) {
    if (board.IsCamp(point)) camps_ |= Bit(point);
    for (Point other = 1; other <= kFlipPoints; ++other) {
      for (int links = board.Distance(point, other); links <= kFarthest; ++links) {
        within_[point][links] |= Bit(other);
      }
    }
  }
}

// The links by which the closest goal is nearer than the farthest point; 0 without goals.
int FlipKnowledge::Nearness(Point from, PointSet goals) const {
  if (goals == 0) return 0;
  int links = 1;
  while ((within_[from][links] & goals) == 0) ++links;
  return kFarthest - links;
}

int FlipKnowledge::Pursuit(const FlipView& view, Colour colour) const {
  PerKind<PointSet> enemies = {};
  for (const Point point : Members<Point>(view.FaceUp(1 - colour) & ~camps_)) {
    enemies[view.KindAt(point)] |= Bit(point);
  }
  PerKind<PointSet> weaker = {};
  for (int kind = kPlatoon; kind >= kCommander; --kind) {
    weaker[kind] = weaker[kind + 1] | enemies[kind + 1];
  }
  const bool no_engineer = view.Left(colour)[kEngineer] == 0;
  const bool flag_bare = view.Left(1 - colour)[kMine] == 0;

  int pursuit = 0;
  int nearest_to_flag = 0;
  for (const Point point : Members<Point>(view.FaceUp(colour))) {
    const Kind kind = view.KindAt(point);
    if (!Has(kMovable, kind)) continue;
    const bool sapper = kind == kEngineer || (kind == kBomb && no_engineer);
    pursuit += sapper ? kPerLinkToMine * Nearness(point, enemies[kMine])
                      : kPerLinkToPrey * Nearness(point, weaker[kind]);
    if (flag_bare && Has(view.Targets(colour, kind), kFlag)) {
      nearest_to_flag = std::max(nearest_to_flag, Nearness(point, enemies[kFlag]));
    }
  }
  return pursuit + kPerLinkToFlag * nearest_to_flag;
}

int FlipKnowledge::Strength(const FlipView& view, Colour colour) const {
  const FlipView::Counts& left = view.Left(colour);
  int strength = Pursuit(view, colour);
  for (int kind = 0; kind < kKinds; ++kind) strength += left[kind] * kFlipValues[kind];
  // Later a bonus for camps would only keep pieces from finishing the game.
  if (view.FaceDown() == 0) return strength;
  for (const Point camp : Members<Point>(view.FaceUp(colour) & camps_)) {
    strength +=
        kFlipCampBonus + kPerHiddenNeighbour * std::popcount(within_[camp][1] & view.FaceDown());
  }
  return strength;
}

Score FlipKnowledge::Evaluate(const State& state) const {
  const FlipView& view = state.view();
  const Colour colour = view.ColourOf(view.ToMove());
  if (colour == kNoColour) return 0;
  const Force ours = ForceOf(view, colour);
  const Force theirs = ForceOf(view, 1 - colour);
  const Score outlook = Outlook(view, colour, Balance(ours.strength, theirs.strength));
  return std::clamp(outlook + matchup_.Correction(ours, theirs), -kMaxEvaluation, kMaxEvaluation);
}

const TrainingSettings& FlipKnowledge::DefaultTraining() {
  static const TrainingSettings training = Matchup::TrainingNamed("junqi-flip");
  return training;
}

FeatureVector FlipKnowledge::Describe(const State& state, int /*symmetry*/) const {
  const FlipView& view = state.view();
  const Colour colour = view.ColourOf(view.ToMove());
  if (colour == kNoColour) return {};
  const Force ours = ForceOf(view, colour);
  const Force theirs = ForceOf(view, 1 - colour);
  FeatureVector description = Matchup::Describe(ours, theirs);
  description.base = Outlook(view, colour, description.base);
  return description;
}

Coverage FlipKnowledge::GenerateCandidates(const State& state, MoveList& moves) const {
  const FlipView& view = state.view();
  view.ForEachPieceMove([&](Move move) { moves.Add(move); });
  if (view.FaceDown() == 0) return Coverage::kComplete;
  const int ply = view.turn().plies - root_plies_;
  if (ply == 0) {
    AddBestFlips(view, kRootFlips, -kWholeLead, moves);
  } else {
    if (ply == 1) AddBestFlips(view, 1, kGainWorthAFlip, moves);
    const Move quietest = QuietestFlip(view);
    if (!moves.Contains(quietest)) moves.Add(quietest);
  }
  return Coverage::kPruned;
}

void FlipKnowledge::ListDraws(const State& state, Move flip, Draws& draws) const {
  const FlipView& view = state.view();
  if (view.turn().plies != root_plies_ && flip == QuietestFlip(view))
    return draws.Add({.has_piece = false, .piece = {}, .weight = 1});
  for (const Kind kind : Members<Kind>(kAnyKind)) {
    for (const std::uint8_t colour : {0, 1}) {
      if (const int count = view.Hidden(colour)[kind]; count > 0)
        draws.Add({true, {colour, kind}, count});
    }
  }
}

void FlipKnowledge::GenerateForcing(const State& state, int /*plies*/, MoveList& moves) {
  state.view().ForEachPieceMove([&](Move move) {
    if (IsForcing(state, move) && PlainGain(state.view(), move) > 0) moves.Add(move);
  });
}

int FlipKnowledge::Order(const State& state, Move move) {
  return kFlipOrderPerGain * PlainGain(state.view(), move);
}

void FlipKnowledge::WeighMoves(const State& state, std::span<const Move> moves,
                               std::span<float> weights) {
  for (std::size_t index = 0; index < moves.size(); ++index) {
    weights[index] =
        PriorOf(static_cast<float>(PlainGain(state.view(), moves[index])), kFlipPriorUnit);
  }
}

std::uint16_t FlipKnowledge::Observation(const State& state, Move move) {
  if (!IsFlip(move)) return 0;
  const FlipPiece piece = state.HiddenAt(move.to);
  return 1 + piece.colour * kKinds + piece.kind;
}

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
