// KataGo's model file is a run of words, in which each layer has its name, its sizes and its
// weights. Later versions add fields.

#include "eval/resnet/model.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "eval/resnet/model_reader.h"
#include "rules/common/text.h"

namespace qiyuan::resnet {
namespace {

// Earlier versions have other inputs.
constexpr int kFirstVersion = 8;
constexpr int kLastVersion = 17;
constexpr int kMostChannels = 2048;
constexpr int kMostBlocks = 100;
constexpr int kMostInnerBlocks = 8;
constexpr int kAnyCount = 0;

// Both as one convolution, in which the second's outputs follow the first's padded ones.
Convolution Join(const Convolution& one, const Convolution& other) {
  Convolution both = {one.width, one.inputs, Padded(one.outputs) + other.outputs};
  for (int tap = 0; tap < one.width * one.width; ++tap) {
    for (int input = 0; input < one.inputs; ++input) {
      for (const Convolution* part : {&one, &other}) {
        const float* row = part->Row(tap, input);
        both.weights.insert(both.weights.end(), row, row + Padded(part->outputs));
      }
    }
  }
  return both;
}

Norm Unchanged(int channels) {
  return {channels, std::vector(Padded(channels), 1.0F), std::vector(Padded(channels), 0.0F)};
}

class ModelParser {
 public:
  explicit ModelParser(absl::string_view bytes) : in_(bytes) {}

  absl::StatusOr<Model> Parse() && {
    ReadHeader();
    ReadHeads(ReadTrunk());
    in_.Require(in_.AtEnd(), "it is damaged: it goes on after its last layer");
    QIYUAN_RETURN_IF_ERROR(in_.status());
    return std::move(model_);
  }

 private:
  void ReadHeader() {
    in_.BeginLayer();
    in_.Require(absl::SimpleAtoi(in_.Word(), &model_.version), "it is not a KataGo model");
    in_.Require(model_.version >= kFirstVersion && model_.version <= kLastVersion,
                "it has model version ", model_.version, ", and this program reads versions ",
                kFirstVersion, " to ", kLastVersion);
    model_.name = std::string(in_.layer());
    in_.Integer("the number of input planes", kInputPlanes, kInputPlanes);
    in_.Integer("the number of global inputs", kGlobalInputs, kGlobalInputs);
    if (model_.version >= 13) {
      in_.Positive("scale");
      for (float* scale :
           {&model_.mean_scale, &model_.stdev_scale, &model_.lead_scale, &model_.time_scale,
            &model_.value_error_scale, &model_.score_error_scale}) {
        *scale = in_.Positive("scale");
      }
    }
    if (model_.version >= 15) {
      in_.Require(in_.Word() == "0", "it imitates human ranks, which this program does not do");
      model_.assumes_suicide = in_.Integer("a flag", 0, 1) == 1;
      ReadSpareFields(6);
    }
  }

  void ReadSpareFields(int count) {
    for (; count > 0; --count) in_.Integer("a field of a later version", 0, 0);
  }

  // Returns the norm at its tip.
  Norm ReadTrunk() {
    in_.BeginLayer();
    const int blocks = in_.Integer("the number of blocks", 1, kMostBlocks);
    const int channels = ReadChannels(kAnyCount);
    for (int skipped = 0; skipped < 4; ++skipped) in_.Word();  // The layers repeat these sizes.
    const bool has_rms_norm = model_.version >= 15 && in_.Word() != "0";
    if (model_.version >= 15) ReadSpareFields(5);
    model_.stem = ReadConvolution(kInputPlanes, channels, /*widest=*/5);
    model_.global_stem = ReadMatrix(kGlobalInputs, channels);
    model_.blocks = ReadBlocks(blocks, channels, /*may_nest=*/true);
    in_.Require(!has_rms_norm, "it has an RMS norm, which this program lacks");
    return ReadNorm(channels);
  }

  std::vector<Block> ReadBlocks(int count, int channels, bool may_nest) {
    std::vector<Block> blocks;
    for (; count > 0 && in_.status().ok(); --count) {
      const absl::string_view kind = in_.Word();
      const bool nests = may_nest && kind == "nested_bottleneck_block";
      in_.Require(nests || kind == "ordinary_block" || kind == "gpool_block", "it has a ",
                  Quoted(kind), ", and this program runs only convolutional blocks");
      in_.BeginLayer();
      const int inner = nests ? in_.Integer("the number of blocks", 1, kMostInnerBlocks) : 0;
      Block& block = blocks.emplace_back();
      block.first.norm = ReadNorm(channels);
      Convolution first = ReadConvolution(channels, kAnyCount);
      const int middle = first.outputs;
      if (kind == "gpool_block") block.pooling = ReadPooling(first);
      block.first.convolution = Keep(std::move(first));
      block.inner = ReadBlocks(inner, middle, /*may_nest=*/false);
      block.last.norm = ReadNorm(middle);
      block.last.convolution = Keep(ReadConvolution(middle, channels));
    }
    return blocks;
  }

  Pooling ReadPooling(Convolution& beside) {
    const int biased = beside.outputs;
    const int pooled = ReadBeside(beside);
    return {Padded(biased), ReadNorm(pooled), ReadMatrix(3 * pooled, biased)};
  }

  // Joins a convolution to one of the same input, and returns the number of its outputs.
  int ReadBeside(Convolution& beside) {
    const Convolution added = ReadConvolution(beside.inputs, kAnyCount);
    in_.RequireOfLayer(added.width == beside.width, "differs in width from the one beside it");
    if (in_.status().ok()) beside = Join(beside, added);
    return added.outputs;
  }

  void ReadHeads(Norm tip) {
    in_.BeginLayer();
    int policies = model_.version == 16 ? 4 : model_.version >= 12 ? 2 : 1;
    if (model_.version >= 17) {
      policies = in_.Integer("the number of policies", 2, 4);
      ReadSpareFields(3);
    }
    Convolution heads = ReadConvolution(tip.channels, kAnyCount);
    const int channels = heads.outputs;
    model_.policy_pooling = ReadPooling(heads);
    model_.policy = {ReadNorm(channels), Keep(ReadConvolution(channels, policies))};
    int pass_inputs = model_.policy_pooling.to_bias.inputs;
    if (model_.version >= 15) {
      model_.pass.push_back(ReadDense(pass_inputs, channels));
      model_.pass.back().norm.activation = ReadActivation();
      pass_inputs = channels;
    }
    model_.pass.push_back({ReadMatrix(pass_inputs, policies), Unchanged(policies)});
    ReadValueHead(heads);
    model_.heads = {std::move(tip), Keep(std::move(heads))};
  }

  void ReadValueHead(Convolution& heads) {
    in_.BeginLayer();
    if (model_.version >= 17) ReadSpareFields(3);
    model_.value_offset = Padded(heads.outputs);
    const int channels = ReadBeside(heads);
    model_.ownership.norm = ReadNorm(channels);
    model_.value_hidden = ReadDense(3 * channels, kAnyCount);
    model_.value_hidden.norm.activation = ReadActivation();
    const int hidden = model_.value_hidden.matrix.outputs;
    model_.outcome = ReadDense(hidden, 3);
    model_.score = ReadDense(hidden, model_.version >= 9 ? 6 : 4);
    model_.ownership.convolution = Keep(ReadConvolution(channels, 1));
  }

  int ReadChannels(int expected) {
    const int channels = in_.Integer("the number of channels", 1, kMostChannels);
    in_.RequireOfLayer(expected == kAnyCount || channels == expected, "does not fit the others");
    return channels;
  }

  Convolution ReadConvolution(int inputs, int outputs, int widest = 3) {
    in_.BeginLayer();
    const int width = in_.Integer("the width", 1, widest);
    in_.RequireOfLayer(in_.Integer("the width", 1, widest) == width && width % 2 == 1,
                       "is not an odd square");
    Convolution convolution = {width, ReadChannels(inputs), ReadChannels(outputs)};
    in_.Integer("the dilation", 1, 1);
    in_.Integer("the dilation", 1, 1);
    ReadWeights(convolution);
    return convolution;
  }

  Convolution ReadMatrix(int inputs, int outputs) {
    in_.BeginLayer();
    Convolution matrix = {1, ReadChannels(inputs), ReadChannels(outputs)};
    ReadWeights(matrix);
    return matrix;
  }

  void ReadWeights(Convolution& convolution) {
    const std::size_t outputs = convolution.outputs;
    const std::size_t padded = Padded(convolution.outputs);
    const std::vector<float> weights =
        in_.Floats(outputs * convolution.inputs * convolution.width * convolution.width);
    convolution.weights.resize(weights.size() / outputs * padded);
    for (std::size_t row = 0; row < weights.size() / outputs; ++row)
      std::copy_n(&weights[row * outputs], outputs, &convolution.weights[row * padded]);
  }

  Dense ReadDense(int inputs, int outputs) {
    Dense dense = {ReadMatrix(inputs, outputs), {}};
    in_.BeginLayer();
    dense.norm = Unchanged(ReadChannels(dense.matrix.outputs));
    std::ranges::copy(in_.Floats(dense.norm.channels), dense.norm.bias.begin());
    return dense;
  }

  // A batch normalisation, folded into a scale and a bias, with the activation after it.
  Norm ReadNorm(int channels) {
    in_.BeginLayer();
    Norm norm = Unchanged(ReadChannels(channels));
    const float epsilon = in_.Positive("epsilon");
    const bool has_scale = in_.Integer("a flag", 0, 1) == 1;
    const bool has_bias = in_.Integer("a flag", 0, 1) == 1;
    const std::vector<float> means = in_.Floats(norm.channels);
    const std::vector<float> variances = in_.Floats(norm.channels);
    if (has_scale) std::ranges::copy(in_.Floats(norm.channels), norm.scale.begin());
    if (has_bias) std::ranges::copy(in_.Floats(norm.channels), norm.bias.begin());
    for (std::size_t channel = 0; channel < variances.size(); ++channel) {
      in_.RequireOfLayer(variances[channel] + epsilon > 0, "has a variance below zero");
      norm.scale[channel] /= std::sqrt(variances[channel] + epsilon);
      norm.bias[channel] -= norm.scale[channel] * means[channel];
    }
    norm.activation = ReadActivation();
    return norm;
  }

  Activation ReadActivation() {
    in_.BeginLayer();
    if (model_.version < 11) return Activation::kRelu;
    const absl::StatusOr<int> index = ParseChoice(
        in_.Word(), "activation",
        {"ACTIVATION_IDENTITY", "ACTIVATION_RELU", "ACTIVATION_MISH", "ACTIVATION_SILU"});
    in_.Require(index.ok(), index.status().message());
    return static_cast<Activation>(index.value_or(0));
  }

  int Keep(Convolution convolution) {
    model_.convolutions.push_back(std::move(convolution));
    return static_cast<int>(model_.convolutions.size()) - 1;
  }

  ModelReader in_;
  Model model_;
};

}  // namespace

absl::StatusOr<Model> Model::Parse(absl::string_view bytes) {
  if (!absl::StartsWith(bytes, "\x1F\x8B")) return ModelParser(bytes).Parse();
  QIYUAN_ASSIGN_OR_RETURN(const std::string plain, Gunzip(bytes));
  return ModelParser(plain).Parse();
}

}  // namespace qiyuan::resnet
