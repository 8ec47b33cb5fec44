#include "eval/shogi/standard_network.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "eval/shogi/dense_layer.h"
#include "rules/common/status.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {
namespace {

constexpr std::uint32_t kFileVersion = 0x7AF32F16;
constexpr std::uint32_t kHalfKpHash = 0x3E5AA6EE;
constexpr std::uint32_t kKpHash = 0x5C6464A9;
constexpr int kViewWidth = 256;
constexpr int kHiddenWidth = 32;

// Reads numbers in turn, and zeroes past the end.
class NumberReader {
 public:
  explicit NumberReader(absl::string_view bytes) : bytes_(bytes) {}

  template <typename T>
  std::vector<T> Read(std::size_t count) {
    std::vector<T> numbers(count);
    const std::size_t size = count * sizeof(T);
    if (next_ + size <= bytes_.size()) std::memcpy(numbers.data(), bytes_.data() + next_, size);
    Skip(size);
    return numbers;
  }
  std::uint32_t Word() { return Read<std::uint32_t>(1).front(); }
  void Skip(std::size_t bytes) { next_ += bytes; }
  std::size_t consumed() const { return next_; }

 private:
  absl::string_view bytes_;
  std::size_t next_ = 0;
};

template <int kWidth>
void ReadLayer(NumberReader& reader, DenseLayer<kWidth>& layer) {
  const auto biases = reader.Read<std::int32_t>(kHiddenWidth);
  layer.Set(biases, reader.Read<std::int8_t>(kHiddenWidth * kWidth));
}

}  // namespace

struct StandardNetwork::File {
  bool by_king;
  std::vector<std::int16_t> biases;
  std::vector<std::int16_t> rows;
  DenseLayer<2 * kViewWidth> first;
  DenseLayer<kHiddenWidth> second;
  std::uint32_t output_bias;
  std::vector<std::int8_t> outputs;
};

absl::StatusOr<StandardNetwork> StandardNetwork::Parse(absl::string_view bytes) {
  NumberReader reader(bytes);
  if (reader.Word() != kFileVersion) return BadInput("it is not a shogi network");
  const std::uint32_t hash = reader.Word();
  if (hash != kHalfKpHash && hash != kKpHash) {
    return BadInput("its shape is neither HalfKP nor K-P 256x2-32-32");
  }
  auto file = std::make_shared<File>();
  file->by_king = hash == kHalfKpHash;
  reader.Skip(reader.Word());  // A description.
  // The two parts have hashes too, which the first one is made of.
  reader.Word();
  file->biases = reader.Read<std::int16_t>(kViewWidth);
  file->rows = reader.Read<std::int16_t>(
      (file->by_king ? kSquares * kPieceInputs : kStandardInputs) * kViewWidth);
  reader.Word();
  ReadLayer(reader, file->first);
  ReadLayer(reader, file->second);
  file->output_bias = reader.Word();
  file->outputs = reader.Read<std::int8_t>(kHiddenWidth);
  if (reader.consumed() != bytes.size()) {
    return BadInput("it has ", bytes.size(), " bytes, where its shape needs ", reader.consumed());
  }
  return StandardNetwork(std::move(file));
}

StandardNetwork::StandardNetwork(std::shared_ptr<const File> file)
    : file_(std::move(file)),
      views_(file_->by_king ? 2 * kSquares : 2, View{Accumulator(file_->biases), {}}) {}

std::int32_t StandardNetwork::Output(const Position& position) {
  alignas(32) DenseLayer<2 * kViewWidth>::Inputs activations;
  for (const Color viewer : {kBlack, kWhite}) {
    const Square king = file_->by_king ? SeenBy(viewer, KingOrHome(position, viewer)) : 0;
    const Input first = kPieceInputs * king;
    View& view = views_[viewer + 2 * king];
    InputChanges changes;
    view.seen.Show(position, viewer, file_->by_king, first, changes,
                   [&](Piece piece, Square square, auto& inputs) {
                     inputs.Add(first + BoardInput(viewer, piece, square));
                   });
    view.sums.Apply(changes, file_->rows.data());
    const std::int16_t* sums = view.sums.sums().data();
    std::uint8_t* half = &activations[viewer == position.mover() ? 0 : kViewWidth];
    for (int unit = 0; unit < kViewWidth; ++unit) {
      half[unit] =
          std::min<std::int16_t>(std::max<std::int16_t>(sums[unit], 0), kLargestActivation);
    }
  }
  const auto hidden = file_->second.Propagate(file_->first.Propagate(activations));
  std::uint32_t sum = file_->output_bias;
  for (int unit = 0; unit < kHiddenWidth; ++unit) sum += hidden[unit] * file_->outputs[unit];
  return static_cast<std::int32_t>(sum);
}

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
