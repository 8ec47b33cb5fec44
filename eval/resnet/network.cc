#include "eval/resnet/network.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace qiyuan::resnet {
namespace {

std::vector<float> Times(const Convolution& matrix, const float* inputs) {
  std::vector<float> outputs(Padded(matrix.outputs));
  for (int input = 0; input < matrix.inputs; ++input)
    AddScaled(outputs.data(), matrix.Row(0, input), inputs[input], Padded(matrix.outputs));
  return outputs;
}

std::vector<float> Through(const Dense& dense, const std::vector<float>& inputs) {
  std::vector<float> outputs = Times(dense.matrix, inputs.data());
  Activate(dense.norm, outputs.data());
  return outputs;
}

std::vector<float> ChannelOf(Planes planes, int board, int channel) {
  std::vector<float> values;
  values.reserve(planes.area() + 1);
  for (int cell = 0; cell < planes.area(); ++cell)
    values.push_back(planes.At(board * planes.area() + cell)[channel]);
  return values;
}

float Softplus(float x) { return x > 20 ? x : std::log1p(std::exp(x)); }

void ReadScores(const Model& model, const std::vector<float>& raw, Outputs& outputs) {
  outputs.score_mean = raw[0] * model.mean_scale;
  outputs.score_stdev = Softplus(raw[1]) * model.stdev_scale;
  outputs.lead = raw[2] * model.lead_scale;
  if (model.version < 9) return;
  outputs.time_left = Softplus(raw[3]) * model.time_scale;
  if (model.version < 10) return;
  const auto error = [&](float value, float scale) {
    return model.version >= 14 ? Softplus(value / 2) * std::sqrt(scale)
                               : std::sqrt(Softplus(value) * scale);
  };
  outputs.value_error = error(raw[4], model.value_error_scale);
  outputs.score_error = error(raw[5], model.score_error_scale);
}

}  // namespace

const std::vector<Filter>& Network::FiltersFor(int size) const {
  const int tile = BestTile(size);
  std::vector<Filter>& filters = filters_[tile - 3];
  std::call_once(made_[tile - 3], [&] {
    for (const Convolution& convolution : model_.convolutions)
      filters.emplace_back(convolution, tile);
  });
  return filters;
}

Runner::Runner(std::shared_ptr<const Network> network, int size)
    : network_(std::move(network)), filters_(&network_->FiltersFor(size)), size_(size) {
  const Convolution& stem = model().stem;
  const int channels = Padded(stem.outputs);
  for (int plane = 0; plane < kInputPlanes; ++plane) {
    for (int tap = stem.width * stem.width - 1; tap >= 0; --tap)
      stamps_.insert(stamps_.end(), stem.Row(tap, plane), stem.Row(tap, plane) + channels);
  }
  empty_board_.resize(size * size * channels);
  for (int cell = 0; cell < size * size; ++cell) AddPlane(0, cell, empty_board_.data());
}

int Runner::BatchSize() const {
  constexpr int kWidestThatStaysCached = 96;
  constexpr int kFewestTiles = 24;
  if (model().stem.outputs <= kWidestThatStaysCached) return 1;
  const int across = TilesAcross(size_, BestTile(size_));
  return std::min(4, (kFewestTiles - 1) / (across * across) + 1);
}

std::vector<Outputs> Runner::Run(std::span<const Inputs> batch) {
  const int boards = static_cast<int>(batch.size());
  const Planes trunk = PlanesAt(0, Padded(model().stem.outputs), boards);
  for (int board = 0; board < boards; ++board)
    RunStem(batch[board], trunk.At(board * trunk.area()));
  RunBlocks(model().blocks, trunk, 1);
  const Planes heads = Apply(model().heads, trunk, 1);
  std::vector<Outputs> outputs(boards);
  RunPolicyHead(heads, outputs);
  RunValueHead(heads.From(model().value_offset), outputs);
  return outputs;
}

Planes Runner::PlanesAt(std::size_t depth, int channels, int boards) {
  planes_.resize(std::max(planes_.size(), depth + 1));
  AlignedVector<float>& numbers = planes_[depth];
  numbers.resize(std::max<std::size_t>(numbers.size(), boards * size_ * size_ * channels));
  return {numbers.data(), channels, size_, boards};
}

void Runner::AddPlane(int plane, int cell, float* board) const {
  const int width = model().stem.width;
  const int channels = Padded(model().stem.outputs);
  const int top = cell / size_ - width / 2;
  const int left = cell % size_ - width / 2;
  const int first = std::max(0, -left);
  const int count = std::min(width, size_ - left) - first;
  for (int y = std::max(0, -top); y < std::min(width, size_ - top); ++y) {
    AddScaled(board + ((top + y) * size_ + left + first) * channels,
              &stamps_[((plane * width + y) * width + first) * channels], 1, count * channels);
  }
}

// Few inputs are set, so each adds its weights in turn.
void Runner::RunStem(const Inputs& inputs, float* board) const {
  const std::vector<float> bias = Times(model().global_stem, inputs.globals.data());
  const int channels = static_cast<int>(bias.size());
  std::ranges::copy(empty_board_, board);
  for (int cell = 0; cell < size_ * size_; ++cell) {
    AddScaled(board + cell * channels, bias.data(), 1, channels);
    for (std::uint32_t planes = inputs.cells[cell]; planes != 0; planes &= planes - 1)
      AddPlane(std::countr_zero(planes), cell, board);
  }
}

Planes Runner::Apply(const Layer& layer, Planes from, std::size_t depth) {
  const Filter& filter = (*filters_)[layer.convolution];
  const Planes to = PlanesAt(depth, filter.outputs, from.boards);
  Convolve(layer.norm, filter, from, to, Write::kOver, scratch_);
  return to;
}

void Runner::RunBlocks(const std::vector<Block>& blocks, Planes trunk, std::size_t depth) {
  for (const Block& block : blocks) {
    const Planes middle = Apply(block.first, trunk, depth);
    for (int board = 0; block.pooling && board < trunk.boards; ++board)
      AddPooledBias(*block.pooling, middle, board);
    RunBlocks(block.inner, middle, depth + 1);
    Convolve(block.last.norm, (*filters_)[block.last.convolution], middle, trunk, Write::kOnTop,
             scratch_);
  }
}

// Returns what was pooled.
std::vector<float> Runner::AddPooledBias(const Pooling& pooling, Planes planes, int board) const {
  std::vector<float> pooled =
      Pooled(pooling.norm, planes.From(pooling.offset), board, Head::kPolicy);
  const std::vector<float> bias = Times(pooling.to_bias, pooled.data());
  for (int cell = 0; cell < planes.area(); ++cell)
    AddScaled(planes.At(board * planes.area() + cell), bias.data(), 1, pooling.offset);
  return pooled;
}

// The means; those times a measure of the board's size; and the maxima, or for the value the means
// times a measure of its area.
std::vector<float> Runner::Pooled(const Norm& norm, Planes planes, int board, Head head) const {
  const int channels = norm.channels;
  std::vector<float> sums(Padded(channels));
  std::vector<float> maxima(Padded(channels));
  Pool(norm, planes, board, sums.data(), maxima.data());
  const float breadth = static_cast<float>(size_ - 14) / 10;
  std::vector<float> pooled(3 * channels);
  for (int channel = 0; channel < channels; ++channel) {
    const float mean = sums[channel] / planes.area();
    pooled[channel] = mean;
    pooled[channels + channel] = mean * breadth;
    pooled[2 * channels + channel] =
        head == Head::kValue ? mean * (breadth * breadth - 0.1F) : maxima[channel];
  }
  return pooled;
}

void Runner::RunPolicyHead(Planes heads, std::vector<Outputs>& outputs) {
  std::vector<std::vector<float>> passes(heads.boards);
  for (int board = 0; board < heads.boards; ++board) {
    passes[board] = AddPooledBias(model().policy_pooling, heads, board);
    for (const Dense& dense : model().pass) passes[board] = Through(dense, passes[board]);
  }
  const Planes logits = Apply(model().policy, heads, 0);
  for (int board = 0; board < heads.boards; ++board) {
    outputs[board].policy = ChannelOf(logits, board, 0);
    outputs[board].policy.push_back(passes[board][0]);
    if (model().pass.back().matrix.outputs == 1) continue;
    outputs[board].optimistic_policy = ChannelOf(logits, board, 1);
    outputs[board].optimistic_policy.push_back(passes[board][1]);
  }
}

void Runner::RunValueHead(Planes heads, std::vector<Outputs>& outputs) {
  const Planes ownership = Apply(model().ownership, heads, 0);
  for (int board = 0; board < heads.boards; ++board) {
    Outputs& own = outputs[board];
    own.ownership = ChannelOf(ownership, board, 0);
    for (float& share : own.ownership) share = 1 - 2 / (std::exp(2 * share) + 1);  // tanh
    const std::vector<float> hidden =
        Through(model().value_hidden, Pooled(model().ownership.norm, heads, board, Head::kValue));
    std::copy_n(Through(model().outcome, hidden).begin(), own.outcome.size(), own.outcome.begin());
    ReadScores(model(), Through(model().score, hidden), own);
  }
}

}  // namespace qiyuan::resnet
