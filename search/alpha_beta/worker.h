#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>

#include "search/alpha_beta/corrections.h"
#include "search/alpha_beta/history.h"
#include "search/alpha_beta/move_picker.h"
#include "search/alpha_beta/table.h"
#include "search/defaults.h"
#include "search/equipment.h"
#include "search/governor.h"
#include "search/walk.h"

namespace qiyuan {

// One thread's principal-variation search below the root. This file has the frame; the steps are
// in node.h (a node up to its moves), move_loop.h, learning.h, last_ply.h and quiescence.h.
//
// There are two camps: the root seat with its allies, and everyone else. A score is for the camp
// to move, so it changes sign only when the camp does. With three or more sides that is the
// paranoid search.
template <Knowledge K>
class AlphaBetaWorker {
 public:
  using Move = MoveOf<K>;

  AlphaBetaWorker(TranspositionTable& table, const Equipment<K>& equipment)
      : knowledge_(equipment.knowledge), tuning_(equipment.tuning.alpha_beta), table_(table) {
    for (int count = 1; count < static_cast<int>(logarithms_.size()); ++count) {
      logarithms_[count] = static_cast<int>(std::lround(32 * std::log(count)));
    }
  }

  void SetRoot(const PositionOf<K>& root, const Path<PositionOf<K>>& path, Governor& governor) {
    walk_.Start(MakeState(knowledge_, root), path, kMaxPly);
    governor_ = &governor;
    root_seat_ = root.ToMove();
    // A paranoid score holds only for the seat that it was searched for.
    key_salt_ = HasSeatEvaluation<K> ? Mix(root_seat_ + 1) : 0;
    stopped_ = false;
    selective_depth_ = 0;
    frames_.fill({});
    frame_ = &frames_[kFramesBeforeRoot];
    ply_ = 0;
    frame_->in_danger = InDanger();
    if (!frame_->in_danger) frame_->evaluation = Evaluate();
  }

  // The score of the root's move number `rank` (from 1), as exact as the window needs. Later moves
  // are first only tested against alpha. Means nothing if stopped() afterwards.
  Score SearchRootMove(Move move, int rank, Score alpha, Score beta, int depth) {
    root_depth_ = depth;
    Node root{.alpha = alpha,
              .beta = beta,
              .depth = depth,
              .improving = true,
              .principal = true,
              .moves_seen = rank};
    root.history = HistoryHere();
    return SearchMove<true>(root, Describe(root, move), 0);
  }

  // What follows the root move searched last, if it beat alpha.
  std::span<const Move> Continuation() const {
    const Variation& line = lines_[1];
    return {line.begin(), line.end()};
  }

  void FlushNodes() {
    stopped_ = governor_->Charge(nodes_, root_depth_ <= 1);
    nodes_ = 0;
  }

  K& knowledge() { return knowledge_; }
  const Tuning::AlphaBeta& tuning() const { return tuning_; }
  StateOf<K>& state() { return walk_.state(); }
  bool stopped() const { return stopped_; }
  int selective_depth() const { return selective_depth_; }

 private:
  using Variation = MoveList<Move, kMaxPly + 1>;
  using Picker = MovePicker<K>;

  static constexpr int kFramesBeforeRoot = 3;
  static constexpr int kNodesBetweenChecks = 64;
  static constexpr int kSlots = [] {
    if constexpr (HasHistory<K>) return int{K::kHistorySlots};
    return 1;
  }();

  // What a ply leaves for its neighbours to read.
  struct Frame {
    bool ours = true;  // The root's camp is to move.
    bool in_danger = false;
    bool passed = false;
    Score plain_evaluation = kNoScore;  // Without corrections.
    Score evaluation = kNoScore;
    int cuts = 0;  // At this ply, since the node two plies up began.
    // Of the move being searched.
    int slot = History<kSlots>::kNoSlot;
    Seat mover = 0;
    bool quiet = false;
    int moves_before = 0;
    typename Picker::Killers killers{};
  };

  struct Node {
    Score alpha;
    Score beta;
    int depth;
    bool expect_cut = false;
    Move excluded{};  // While testing whether this move is the only good one.
    HashKey key = 0;
    TableEntry entry{};
    Score estimate = kNoScore;  // The evaluation, or the table's score where that is better.
    bool improving = false;
    bool principal = false;      // Now, or according to the table.
    bool forcing_first = false;  // The table's move is forcing.
    HistoryRows history{};
    int moves_seen = 0;
    Score best = -kInfinity;
    Move best_move{};
  };

  struct Candidate {
    Move move;
    bool forcing = false;
    bool threatens = false;
    int slot = 0;
    int history = 0;
    int shortfall = 0;  // See MovePicker.
  };

  using TriedSlots = MoveList<int, 48>;

  // node.h
  template <bool kPv>
  Score Search(Score alpha, Score beta, int depth, bool expect_cut, Move excluded = {});
  template <bool kPv>
  std::optional<Score> Enter(Node& node);
  template <bool kPv>
  std::optional<Score> Recall(Node& node);
  void Assess(Node& node);
  std::optional<Score> TryShortcuts(const Node& node);
  std::optional<Score> TryNullMove(const Node& node);
  std::optional<Score> TryForcingCut(const Node& node);
  std::optional<Score> TryProbCut(const Node& node);
  void Remember(const Node& node, Bound bound);

  // move_loop.h
  template <bool kPv>
  Score SearchMoves(Node& node);
  typename Picker::Hints HintsFor(const Node& node) const;
  Candidate Describe(const Node& node, Move move);
  bool IsHopeless(const Node& node, const Candidate& candidate, Picker& picker);
  std::optional<Score> TestSingularity(const Node& node, Move move, int& extension);
  int Extension(const Candidate& candidate, const Picker& picker);
  template <bool kPv>
  Score SearchMove(const Node& node, const Candidate& candidate, int extension);
  int BaseReduction(const Node& node) const;
  template <bool kPv>
  int Reduction(const Node& node, const Candidate& candidate) const;
  template <bool kPv>
  bool Improve(Node& node, Move move, Score score);

  // learning.h
  void Learn(const Node& node, const Candidate& cause, const TriedSlots& failures);
  void JudgeLastMove(int bonus);
  void JudgeLastMoveByEvaluation();
  Score Corrected(Score evaluation);
  void LearnCorrection(const Node& node);

  // last_ply.h
  Score SearchLastPly(Score alpha, Score beta);

  // quiescence.h
  template <bool kPv>
  Score Quiesce(Score alpha, Score beta, int plies);
  template <bool kPv>
  Score SearchForcingMoves(Node& node, Picker& picker, int plies);
  bool IsIdle(const Node& node, const Candidate& candidate);

  void Play(const Candidate& candidate) {
    frame_->slot = candidate.slot;
    frame_->mover = state().ToMove();
    frame_->quiet = !candidate.forcing;
    frame_->passed = false;
    if constexpr (ForeseesKeys<StateOf<K>>) {
      table_.Prefetch(state().KeyAfter(candidate.move) ^ key_salt_);
    }
    walk_.Play(candidate.move);
    table_.Prefetch(state().Key() ^ key_salt_);
    Descend();
  }
  void Undo(Move move) {
    Ascend();
    walk_.Undo(move);
  }
  void Descend() {
    ++ply_;
    ++frame_;
    frame_->ours = Allied(state(), root_seat_, state().ToMove());
    if (++nodes_ >= kNodesBetweenChecks) FlushNodes();
  }
  void Ascend() {
    --ply_;
    --frame_;
  }

  // These two are called just after a move. Window and score are those of the node that made it.
  template <bool kPv>
  Score SearchChild(Score alpha, Score beta, int depth, bool expect_cut) {
    if (SameCampAgain()) return Search<kPv>(alpha, beta, depth, !kPv && !expect_cut);
    return -Search<kPv>(-beta, -alpha, depth, expect_cut);
  }
  template <bool kPv>
  Score QuiesceChild(Score alpha, Score beta, int plies) {
    if (SameCampAgain()) return Quiesce<kPv>(alpha, beta, plies);
    return -Quiesce<kPv>(-beta, -alpha, plies);
  }
  bool SameCampAgain() const { return frame_[0].ours == frame_[-1].ours; }

  Score ForCamp(Score root_score) const { return frame_->ours ? root_score : -root_score; }
  Score Evaluate() {
    if constexpr (HasSeatEvaluation<K>) return ForCamp(knowledge_.EvaluateFor(state(), root_seat_));
    return knowledge_.Evaluate(state());
  }
  Score FinalScore(Outcome outcome) {
    return ForCamp(FinalScoreFor(knowledge_, state(), outcome, root_seat_, ply_));
  }
  bool InDanger() {
    if constexpr (HasDanger<K>) return knowledge_.InDanger(state());
    return false;
  }
  bool LosesExchange([[maybe_unused]] Move move, [[maybe_unused]] Score threshold) {
    if constexpr (HasExchanges<K>) return !knowledge_.ExchangeGains(state(), move, threshold);
    return false;
  }
  HistoryRows HistoryHere() {
    return history_.RowsFor(state().ToMove(), frame_[-1].slot, frame_[-2].slot);
  }

  K knowledge_;
  const Tuning::AlphaBeta tuning_;
  TranspositionTable& table_;
  Governor* governor_ = nullptr;
  Walk<K> walk_;
  History<kSlots> history_;
  Corrections corrections_;
  Frame* frame_ = nullptr;
  int ply_ = 0;
  int root_depth_ = 0;
  int selective_depth_ = 0;
  Seat root_seat_ = 0;
  HashKey key_salt_ = 0;
  std::uint64_t nodes_ = 0;  // Not yet charged to the governor.
  bool stopped_ = false;
  std::array<int, 256> logarithms_{};  // Times 32.
  std::array<Frame, kFramesBeforeRoot + kMaxPly + 3> frames_;
  std::array<Variation, kMaxPly + 2> lines_;
};

}  // namespace qiyuan
