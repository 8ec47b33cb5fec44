#include "eval/shogi/kings_view.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>

#include "eval/shogi/features.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {
namespace {

constexpr int kFar = -1;
constexpr int kDangerPerLevel = 160;

constexpr Square Mirrored(Square square) {
  return SquareAt(kFiles - 1 - FileOf(square), RankOf(square));
}

// By the king's square and another, as Black sees them.
constexpr auto kNearPlace = [] {
  std::array<std::array<std::int8_t, kSquares>, kSquares> places{};
  for (Square king = 0; king < kSquares; ++king) {
    for (Square square = 0; square < kSquares; ++square) {
      const int file = FileOf(square) - FileOf(king) + 3;
      const int rank = RankOf(square) - RankOf(king) + 4;
      const bool is_near = std::min(file, rank) >= 0 && std::max(file, rank) < 7;
      places[king][square] = static_cast<std::int8_t>(is_near ? file * 7 + rank : kFar);
    }
  }
  return places;
}();

// Each square as it is, and in the mirror.
constexpr auto kImages = [] {
  std::array<std::array<std::uint8_t, kSquares>, 2> images{};
  for (Square square = 0; square < kSquares; ++square) {
    images[0][square] = square;
    images[1][square] = Mirrored(square);
  }
  return images;
}();

// The ways in which a square can be held.
std::array<Bitboard, KingsView::kHolds> HoldsOf(const State& state, Color viewer) {
  const Control& ours = state.control(viewer);
  const Control& theirs = state.control(Other(viewer));
  return {theirs.once, theirs.once & ~ours.once, theirs.twice & ~ours.twice, ours.twice,
          state.Empty() & ~ours.once};
}

}  // namespace

InputChanges KingsView::Show(const State& state, Color viewer, int danger, bool mirrors) {
  const Square king = KingOrHome(state, viewer);
  const auto& image = kImages[mirrors && FileOf(SeenBy(viewer, king)) > kFiles / 2];
  const auto& near_places = kNearPlace[SeenBy(viewer, image[king])];
  const auto place_of = [&](Square square) { return near_places[SeenBy(viewer, image[square])]; };

  InputChanges changes;
  pieces_.Show(state, viewer, false, changes, [&](Piece piece, Square square, auto& inputs) {
    inputs.Add(BoardInput(viewer, piece, image[square]));
    if (place_of(square) == kFar) return;
    const int role = 2 * RoleOf(KindOf(piece)) + (ColorOf(piece) != viewer);
    inputs.Add(kFirstNearPiece + role * kNearPlaces + place_of(square));
  });

  const Bitboard around = Ring(king, 0) | Ring(king, 1);
  const auto holds = HoldsOf(state, viewer);
  for (int hold = 0; hold < kHolds; ++hold) {
    const Bitboard now = holds[hold] & around;
    for (const Square square : Squares(now ^ holds_[hold])) {
      (Holds(now, square) ? changes.on : changes.off)
          .Add(kFirstHold + hold * kNearPlaces + place_of(square));
    }
    holds_[hold] = now;
  }

  // Each level keeps those below it on.
  const int level = std::clamp(danger / kDangerPerLevel, 0, kDangerLevels);
  while (danger_level_ < level) changes.on.Add(kFirstDanger + danger_level_++);
  while (danger_level_ > level) changes.off.Add(kFirstDanger + --danger_level_);

  const std::uint64_t before = std::exchange(signs_, SignsAgainst(state, viewer));
  const auto list = [](std::uint64_t signs, auto& inputs) {
    for (; signs != 0; signs &= signs - 1) inputs.Add(kFirstSign + std::countr_zero(signs));
  };
  list(signs_ & ~before, changes.on);
  list(before & ~signs_, changes.off);
  return changes;
}

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
