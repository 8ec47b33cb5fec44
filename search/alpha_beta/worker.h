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
    // Rounded, so that no library's last digit can change a search.
    for (int count = 1; count < static_cast<int>(logarithms_.size()); ++count) {
      logarithms_[count] = static_cast<float>(std::lround(1024 * std::log(count))) / 1024;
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
    frames_.fill({.rows = history_.RowsFor(state(), [](int) { return History<K>::kNoSlot; })});
    frame_ = &frames_[kFramesBeforeRoot];
    ply_ = 0;
    frame_->tt_pv = true;
    frame_->in_check = InCheck();
    if (!frame_->in_check) frame_->evaluation = Evaluate();
  }

  // The score of the root's move number `rank` (from 1), as exact as the window needs. Later moves
  // are first only tested against alpha. Means nothing if stopped() afterwards.
  Score SearchRootMove(Move move, int rank, Score alpha, Score beta, int depth) {
    root_depth_ = depth;
    frame_->rows = RowsHere();
    const Node root{.alpha = alpha,
                    .beta = beta,
                    .depth = depth,
                    .improving = true,
                    .tt_pv = true,
                    .move_count = rank};
    return SearchMove<true>(root, Describe(move), 0);
  }

  // The root's candidates, in the order that any other node would try them.
  void OrderRootMoves(int depth, MoveListOf<K>& moves) {
    frame_->rows = RowsHere();
    const typename Picker::Hints hints = HintsFor(depth);
    Picker picker(knowledge_, state(), history_, 0, hints, false);
    for (Move move = picker.Next(); move != Move{}; move = picker.Next()) moves.Add(move);
  }
  // The move has come out best at the root.
  void RewardRootMove(Move move, int depth) { UpdateHistory(Describe(move), HistoryBonus(depth)); }

  // What follows the root move searched last, if it beat alpha.
  std::span<const Move> Continuation() const {
    const Variation& line = lines_[1];
    return {line.begin(), line.end()};
  }

  void FlushNodes() {
    stopped_ = limiter_->AddNodes(nodes_, root_depth_ <= 1);
    flushed_nodes_ += nodes_;
    nodes_ = 0;
  }

  K& knowledge() { return knowledge_; }
  const Tuning::AlphaBeta& tuning() const { return tuning_; }
  StateOf<K>& state() { return stack_.state(); }
  std::uint64_t nodes() const { return flushed_nodes_ + nodes_; }
  bool stopped() const { return stopped_; }
  int selective_depth() const { return selective_depth_; }

 private:
  using Variation = MoveList<Move, kMaxPly + 1>;
  using Picker = MovePicker<K>;

  using Rows = typename History<K>::Rows;

  static constexpr int kFramesBeforeRoot = 6;
  static constexpr int kNodesBetweenChecks = 64;

  struct MoveInfo {
    Move move{};
    bool forcing = false;
    bool gives_check = false;
    HistoryIndex index = {.slot = History<K>::kNoSlot};
    int history = 0;
    int shortfall = 0;  // See MovePicker.
  };

  // What a ply leaves for its neighbours to read.
  struct Frame {
    bool ours = true;  // The root's camp is to move.
    bool in_check = false;
    bool tt_pv = false;
    Score raw_evaluation = kNoScore;  // Without corrections.
    Score evaluation = kNoScore;
    int cutoffs = 0;  // At this ply, since the node two plies up began.
    Rows rows{};      // Set before any move that is not in quiescence.
    typename Picker::Killers killers{};
    // Of the move being searched, which is empty for a null move.
    MoveInfo played{};
    int moves_before = 0;
    int reduction = 0;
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
    int move_count = 0;
    unsigned earlier_path_draws = 0;
    Score best = -kInfinity;
    Move best_move{};
    bool best_is_forcing = false;
  };

  // The moves that did not raise alpha.
  struct Failures {
    MoveList<HistoryIndex, 32> quiet;
    MoveList<HistoryIndex, 16> forcing;
  };

  // node.h
  template <bool kPv>
  Score Search(Score alpha, Score beta, int depth, bool cut_node);
  template <bool kPv>
  std::optional<Score> CheckTerminal(Node& node);
  template <bool kPv>
  std::optional<Score> ProbeTable(Node& node);
  bool TableCutsOff(const Node& node) const;
  void StaticEvaluation(Node& node);
  void StoreInTable(const Node& node, Bound bound);
  Score Blended(const Node& node, int weight) const;

  // node_pruning.h
  int HindsightExtension(const Node& node) const;
  std::optional<Score> PruneNode(const Node& node);
  std::optional<Score> Razoring(const Node& node);
  std::optional<Score> ReverseFutilityPruning(const Node& node) const;
  std::optional<Score> NullMovePruning(const Node& node);
  std::optional<Score> ProbCut(const Node& node);
  std::optional<Score> TableProbCut(const Node& node) const;
  std::optional<Score> MultiProbCut(const Node& node);
  template <bool kPv>
  int InternalIterativeReduction(const Node& node) const;

  // move_pruning.h
  bool PruneMove(Node& node, const MoveInfo& info, Picker& picker);
  bool LateMovePruning(const Node& node) const;
  bool FutilityPruning(Node& node, int lmr_depth) const;
  bool CaptureFutilityPruning(const Node& node, const MoveInfo& info, int lmr_depth);
  bool HistoryPruning(const Node& node, const MoveInfo& info) const;
  bool SeePruning(Move move, Score margin);

  // move_loop.h
  template <bool kPv>
  Score SearchMoves(Node& node);
  Score Conclude(Node& node, Coverage coverage);
  typename Picker::Hints HintsFor(int depth) const;
  MoveInfo Describe(Move move);
  template <bool kPv>
  Score SearchMove(const Node& node, const MoveInfo& info, int extension);
  Score SearchLateMove(const Node& node, const MoveInfo& info, int reduction, int& depth);
  template <bool kPv>
  bool UpdateBest(Node& node, const MoveInfo& info, Score score);

  // chance.h
  Score SearchChanceMove(const Node& node, const MoveInfo& info, int depth, int reduction);
  Score Expectation(const Node& node, const MoveInfo& info, const auto& draws, int depth);

  // extensions.h
  int Extension(const MoveInfo& info, const Picker& picker);
  template <bool kPv>
  std::optional<Score> SingularExtension(Node& node, const MoveInfo& info, int& extension);

  // reductions.h
  float BaseReduction(const Node& node) const;
  template <bool kPv>
  float Reduction(const Node& node, const MoveInfo& info) const;
  int FirstMoveReduction(float reduction, int depth) const;

  // history_updates.h
  void UpdateHistories(const Node& node, const MoveInfo& best, const Failures& failures);
  void UpdateHistory(const MoveInfo& info, int bonus);
  void UpdateHistoriesByTable(const Node& node);
  bool TeachesParent() const;
  void PunishParent(int depth);
  void RewardParent(const Node& node);
  void JudgeParentByEvaluation();
  HashKey LastMovesKey() const;
  Score Corrected(Score evaluation);
  void UpdateCorrectionHistory(const Node& node);

  // frontier.h
  Score SearchFrontier(Score alpha, Score beta);

  // quiescence.h
  template <bool kPv>
  Score Qsearch(Score alpha, Score beta, int plies);
  template <bool kPv>
  Score SearchForcingMoves(Node& node, Picker& picker, int plies);
  bool PruneInQsearch(Node& node, const MoveInfo& info);

  // A chance move comes with its draw.
  void Play(const MoveInfo& info, const auto&... draw) {
    frame_->played = info;
    if constexpr (ForeseesKeys<StateOf<K>>) {
      table_.Prefetch(state().KeyAfter(info.move) ^ key_salt_);
    }
    stack_.Play(info.move, draw...);
    if constexpr (!ForeseesKeys<StateOf<K>>) table_.Prefetch(state().Key() ^ key_salt_);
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
  Rows RowsHere() {
    return history_.RowsFor(state(), [&](int plies) { return frame_[-plies].played.index.slot; });
  }
  // What the last move gained for its mover, by the evaluations before and after it.
  std::optional<Score> ParentsGain() const {
    if (frame_->in_check || frame_[-1].in_check || SameCampAgain()) return std::nullopt;
    return -frame_->evaluation - frame_[-1].evaluation;
  }
  // A margin in proportion to the game's scale: 1 is Tuning's win_scale.
  static constexpr Score Scaled(float share) {
    return static_cast<Score>(share * K::kTuning.win_scale);
  }

  K knowledge_;
  const Tuning::AlphaBeta tuning_;
  TranspositionTable& table_;
  SearchLimiter* limiter_ = nullptr;
  PositionStack<K> stack_;
  History<K> history_;
  CorrectionHistory correction_history_;
  Frame* frame_ = nullptr;
  int ply_ = 0;
  int root_depth_ = 0;
  int selective_depth_ = 0;
  Seat root_seat_ = 0;
  HashKey key_salt_ = 0;
  std::uint64_t nodes_ = 0;  // Not yet added to the limiter.
  std::uint64_t flushed_nodes_ = 0;
  unsigned path_draws_ = 0;  // Met so far.
  bool stopped_ = false;
  std::array<float, 256> logarithms_{};
  std::array<Frame, kFramesBeforeRoot + kMaxPly + 3> frames_;
  std::array<Variation, kMaxPly + 2> lines_;
};

}  // namespace qiyuan
