#include "eval/shogi/standard_views.h"

#include <array>

namespace qiyuan::inline QIYUAN_ISA::shogi {
namespace {

// White's number for each of Black's inputs.
constexpr auto kTurnedInputs = [] {
  std::array<std::uint16_t, kStandardInputs> inputs{};
  for (const Color owner : {kBlack, kWhite}) {
    for (int kind = kPawn; kind < kKinds; ++kind) {
      const Piece piece = MakePiece(owner, static_cast<Kind>(kind));
      for (Square square = 0; square < kSquares; ++square) {
        inputs[BoardInput(kBlack, piece, square)] = BoardInput(kWhite, piece, square);
      }
    }
    for (const Kind kind : kHandKinds) {
      for (int others = 0; others < CountInSet(kind); ++others) {
        inputs[HandInput(kBlack, owner, kind, others)] = HandInput(kWhite, owner, kind, others);
      }
    }
  }
  return inputs;
}();

}  // namespace

StandardViews::StandardViews(const Network& network) : views_(network, kSquares, kTurnedInputs) {}

std::int32_t StandardViews::Output(const Position& position) {
  const Network& network = views_.network();
  const auto king = [&](Color viewer) { return SeenBy(viewer, KingOrHome(position, viewer)); };
  views_.Follow({king(kBlack), king(kWhite)}, [&](Viewpoint& seen) {
    InputChanges changes;
    seen.Show(position, kBlack, network.shape().by_king, changes,
              [](Piece piece, Square square, auto& inputs) {
                inputs.Add(BoardInput(kBlack, piece, square));
              });
    return changes;
  });
  return network.DenseOutput(views_[position.mover()], views_[Other(position.mover())], 0);
}

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
