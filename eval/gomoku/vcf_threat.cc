#include "eval/gomoku/vcf_threat.h"

#include <array>
#include <bitset>

#include "eval/gomoku/threats.h"

namespace qiyuan::inline QIYUAN_ISA::gomoku {
namespace {

// Unlike the VCF search of ordinary play, this one tries every four and keeps its line.
class Vcf {
 public:
  explicit Vcf(State& state) : state_(state), attacker_(state.waiter()) {}

  // With the attacker to move.
  bool Find() {
    if (patterns().Has(attacker_, kMakesFive)) return true;
    HashKey& failed = failed_[state_.Key() % failed_.size()];
    if (failed == state_.Key()) return false;
    failed = state_.Key();
    for (const Point four : Fours()) {
      if (++moves_played_ > kMostMoves) return false;
      if (state_.IsForbidden(four, attacker_)) continue;
      line_.Add(four);
      if (WinsBy(four, [&] { return Find(); })) return true;
      line_.Resize(line_.size() - 1);
    }
    return false;
  }
  bool gave_up() const { return moves_played_ > kMostMoves; }

  // Whether the line that was found still wins, from its four number `index` on.
  bool Replay(int index = 0) {
    if (patterns().Has(attacker_, kMakesFive)) return true;
    if (index == line_.size()) return false;
    const Point four = line_[index];
    return state_.board().IsEmpty(four) && !state_.IsForbidden(four, attacker_) &&
           WinsBy(four, [&] { return Replay(index + 1); });
  }

  // The points of the line, and those where a defender's stone would turn a block into a four.
  // False if a foul plays a part, since a stone almost anywhere can change that.
  bool MarkDefences(std::bitset<kPoints>& points, int index = 0) {
    const auto mark = [&](Point point) { points.set(point); };
    patterns().ForEachPointWith(Other(attacker_), kMakesFour, mark);
    if (index == line_.size()) return false;
    const Point four = line_[index];
    bool is_plain = (patterns().ThreatsAt(four, attacker_) & kMayBeFoul) == 0;
    mark(four);
    state_.Play(Move::Place(four));
    int fives = 0;
    patterns().ForEachPointWith(attacker_, kMakesFive, [&](Point five) {
      mark(five);
      ++fives;
    });
    if (const Points blocks = Blocks(state_); blocks.empty()) {
      is_plain &= fives > 1;
    } else {
      state_.Play(Move::Place(blocks[0]));
      is_plain &= MarkDefences(points, index + 1);
      state_.Undo(Move::Place(blocks[0]));
    }
    state_.Undo(Move::Place(four));
    return is_plain;
  }

 private:
  static constexpr int kMostMoves = 4000;

  const Patterns& patterns() const { return state_.patterns(); }

  // The strongest first.
  MoveList<Point, kPoints> Fours() const {
    MoveList<Point, kPoints> fours;
    for (const Threats kind : {kMakesOpenFour, kMakesFourThree, kMakesFourPlus, kMakesFour}) {
      patterns().ForEachPointWith(attacker_, kind, [&](Point point) {
        if (!fours.Contains(point)) fours.Add(point);
      });
    }
    return fours;
  }

  // Whether the stone is a four after every block of which `goes_on` holds.
  bool WinsBy(Point four, auto goes_on) {
    state_.Play(Move::Place(four));
    bool wins =
        patterns().Has(attacker_, kMakesFive) && !patterns().Has(Other(attacker_), kMakesFive);
    for (const Point block : wins ? Blocks(state_) : Points()) {
      state_.Play(Move::Place(block));
      wins = wins && goes_on();
      state_.Undo(Move::Place(block));
    }
    state_.Undo(Move::Place(four));
    return wins;
  }

  State& state_;
  const Colour attacker_;
  MoveList<Point, kMostMoves> line_;
  std::array<HashKey, 256> failed_ = {};
  int moves_played_ = 0;
};

}  // namespace

bool AddVcfDefences(State& state, State::MoveList& moves) {
  if (!state.patterns().Has(state.waiter(), kMakesFour)) return false;
  constexpr Move kPass(Move::Kind::kPass);
  Vcf vcf(state);
  std::bitset<kPoints> marked;
  state.Play(kPass);
  const bool found = vcf.Find();
  // In Caro a four has several blocks, so a win is no single line.
  const bool has_line = found && !state.variant().IsCaro();
  const bool is_plain = has_line && vcf.MarkDefences(marked);
  state.Undo(kPass);
  if (!has_line) return found || vcf.gave_up();

  state.board().ForEachPoint([&](Point point) {
    if (is_plain && !marked[point]) return;
    if (!state.board().IsEmpty(point) || state.IsForbidden(point, state.mover())) return;
    state.Play(Move::Place(point));
    if (!vcf.Replay()) moves.Add(Move::Place(point));
    state.Undo(Move::Place(point));
  });
  return true;
}

}  // namespace qiyuan::inline QIYUAN_ISA::gomoku
