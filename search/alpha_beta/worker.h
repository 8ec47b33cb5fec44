#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>

#include "search/alpha_beta/correction_history.h"
#include "search/alpha_beta/history.h"
#include "search/alpha_beta/knowledge.h"
#include "search/alpha_beta/move_picker.h"
#include "search/alpha_beta/table.h"
#include "search/config.h"
#include "search/defaults.h"
#include "search/limiter.h"
#include "search/position_stack.h"

namespace qiyuan {

// One thread's principal-variation search below the root. This file has the frame; the steps are
// in the files named beside their declarations.
//
// There are two camps: the root seat with its allies, and everyone else. A score is for the camp
// to move, so it changes sign only when the camp does. With three or more sides that is the
// paranoid search.
template <Knowledge K>
class AlphaBetaWorker {
 public:
  using Move = MoveOf<K>;

  AlphaBetaWorker(TranspositionTable& table, const SearchConfig<K>& config)
      : knowledge_(config.knowledge), tuning_(config.tuning.alpha_beta), table_(table) {
    for (int count = 1; count < static_cast<int>(logarithms_.size()); ++count) {
      logarithms_[count] = static_cast<int>(std::lround(32 * std::log(count)));
    }
  }

  void SetRoot(const PositionOf<K>& root, const Path<PositionOf<K>>& path, SearchLimiter& limiter) {
    stack_.Start(MakeState(knowledge_, root), path, kMaxPly);
    limiter_ = &limiter;
    root_seat_ = root.ToMove();
    // A paranoid score holds only for the seat that it was searched for.
    key_salt_ = HasSeatEvaluation<K> ? Mix(root_seat_ + 1) : 0;
    stopped_ = false;
    selective_depth_ = 0;
    frames_.fill({});
    frame_ = &frames_[kFramesBeforeRoot];
    ply_ = 0;
    frame_->in_check = InCheck();
    if (!frame_->in_check) frame_->evaluation = Evaluate();
  }

  // The score of the root's move number `rank` (from 1), as exact as the window needs. Later moves
  // are first only tested against alpha. Means nothing if stopped() afterwards.
  Score SearchRootMove(Move move, int rank, Score alpha, Score beta, int depth) {
    root_depth_ = depth;
    Node root{.alpha = alpha,
              .beta = beta,
              .depth = depth,
              .improving = true,
              .tt_pv = true,
              .move_count = rank};
    root.history = HistoryHere();
    return SearchMove<true>(root, Describe(root, move), 0);
  }

  // What follows the root move searched last, if it beat alpha.
  std::span<const Move> Continuation() const {
    const Variation& line = lines_[1];
    return {line.begin(), line.end()};
  }

  void FlushNodes() {
    stopped_ = limiter_->AddNodes(nodes_, root_depth_ <= 1);
    nodes_ = 0;
  }

  K& knowledge() { return knowledge_; }
  const Tuning::AlphaBeta& tuning() const { return tuning_; }
  StateOf<K>& state() { return stack_.state(); }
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
    bool in_check = false;
    bool null_move = false;
    Score raw_evaluation = kNoScore;  // Without corrections.
    Score evaluation = kNoScore;
    int cutoffs = 0;  // At this ply, since the node two plies up began.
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
    bool cut_node = false;
    Move excluded{};  // In a singular search.
    HashKey key = 0;
    TtEntry entry{};
    Score estimate = kNoScore;  // The evaluation, or the table's score where that is better.
    bool improving = false;
    bool tt_pv = false;  // A PV node now, or according to the table.
    bool tt_move_forcing = false;
    HistoryRows history{};
    int move_count = 0;
    Score best = -kInfinity;
    Move best_move{};
  };

  struct MoveInfo {
    Move move;
    bool forcing = false;
    bool gives_check = false;
    int slot = 0;
    int history = 0;
    int shortfall = 0;  // See MovePicker.
  };

  using TriedSlots = MoveList<int, 48>;

  // node.h
  template <bool kPv>
  Score Search(Score alpha, Score beta, int depth, bool cut_node, Move excluded = {});
  template <bool kPv>
  std::optional<Score> CheckTerminal(Node& node);
  template <bool kPv>
  std::optional<Score> ProbeTable(Node& node);
  void StaticEvaluation(Node& node);
  void StoreInTable(const Node& node, Bound bound);

  // node_pruning.h
  std::optional<Score> PruneNode(const Node& node);
  std::optional<Score> Razoring(const Node& node);
  std::optional<Score> ReverseFutilityPruning(const Node& node) const;
  std::optional<Score> NullMovePruning(const Node& node);
  std::optional<Score> ProbCut(const Node& node);
  std::optional<Score> MultiProbCut(const Node& node);
  template <bool kPv>
  int InternalIterativeReduction(const Node& node) const;

  // move_pruning.h
  bool PruneMove(const Node& node, const MoveInfo& info, Picker& picker);
  bool LateMovePruning(const Node& node) const;
  bool FutilityPruning(const Node& node, int lmr_depth) const;
  bool HistoryPruning(const Node& node, const MoveInfo& info) const;
  bool SeePruning(Move move, int quarters);

  // move_loop.h
  template <bool kPv>
  Score SearchMoves(Node& node);
  typename Picker::Hints HintsFor(const Node& node) const;
  MoveInfo Describe(const Node& node, Move move);
  std::optional<Score> SingularExtension(const Node& node, Move move, int& extension);
  int Extension(const MoveInfo& info, const Picker& picker);
  template <bool kPv>
  Score SearchMove(const Node& node, const MoveInfo& info, int extension);
  int BaseLmrReduction(const Node& node) const;
  template <bool kPv>
  int LmrReduction(const Node& node, const MoveInfo& info) const;
  template <bool kPv>
  bool UpdateBest(Node& node, Move move, Score score);

  // history_updates.h
  void UpdateHistories(const Node& node, const MoveInfo& cause, const TriedSlots& failures);
  void UpdateParentHistory(int bonus);
  void UpdateParentHistoryByEvaluation();
  Score Corrected(Score evaluation);
  void UpdateCorrectionHistory(const Node& node);

  // frontier.h
  Score SearchFrontier(Score alpha, Score beta);

  // quiescence.h
  template <bool kPv>
  Score Qsearch(Score alpha, Score beta, int plies);
  template <bool kPv>
  Score SearchForcingMoves(Node& node, Picker& picker, int plies);
  bool PruneInQsearch(const Node& node, const MoveInfo& info);

  void Play(const MoveInfo& info) {
    frame_->slot = info.slot;
    frame_->mover = state().ToMove();
    frame_->quiet = !info.forcing;
    frame_->null_move = false;
    if constexpr (ForeseesKeys<StateOf<K>>) {
      table_.Prefetch(state().KeyAfter(info.move) ^ key_salt_);
    }
    stack_.Play(info.move);
    table_.Prefetch(state().Key() ^ key_salt_);
    Descend();
  }
  void Undo(Move move) {
    Ascend();
    stack_.Undo(move);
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
  Score SearchChild(Score alpha, Score beta, int depth, bool cut_node) {
    if (SameCampAgain()) return Search<kPv>(alpha, beta, depth, !kPv && !cut_node);
    return -Search<kPv>(-beta, -alpha, depth, cut_node);
  }
  template <bool kPv>
  Score QsearchChild(Score alpha, Score beta, int plies) {
    if (SameCampAgain()) return Qsearch<kPv>(alpha, beta, plies);
    return -Qsearch<kPv>(-beta, -alpha, plies);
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
  bool InCheck() {
    if constexpr (HasChecks<K>) return knowledge_.InCheck(state());
    return false;
  }
  bool FailsSee([[maybe_unused]] Move move, [[maybe_unused]] Score threshold) {
    if constexpr (HasSee<K>) return !knowledge_.SeeAtLeast(state(), move, threshold);
    return false;
  }
  HistoryRows HistoryHere() {
    return history_.RowsFor(state().ToMove(), frame_[-1].slot, frame_[-2].slot);
  }

  K knowledge_;
  const Tuning::AlphaBeta tuning_;
  TranspositionTable& table_;
  SearchLimiter* limiter_ = nullptr;
  PositionStack<K> stack_;
  History<kSlots> history_;
  CorrectionHistory correction_history_;
  Frame* frame_ = nullptr;
  int ply_ = 0;
  int root_depth_ = 0;
  int selective_depth_ = 0;
  Seat root_seat_ = 0;
  HashKey key_salt_ = 0;
  std::uint64_t nodes_ = 0;  // Not yet added to the limiter.
  bool stopped_ = false;
  std::array<int, 256> logarithms_{};  // Times 32.
  std::array<Frame, kFramesBeforeRoot + kMaxPly + 3> frames_;
  std::array<Variation, kMaxPly + 2> lines_;
};

}  // namespace qiyuan
