#include "eval/shogi/standard_file.h"

#include <algorithm>
#include <bit>
#include <optional>

#include "absl/strings/escaping.h"
#include "eval/shogi/inputs.h"
#include "rules/common/status.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {
namespace {

constexpr std::uint32_t kFileVersion = 0x7AF32F16;

// How a header names its shape. It has a description too, which some trainers never update.
std::uint32_t HashOf(const StandardShape& shape) {
  constexpr std::uint32_t kHalfKp = 0x5D69D5B8;
  constexpr std::uint32_t kKp = 0x3F5717FF;
  constexpr std::uint32_t kInputLayer = 0xEC42E90D;
  constexpr std::uint32_t kAffineLayer = 0xCC03DAE4;
  constexpr std::uint32_t kClippingLayer = 0x538D24C7;
  const auto affine = [](std::uint32_t below, int outputs) {
    return (kAffineLayer + outputs) ^ std::rotr(below, 1);
  };
  std::uint32_t layers = kInputLayer ^ 2 * shape.width;
  for (const int outputs : {shape.first, shape.second}) {
    layers = affine(layers, outputs) + kClippingLayer;
  }
  return (shape.by_king ? kHalfKp : kKp) ^ 2 * shape.width ^ affine(layers, 1);
}

std::optional<StandardShape> ShapeOf(std::uint32_t hash) {
  constexpr int kStep = StandardShape::kWidthStep;
  for (const bool by_king : {true, false}) {
    for (int width = kStep; width <= StandardShape::kWidest; width += kStep) {
      for (const int first : {8, 16, 32}) {
        for (const int second : {32, 64, StandardShape::kWidestLayer}) {
          const StandardShape shape = {by_king, width, first, second};
          if (HashOf(shape) == hash) return shape;
        }
      }
    }
  }
  return std::nullopt;
}

std::size_t RowCount(const StandardShape& shape) {
  return shape.by_king ? kSquares * kPieceInputs : kStandardInputs;
}

// A narrow layer's successor has weights for inputs that do not exist.
int Padded(int inputs) { return std::max(inputs, DenseLayer::kInputStep); }

// After the header. Each of the two parts starts with a hash, which the header's is made of.
std::size_t BytesOf(const StandardShape& shape) {
  const auto layer = [](int inputs, int outputs) {
    return outputs * (sizeof(std::int32_t) + Padded(inputs));
  };
  return 2 * sizeof(std::uint32_t) + (RowCount(shape) + 1) * shape.width * sizeof(std::int16_t) +
         layer(2 * shape.width, shape.first) + layer(shape.first, shape.second) +
         layer(shape.second, 1);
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
  template <typename T, typename Vector = std::vector<T>>
  Vector Read(std::size_t count) {
    Vector numbers(count);
    const absl::string_view bytes = Bytes(count * sizeof(T));
    bytes.copy(reinterpret_cast<char*>(numbers.data()), bytes.size());
    return numbers;
  }
  std::uint32_t Word() { return Read<std::uint32_t>(1).front(); }
  DenseLayer Layer(int inputs, int outputs) {
    const auto biases = Read<std::int32_t>(outputs);
    return {biases, Read<std::int8_t>(Padded(inputs) * outputs)};
  }
  std::size_t left() const { return rest_.size(); }

 private:
  absl::string_view rest_;
};

}  // namespace

absl::StatusOr<StandardFile> StandardFile::Parse(absl::string_view bytes) {
  constexpr int kMostQuoted = 200;
  NumberReader reader(bytes);
  if (reader.Word() != kFileVersion) return BadInput("it is not a shogi network");
  const std::optional<StandardShape> shape = ShapeOf(reader.Word());
  const absl::string_view description = reader.Bytes(reader.Word());
  if (!shape) {
    return BadInput("its shape is not one of HalfKP or K-P that is known here: ",
                    absl::CHexEscape(description.substr(0, kMostQuoted)));
  }
  if (reader.left() != BytesOf(*shape)) {
    return BadInput("it has ", bytes.size(), " bytes, where ", shape->by_king ? "HalfKP " : "K-P ",
                    shape->width, "x2-", shape->first, "-", shape->second, " needs ",
                    bytes.size() - reader.left() + BytesOf(*shape));
  }
  reader.Word();
  auto biases = reader.Read<std::int16_t>(shape->width);
  auto rows = reader.Read<std::int16_t, Rows>(RowCount(*shape) * shape->width);
  reader.Word();
  return StandardFile{.shape = *shape,
                      .biases = std::move(biases),
                      .rows = std::move(rows),
                      .first = reader.Layer(2 * shape->width, shape->first),
                      .second = reader.Layer(shape->first, shape->second),
                      .output_bias = reader.Word(),
                      .outputs = reader.Read<std::int8_t>(shape->second)};
}

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
