// The inputs of our own network: the board as one king sees it. To the standard inputs they add
// where the pieces stand from the king, who holds the squares around it, how bad its danger is,
// and the signs of signs.h. Those carry over from one castle to another, so they need far fewer
// games than HalfKP's do.

#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "eval/shogi/inputs.h"
#include "eval/shogi/signs.h"
#include "eval/shogi/state.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {

// It may be shown only positions with the viewer's king on one square.
class KingsView {
 public:
  // From three files aside, and from four ranks ahead to two behind.
  static constexpr int kNearPlaces = 7 * 7;
  static constexpr int kHolds = 5;
  static constexpr int kDangerLevels = 12;

  static constexpr Input kFirstNearPiece = kStandardInputs;
  static constexpr Input kFirstHold = kFirstNearPiece + 2 * (kRoles + 1) * kNearPlaces;
  static constexpr Input kFirstDanger = kFirstHold + kHolds * kNearPlaces;
  static constexpr Input kFirstSign = kFirstDanger + kDangerLevels;
  static constexpr int kInputs = kFirstSign + kSigns;

  // The king's square, on the wing where the mirror puts it.
  static constexpr int kBuckets = (kFiles + 1) / 2 * kRanks;
  static int BucketOf(const Position& position, Color viewer) {
    const Square king = SeenBy(viewer, KingOrHome(position, viewer));
    return std::min(FileOf(king), kFiles - 1 - FileOf(king)) * kRanks + RankOf(king);
  }

  // The changes since the last position. With `mirrors`, the king is always seen on one wing.
  InputChanges Show(const State& state, Color viewer, int danger, bool mirrors);

 private:
  Viewpoint pieces_;
  std::array<Bitboard, kHolds> holds_ = {};
  int danger_level_ = 0;
  std::uint64_t signs_ = 0;
};

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
