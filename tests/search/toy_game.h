#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "search/alpha_beta/knowledge.h"
#include "search/knowledge.h"

namespace qiyuan::testing {

// A random game tree, grown from a seed. Any seat may move next, so turns do not alternate.
struct ToyPosition {
  using Move = std::uint8_t;
  using MoveList = qiyuan::MoveList<Move, 4>;

  int Seats() const { return seats; }
  Seat ToMove() const { return static_cast<Seat>((key >> 8) % seats); }
  HashKey Key() const { return key; }
  void GenerateMoves(MoveList& moves) const {
    if (Result().finished) return;
    for (int move = 1; move <= static_cast<int>(key >> 16 & 3) + 1; ++move) moves.Add(move);
  }
  void Play(Move move) {
    key = Mix(key + move);
    --plies_left;
  }
  Outcome Result() const {
    if (plies_left > 0) return Outcome::Ongoing();
    const auto winner = static_cast<Seat>((key >> 24) % (seats + draws));
    return winner < seats ? Outcome::Win(winner, "luck") : Outcome::Draw("luck");
  }

  HashKey key = 0;
  int plies_left = 0;
  int seats = 2;
  bool draws = true;
};

// With all pruning off, alpha-beta has to equal minimax.
struct ToyKnowledge {
  using Position = ToyPosition;
  using State = ToyPosition;

  static constexpr Tuning kTuning = {.alpha_beta = {.rfp_depth = 0,
                                                    .razor_depth = 0,
                                                    .iir_depth = 0,
                                                    .futility_depth = 0,
                                                    .lmp_depth = 0,
                                                    .see_margin = 0,
                                                    .lmr_factor = 0,
                                                    .singular_depth = 0}};

  static Score EvaluateFor(const State& state, Seat seat) {
    return static_cast<Score>(Mix(state.key + seat) % 401) - 200;
  }
  static Score Evaluate(const State& state) { return EvaluateFor(state, state.ToMove()); }
  static constexpr int kHistorySlots = 5;
  static int HistorySlot(const State& /*state*/, State::Move move) { return move; }
};

struct HurriedKnowledge : ToyKnowledge {
  static constexpr Tuning kTuning = [] {
    Tuning tuning = ToyKnowledge::kTuning;
    tuning.alpha_beta.eval_order_depth = 2;
    tuning.alpha_beta.bare_frontier = true;
    tuning.alpha_beta.parent_history_weight = 16;
    return tuning;
  }();
};

// Lists only the first move, and says so.
struct BlinkeredKnowledge : ToyKnowledge {
  static Coverage GenerateCandidates(const State& /*state*/, State::MoveList& moves) {
    moves.Add(1);
    return Coverage::kPruned;
  }
};

struct ToyDraw {
  int number;
  int weight;
};

struct ChancyPosition : ToyPosition {
  explicit ChancyPosition(const ToyPosition& position) : ToyPosition(position) {}

  void Play(Move move, ToyDraw draw = {}) { ToyPosition::Play(move + 8 * draw.number); }
};

// Every second move has up to three results.
struct ChancyKnowledge : ToyKnowledge {
  using State = ChancyPosition;
  using Draws = MoveList<ToyDraw, 3>;

  static constexpr int kChanceReduction = 1;
  static bool IsChanceMove(const ToyPosition& /*state*/, State::Move move) { return move % 2 == 0; }
  static void ListDraws(const ToyPosition& state, State::Move move, Draws& draws) {
    for (int number = 1; number <= static_cast<int>(Mix(state.key ^ move) % 3) + 1; ++number)
      draws.Add({number, 2 * number - 1});
  }
};

inline std::vector<ToyPosition::Move> MovesOf(const ToyPosition& position) {
  ToyPosition::MoveList moves;
  position.GenerateMoves(moves);
  return {moves.begin(), moves.end()};
}

inline ToyPosition After(ToyPosition position, ToyPosition::Move move) {
  position.Play(move);
  return position;
}

template <HasChanceMoves K>
Score MeanOverDraws(const ToyPosition& position, ToyPosition::Move move, const auto& score_of) {
  typename K::Draws draws;
  K::ListDraws(position, move, draws);
  int sum = 0;
  int weights = 0;
  for (const ToyDraw draw : draws) {
    ChancyPosition next(position);
    next.Play(move, draw);
    if (draws.size() == 1) return score_of(next, 0);
    sum += draw.weight *
           std::clamp(score_of(next, K::kChanceReduction), -ChanceBound<K>(), ChanceBound<K>());
    weights += draw.weight;
  }
  return sum / weights;
}

// For `seat`, against all the others.
template <typename K = ToyKnowledge>
Score Minimax(const ToyPosition& position, Seat seat, int depth, int ply = 0) {
  if (const Outcome outcome = position.Result(); outcome.finished) {
    return outcome.IsDraw() ? 0 : outcome.WonBy(seat) ? WinIn(ply) : LossIn(ply);
  }
  if (depth <= 0) return ToyKnowledge::EvaluateFor(position, seat);
  std::vector<Score> scores;
  for (const auto move : MovesOf(position)) {
    if constexpr (HasChanceMoves<K>) {
      if (K::IsChanceMove(position, move)) {
        scores.push_back(MeanOverDraws<K>(position, move, [&](const ToyPosition& next, int less) {
          return Minimax<K>(next, seat, depth - 1 - less, ply + 1);
        }));
        continue;
      }
    }
    scores.push_back(Minimax<K>(After(position, move), seat, depth - 1, ply + 1));
  }
  return position.ToMove() == seat ? *std::max_element(scores.begin(), scores.end())
                                   : *std::min_element(scores.begin(), scores.end());
}

}  // namespace qiyuan::testing
