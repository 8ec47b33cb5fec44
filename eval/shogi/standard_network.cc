#include "eval/shogi/standard_network.h"

#include <algorithm>
#include <utility>

namespace qiyuan::inline QIYUAN_ISA::shogi {
namespace {

// By viewer: its number for each of Black's inputs.
constexpr auto kInputsSeenBy = [] {
  std::array<std::array<std::uint16_t, kStandardInputs>, 2> inputs{};
  for (const Color viewer : {kBlack, kWhite}) {
    for (const Color owner : {kBlack, kWhite}) {
      for (int kind = kPawn; kind < kKinds; ++kind) {
        const Piece piece = MakePiece(owner, static_cast<Kind>(kind));
        for (Square square = 0; square < kSquares; ++square) {
          inputs[viewer][BoardInput(kBlack, piece, square)] = BoardInput(viewer, piece, square);
        }
      }
      for (const Kind kind : kHandKinds) {
        for (int others = 0; others < CountInSet(kind); ++others) {
          inputs[viewer][HandInput(kBlack, owner, kind, others)] =
              HandInput(viewer, owner, kind, others);
        }
      }
    }
  }
  return inputs;
}();

// In Black's inputs.
InputChanges ChangesSince(Viewpoint& seen, const Position& position, bool by_king) {
  InputChanges changes;
  seen.Show(position, kBlack, by_king, changes, [](Piece piece, Square square, auto& inputs) {
    inputs.Add(BoardInput(kBlack, piece, square));
  });
  return changes;
}

void Activate(std::span<const std::int16_t> sums, std::uint8_t* __restrict activations) {
  for (const std::int16_t sum : sums) {
    *activations++ = std::min<std::int16_t>(std::max<std::int16_t>(sum, 0), kLargestActivation);
  }
}

}  // namespace

StandardNetwork::StandardNetwork(StandardFile file)
    : file_(std::make_shared<const StandardFile>(std::move(file))),
      seen_by_idle_views_(file_->shape.by_king ? 2 * kSquares : 2),
      sums_(seen_by_idle_views_.size() * file_->shape.width) {
  for (auto view = sums_.begin(); view != sums_.end();) {
    view = std::ranges::copy(file_->biases, view).out;
  }
}

std::int32_t StandardNetwork::Output(const Position& position) {
  UpdateViews(position);
  alignas(32) std::array<std::uint8_t, 2 * StandardShape::kWidest> views;
  Activate(SumsOf(position.mover()), views.data());
  Activate(SumsOf(Other(position.mover())), &views[file_->shape.width]);

  alignas(32) std::array<std::uint8_t, DenseLayer::kInputStep> first = {};
  alignas(32) std::array<std::uint8_t, StandardShape::kWidestLayer> second;
  file_->first.Propagate(views.data(), first.data());
  file_->second.Propagate(first.data(), second.data());
  std::uint32_t sum = file_->output_bias;
  for (int unit = 0; unit < file_->shape.second; ++unit) sum += second[unit] * file_->outputs[unit];
  return static_cast<std::int32_t>(sum);
}

void StandardNetwork::UpdateViews(const Position& position) {
  const bool by_king = file_->shape.by_king;
  std::array<bool, 2> is_updated = {};
  for (const Color viewer : {kBlack, kWhite}) {
    const Square king = by_king ? SeenBy(viewer, KingOrHome(position, viewer)) : 0;
    if (king == kings_[viewer]) continue;
    seen_by_idle_views_[ViewOf(viewer)] = seen_;
    kings_[viewer] = king;
    Apply(ChangesSince(seen_by_idle_views_[ViewOf(viewer)], position, by_king), viewer);
    is_updated[viewer] = true;
  }
  const InputChanges changes = ChangesSince(seen_, position, by_king);
  for (const Color viewer : {kBlack, kWhite}) {
    if (!is_updated[viewer]) Apply(changes, viewer);
  }
}

void StandardNetwork::Apply(const InputChanges& changes, Color viewer) {
  InputChanges own;
  for (const Input input : changes.on) own.on.Add(kInputsSeenBy[viewer][input]);
  for (const Input input : changes.off) own.off.Add(kInputsSeenBy[viewer][input]);
  const std::span<std::int16_t> sums = SumsOf(viewer);
  UpdateSums(sums, &file_->rows[sums.size() * kPieceInputs * kings_[viewer]], own);
}

std::span<std::int16_t> StandardNetwork::SumsOf(Color viewer) {
  const std::size_t width = file_->shape.width;
  return {&sums_[ViewOf(viewer) * width], width};
}

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
