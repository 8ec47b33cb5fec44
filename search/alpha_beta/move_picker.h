#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <span>

#include "search/alpha_beta/history.h"
#include "search/alpha_beta/knowledge.h"
#include "search/alpha_beta/table.h"
#include "search/defaults.h"

namespace qiyuan {

// Hands out one node's moves, likeliest first: the TT move, forcing moves that do not lose
// by SEE, quiet moves, the other forcing moves. Most nodes cut off early, so each group is
// generated and ranked only when it is reached, and never sorted.
template <Knowledge K>
class MovePicker {
 public:
  using Move = MoveOf<K>;
  using Killers = std::array<Move, 2>;

  // What the search knows of the quiet moves.
  struct Hints {
    typename History<K>::Rows rows;
    Killers killers;
    int history_weight;  // In 16ths.
    int killer_bonus;
    bool evaluate;  // The node is deep enough to repay an evaluation after each move.
  };

  // All candidates. `staged` may be set only if the mover is not in check. The hints outlive this.
  MovePicker(K& knowledge, StateOf<K>& state, History<K>& history, MoveTag tt_move,
             const Hints& hints, bool staged)
      : knowledge_(knowledge),
        state_(state),
        history_(history),
        tt_move_(tt_move),
        hints_(&hints),
        source_(staged && HasStagedMoves<K> ? Source::kStaged : Source::kCandidates) {}

  // Only the forcing moves, `plies` into quiescence.
  MovePicker(K& knowledge, StateOf<K>& state, History<K>& history, MoveTag tt_move, int plies)
      : knowledge_(knowledge),
        state_(state),
        history_(history),
        tt_move_(tt_move),
        plies_(plies),
        source_(Source::kForcing),
        stage_(Stage::kGenerate) {}

  // Move{} when there are no more.
  Move Next() {
    switch (stage_) {
      case Stage::kTtMove:
        stage_ = Stage::kGenerate;
        if (const Move move = LegalTtMove(); move != Move{}) {
          tt_move_tried_ = true;
          return move;
        }
        [[fallthrough]];
      case Stage::kGenerate:
        Generate();
        stage_ = Stage::kGoodForcing;
        [[fallthrough]];
      case Stage::kGoodForcing:
        if (const Move move = NextGoodForcing(); move != Move{}) return move;
        if (source_ == Source::kForcing) return Move{};
        if (!skip_quiet_) PrepareQuiet();
        stage_ = Stage::kQuiet;
        [[fallthrough]];
      case Stage::kQuiet:
        if (!skip_quiet_) {
          if (const int index = TakeBest(first_quiet_, moves_.size()); index >= 0) {
            best_quiet_worth_ = std::max(best_quiet_worth_, worth_);
            return moves_[index];
          }
        }
        stage_ = Stage::kBadForcing;
        [[fallthrough]];
      case Stage::kBadForcing:
        if (next_deferred_ < deferred_.size()) return deferred_[next_deferred_++];
    }
    return Move{};
  }

  void SkipQuietMoves() { skip_quiet_ = true; }
  void SkipQuietMovesButChecks() { only_checks_ = true; }
  // How far the latest move ranks below the best quiet one; 0 if it is not quiet.
  int Shortfall() const {
    return stage_ == Stage::kQuiet ? std::max(best_quiet_worth_, worth_) - worth_ : 0;
  }
  Coverage coverage() const { return coverage_; }
  // Known only where nothing was tried before the moves were generated.
  bool HasOnlyOneMove() const { return source_ == Source::kCandidates && moves_.size() == 1; }

 private:
  enum class Source { kCandidates, kStaged, kForcing };
  enum class Stage { kTtMove, kGenerate, kGoodForcing, kQuiet, kBadForcing };

  // A rank holds a move's worth above its index, so that finding the best is a plain maximum,
  // which compilers turn into vector code.
  static constexpr int kCapacity = MoveListOf<K>::kCapacity;
  static constexpr int kIndexBits = std::bit_width(static_cast<unsigned>(kCapacity));
  static constexpr int kIndexMask = (1 << kIndexBits) - 1;
  static constexpr int kTopWorth = std::numeric_limits<int>::max() >> kIndexBits;
  static constexpr int kTaken = std::numeric_limits<int>::min();
  // A lead that makes winning e times as likely counts as much as the best history.
  static constexpr int kWorthPerScore = static_cast<int>(30000 / K::kTuning.win_scale);

  Move LegalTtMove() {
    if constexpr (HasLegalityCheck<K> && sizeof(Move) <= sizeof(MoveTag)) {
      // A seat in check has few moves, and counting them may earn an extension.
      const bool count_first = source_ == Source::kCandidates && HasStagedMoves<K>;
      const Move move = MoveOfTag<Move>(tt_move_);
      if (move != Move{} && !count_first && knowledge_.IsLegal(state_, move)) return move;
    }
    return Move{};
  }

  void Generate() {
    if (source_ == Source::kCandidates) {
      coverage_ = GenerateCandidates(knowledge_, state_, moves_);
      for (Move& move : moves_) {
        if (IsTtMove(move) || IsForcing(move)) std::swap(move, moves_[first_quiet_++]);
      }
    } else if constexpr (HasForcingMoves<K>) {
      knowledge_.GenerateForcing(state_, plies_, moves_);
      first_quiet_ = moves_.size();
    }
    for (int index = 0; index < first_quiet_; ++index) {
      const Move move = moves_[index];
      ranks_[index] = OrderOf(knowledge_, state_, move);
      if constexpr (HasSee<K>) ranks_[index] += history_.OfCapture(IndexOf(move)).value();
    }
    RankByWorth(0, first_quiet_);
  }

  [[gnu::flatten, gnu::noinline]] void PrepareQuiet() {
    if (only_checks_) {
      GenerateQuietChecks();
    } else {
      GenerateQuiet();
    }
    RankQuiet();
  }

  void GenerateQuiet() {
    if constexpr (HasStagedMoves<K>) {
      if (source_ == Source::kStaged) knowledge_.GenerateQuiet(state_, moves_);
    }
  }

  void GenerateQuietChecks() {
    if constexpr (HasQuietChecks<K>) {
      if (source_ == Source::kStaged) return knowledge_.GenerateQuietChecks(state_, moves_);
    }
    GenerateQuiet();
    if constexpr (HasChecks<K>) {
      const auto is_idle = [&](Move move) { return !knowledge_.GivesCheck(state_, move); };
      moves_.Resize(std::remove_if(moves_.begin() + first_quiet_, moves_.end(), is_idle) -
                    moves_.begin());
    }
  }

  // In several passes, since short loops without branches overlap their misses of the cache.
  void RankQuiet() {
    const Hints hints = *hints_;
    const std::span<const Move> moves(moves_.begin() + first_quiet_, moves_.end());
    const std::span<int> worths(ranks_.data() + first_quiet_, moves.size());
    const auto add_to_each = [&](auto worth_of) {
      for (std::size_t index = 0; index < moves.size(); ++index) {
        worths[index] += worth_of(moves[index]);
      }
    };
    if constexpr (OrdersQuietTogether<K>) {
      knowledge_.OrderQuiet(state_, moves, worths);
    } else {
      std::ranges::transform(moves, worths.begin(),
                             [&](Move move) { return OrderOf(knowledge_, state_, move); });
    }
    if constexpr (HasHistory<K>) {
      add_to_each([&](Move move) {
        return hints.rows.FullValue(IndexOf(move)) * hints.history_weight / 16;
      });
    }
    add_to_each([&](Move move) {
      const bool is_killer = move == hints.killers[0] || move == hints.killers[1];
      return is_killer ? hints.killer_bonus : 0;
    });
    if (hints.evaluate) {
      add_to_each([&](Move move) { return kWorthPerScore * EvaluationAfter(move); });
    }
    RankByWorth(first_quiet_, moves_.size());
  }

  // Flattened into its caller, a whole evaluation would only slow the build.
  [[gnu::noinline]] Score EvaluationAfter(Move move) {
    const Seat mover = state_.ToMove();
    if constexpr (HasUndo<StateOf<K>>) {
      state_.Play(move);
      const Score score = ScoreFor(knowledge_, state_, state_.Result(), mover, 0);
      state_.Undo(move);
      return score;
    } else {
      StateOf<K> child = state_;
      child.Play(move);
      return ScoreFor(knowledge_, child, child.Result(), mover, 0);
    }
  }

  Move NextGoodForcing() {
    for (int index = TakeBest(0, first_quiet_); index >= 0; index = TakeBest(0, first_quiet_)) {
      const Move move = moves_[index];
      if constexpr (HasSee<K>) {
        const bool may_wait = source_ != Source::kForcing && deferred_.size() < deferred_.kCapacity;
        // A large capture is worth an early try even if it loses a little.
        if (may_wait && !IsTtMove(move) &&
            !knowledge_.SeeAtLeast(state_, move, -knowledge_.Gain(state_, move) / 4)) {
          deferred_.Add(move);
          continue;
        }
      }
      return move;
    }
    return Move{};
  }

  static int RankOf(int worth, int index) {
    return worth * (kIndexMask + 1) + (kIndexMask - index);
  }

  // Turns the worths that stand in these ranks into ranks.
  void RankByWorth(int begin, int end) {
    const MoveTag tt_move = tt_move_;
    const bool tried = tt_move_tried_;
    for (int index = begin; index < end; ++index) {
      const int worth = std::clamp(ranks_[index], -kTopWorth, kTopWorth - 1);
      const int tt_rank = tried ? kTaken : RankOf(kTopWorth, index);
      ranks_[index] = TagOf(moves_[index]) == tt_move ? tt_rank : RankOf(worth, index);
    }
  }

  // -1 when all are taken.
  int TakeBest(int begin, int end) {
    int best = kTaken;
    for (int index = begin; index < end; ++index) best = std::max(best, ranks_[index]);
    if (best == kTaken) return -1;
    const int index = kIndexMask - (best & kIndexMask);
    ranks_[index] = kTaken;
    worth_ = best >> kIndexBits;
    return index;
  }

  HistoryIndex IndexOf(Move move) { return History<K>::IndexOf(knowledge_, state_, move); }
  bool IsTtMove(Move move) const { return TagOf(move) == tt_move_; }
  bool IsForcing([[maybe_unused]] Move move) {
    if constexpr (HasForcingMoves<K>) {
      return knowledge_.IsForcing(state_, move);
    } else {
      return false;
    }
  }

  K& knowledge_;
  StateOf<K>& state_;
  History<K>& history_;
  const MoveTag tt_move_;
  const Hints* const hints_ = nullptr;
  const int plies_ = 0;
  const Source source_;

  Stage stage_ = Stage::kTtMove;
  Coverage coverage_ = Coverage::kComplete;
  bool skip_quiet_ = false;
  bool only_checks_ = false;
  bool tt_move_tried_ = false;
  int first_quiet_ = 0;
  int next_deferred_ = 0;
  int worth_ = 0;  // Of the latest move.
  int best_quiet_worth_ = -kTopWorth;
  MoveList<Move, 32> deferred_;
  MoveListOf<K> moves_;
  std::array<int, kCapacity> ranks_;
};

}  // namespace qiyuan
