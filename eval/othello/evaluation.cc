#include "eval/othello/evaluation.h"

#include <algorithm>

#include "eval/othello/scale.h"

namespace qiyuan::inline QIYUAN_ISA::othello {
namespace {

// Weights are learned only for every few stages, the anchors, and blended in between. So each is
// fitted to far more positions, and values do not jump from one stage to the next.
constexpr int kEmptiesPerStage = 4;
constexpr int kStages = 15;
constexpr int kStagesPerAnchor = 3;
constexpr int kAnchors = (kStages - 1) / kStagesPerAnchor + 2;

// These slots follow those of the patterns.
constexpr int kMostMoves = 24;
constexpr int kOwnMovesSlot = 0;
constexpr int kFoeMovesSlot = kOwnMovesSlot + kMostMoves + 1;
constexpr int kEmptiesSlot = kFoeMovesSlot + kMostMoves + 1;
constexpr int kCountSlots = kEmptiesSlot + kSquares + 1;

int StageOf(const Board& board) {
  return std::min(Count(board.Empties()) / kEmptiesPerStage, kStages - 1);
}

void ForEachSlot(const Patterns& patterns, const Board& board, Bitboard own_moves,
                 Bitboard foe_moves, auto visit) {
  const Patterns::Codes codes = patterns.CodesOf(board);
#pragma GCC unroll 46
  for (int pattern = 0; pattern < Patterns::kCount; ++pattern) {
    visit(Patterns::kFirstSlots[pattern] + std::size_t{codes[pattern]});
  }
  visit(Patterns::kSlots + kOwnMovesSlot + std::min(Count(own_moves), kMostMoves));
  visit(Patterns::kSlots + kFoeMovesSlot + std::min(Count(foe_moves), kMostMoves));
  visit(Patterns::kSlots + kEmptiesSlot + Count(board.Empties()));
}

// A slot's weights at the anchors lie side by side.
std::array<Term, 2> TermsOf(const Patterns& patterns, int stage, int slot) {
  const int kind = slot < Patterns::kSlots ? patterns.ClassOf(slot)
                                           : patterns.Classes() + slot - Patterns::kSlots;
  const int below = kind * kAnchors + stage / kStagesPerAnchor;
  const int past = stage % kStagesPerAnchor;
  return {Term(below, kStagesPerAnchor - past), Term(below + 1, past)};
}

}  // namespace

const TrainingSettings& Evaluator::DefaultTraining() {
  static const TrainingSettings training = {
      .name = "othello",
      .shape = {.terms = kAnchors * (Patterns::Get().Classes() + kCountSlots)},
      .value_unit = kStagesPerAnchor,
      .scale = 10 * disc_scale::kDisc,
      .certainty = disc_scale::kCertainty,
      .point = disc_scale::kDisc,
      .self_play = {.nodes = 300,
                    .ending_ply = 47,
                    .ending_nodes = 250'000,
                    .stray_rate = 0.06,
                    .stray_choices = kSquares},
      .fitting = {.td_lambda = 0.7, .step = 20, .spread = 80},
  };
  return training;
}

FeatureVector Evaluator::Describe(const Board& board) {
  const Patterns& patterns = Patterns::Get();
  FeatureVector description;
  ForEachSlot(patterns, board, board.Moves(), board.Passed().Moves(), [&](int slot) {
    for (const Term term : TermsOf(patterns, StageOf(board), slot)) {
      if (term.count() != 0) description.terms.push_back(term);
    }
  });
  return description;
}

Evaluator::Evaluator(const std::shared_ptr<const Weights>& weights)
    : stages_(kStages, std::vector<std::int16_t>(Patterns::kSlots + kCountSlots)) {
  for (int slot = 0; slot < std::ssize(stages_.front()); ++slot) {
#pragma GCC unroll 15
    for (int stage = 0; stage < kStages; ++stage) {
      int sum = 0;
      for (const Term term : TermsOf(patterns_, stage, slot)) {
        sum += weights->table[term.index()] * term.count();
      }
      stages_[stage][slot] = static_cast<std::int16_t>(sum / kStagesPerAnchor);
    }
  }
}

Score Evaluator::Evaluate(const Board& board) const {
  const Bitboard own_moves = board.Moves();
  const Bitboard foe_moves = board.Passed().Moves();
  if (own_moves == 0) {
    return foe_moves != 0 ? -Evaluate(board.Passed())
                          : disc_scale::OfFinalMargin(board.FinalMargin());
  }
  const std::int16_t* weights = stages_[StageOf(board)].data();
  Score sum = 0;
  ForEachSlot(patterns_, board, own_moves, foe_moves,
              [&](std::size_t slot) { sum += weights[slot]; });
  return std::clamp(sum, -disc_scale::kMaxGuess, disc_scale::kMaxGuess);
}

}  // namespace qiyuan::inline QIYUAN_ISA::othello
