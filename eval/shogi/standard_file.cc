#include "eval/shogi/standard_file.h"

#include <bit>
#include <optional>
#include <span>

#include "absl/strings/escaping.h"
#include "eval/shogi/inputs.h"
#include "rules/common/status.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {
namespace {

constexpr std::uint32_t kFileVersion = 0x7AF32F16;

// How a header names its shape. It has a description too, which some trainers never update.
std::uint32_t HashOf(const NetworkShape& shape) {
  constexpr std::uint32_t kHalfKp = 0x5D69D5B8;
  constexpr std::uint32_t kKp = 0x3F5717FF;
  constexpr std::uint32_t kInputLayer = 0xEC42E90D;
  constexpr std::uint32_t kAffineLayer = 0xCC03DAE4;
  constexpr std::uint32_t kClippingLayer = 0x538D24C7;
  const auto affine = [](std::uint32_t below, int outputs) {
    return (kAffineLayer + outputs) ^ std::rotr(below, 1);
  };
  std::uint32_t layers = kInputLayer ^ 2 * shape.width;
  for (const int outputs : shape.layers) layers = affine(layers, outputs) + kClippingLayer;
  return (shape.by_king ? kHalfKp : kKp) ^ 2 * shape.width ^ affine(layers, 1);
}

std::optional<NetworkShape> ShapeOf(std::uint32_t hash) {
  constexpr int kStep = 128;
  for (const bool by_king : {true, false}) {
    for (int width = kStep; width <= NetworkShape::kWidest; width += kStep) {
      for (const int first : {8, 16, 32}) {
        for (const int second : {32, 64, 96}) {
          NetworkShape shape = {.width = width, .layers = {first, second}, .by_king = by_king};
          if (HashOf(shape) == hash) return shape;
        }
      }
    }
  }
  return std::nullopt;
}

ModelShape InputsOf(const NetworkShape& shape) {
  return {.inputs = shape.by_king ? kPieceInputs : kStandardInputs,
          .buckets = 1,
          .king_buckets = shape.by_king ? kSquares : 1};
}

// After the header. Each of the two parts starts with a hash, which the header's is made of.
std::size_t BytesOf(const NetworkShape& shape) {
  const auto layer = [](int inputs, int outputs) {
    return outputs * (sizeof(std::int32_t) + Layer::Padded(inputs));
  };
  const std::size_t rows = InputsOf(shape).king_buckets * InputsOf(shape).inputs;
  return 2 * sizeof(std::uint32_t) + (rows + 1) * shape.width * sizeof(std::int16_t) +
         layer(2 * shape.width, shape.layers[0]) + layer(shape.layers[0], shape.layers[1]) +
         layer(shape.layers[1], 1);
}

// Reads numbers in turn, and zeroes past the end.
class NumberReader {
 public:
  explicit NumberReader(absl::string_view bytes) : rest_(bytes) {}

  absl::string_view Bytes(std::size_t count) {
    const absl::string_view bytes = rest_.substr(0, count);
    rest_.remove_prefix(bytes.size());
    return bytes;
  }
  void Fill(auto& numbers) {
    const absl::string_view bytes = Bytes(std::span(numbers).size_bytes());
    bytes.copy(reinterpret_cast<char*>(std::data(numbers)), bytes.size());
  }
  std::uint32_t Word() {
    std::uint32_t word[1] = {};
    Fill(word);
    return word[0];
  }
  // The file has the weights by output and then by input.
  void FillLayer(auto& layer) {
    Fill(layer.biases);
    for (int index = 0; const char weight : Bytes(layer.weights.size())) {
      layer.weights[layer.PlaceOf(index / layer.inputs, index % layer.inputs)] =
          static_cast<std::int8_t>(weight);
      ++index;
    }
  }
  std::size_t left() const { return rest_.size(); }

 private:
  absl::string_view rest_;
};

}  // namespace

absl::StatusOr<NetworkWeights> ParseStandardFile(absl::string_view bytes) {
  constexpr int kMostQuoted = 200;
  NumberReader reader(bytes);
  if (reader.Word() != kFileVersion) return BadInput("it is not a shogi network");
  const std::optional<NetworkShape> shape = ShapeOf(reader.Word());
  const absl::string_view description = reader.Bytes(reader.Word());
  if (!shape) {
    return BadInput("its shape is not one of HalfKP or K-P that is known here: ",
                    absl::CHexEscape(description.substr(0, kMostQuoted)));
  }
  if (reader.left() != BytesOf(*shape)) {
    return BadInput("it has ", bytes.size(), " bytes, where ", shape->by_king ? "HalfKP " : "K-P ",
                    shape->width, "x2-", shape->layers[0], "-", shape->layers[1], " needs ",
                    bytes.size() - reader.left() + BytesOf(*shape));
  }
  NetworkWeights network = NetworkWeights::Zeroes(*shape, InputsOf(*shape));
  network.squares = false;
  reader.Word();
  reader.Fill(network.biases);
  reader.Fill(network.rows);
  reader.Word();
  for (HiddenLayer& layer : network.layers) reader.FillLayer(layer);
  reader.FillLayer(network.value);
  return network;
}

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
