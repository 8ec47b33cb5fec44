#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "absl/status/status.h"
#include "eval/dasanqi/endgame_tables.h"
#include "search/proof/knowledge.h"

namespace qiyuan::inline QIYUAN_ISA::dasanqi {

// Fills endgame tables by retrograde analysis, a stone at a time. A first pass finds what removals
// and blockades decide. Then the results spread backwards, the shortest first.
class Retrograde {
 public:
  Retrograde(const Variant& variant, int stones)
      : variant_(variant),
        stones_(stones),
        tables_(EndgameTables::RulesOf(variant), variant.min_stones) {}

  // Fails with kCancelled if `poll` stops it, and the next call goes on from there.
  absl::Status Run(const Poll& poll);
  // Whole once Run has succeeded.
  const EndgameTables& tables() const { return tables_; }

 private:
  static constexpr int kFirstPass = -1;

  // One position's worth of work. False if there is none left.
  bool Step();
  void CountMoves();
  void Spread(Ending ending);
  // What the results up to the present round say of an ending.
  std::optional<int> Judge(Ending ending) const;
  void Note(Ending ending, int plies);
  Position PositionOf(Ending ending) const {
    return {variant_, {.stones = {ending.mover, ending.waiter}}};
  }

  const Variant variant_;
  const int stones_;
  EndgameTables tables_;
  std::size_t table_ = 0;  // Where the first pass is.
  std::size_t number_ = 0;
  int round_ = kFirstPass;  // The plies of the results that are spreading.
  // By plies. A win may be listed again once a shorter one is found.
  std::vector<std::vector<Ending>> decided_;
  bool overflowed_ = false;
};

// Those of up to `kSmallEnding` stones, which the whole process shares. Null until they are whole.
// With a `poll`, it first goes on building them.
inline constexpr int kSmallEnding = 7;
const EndgameTables* SmallTables(const Variant& variant, const Poll* poll);

}  // namespace qiyuan::inline QIYUAN_ISA::dasanqi
