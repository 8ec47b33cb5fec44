#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "eval/shogi/knowledge.h"
#include "eval/shogi/standard_file.h"
#include "gmock/gmock.h"
#include "tests/eval/learn/sums.h"
#include "tests/rules/shogi/positions.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {
namespace {

std::vector<Position> RandomGamePositions() {
  std::vector<Position> positions;
  PlayRandomGames<Position>(3, [&](const Position& position) { positions.push_back(position); });
  positions.push_back(FromSfen("lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1"));
  return positions;
}

// As in "HalfKP 256x2-32-32".
struct StandardShape {
  bool by_king;
  int width;
  int first;
  int second;
};

// A random nn.bin, and its value worked out afresh for each position from the format's description.
class PlainNetwork {
 public:
  PlainNetwork(StandardShape shape, std::uint32_t hash) : shape_(shape) {
    for (const std::uint32_t word : {0x7AF32F16U, hash, 4U}) Write(word);
    bytes_ += "Name";
    Write(0U);
    biases_ = Draw<std::int16_t>(shape.width, 40);
    // Rows repeat with a period that no king's share is a multiple of, to save time.
    rows_ = Draw<std::int16_t>(kDistinctRows * shape.width, 14);
    const std::size_t row = 2 * shape.width;
    const std::string period = bytes_.substr(bytes_.size() - kDistinctRows * row);
    const std::size_t end = bytes_.size() + ((shape.by_king ? 125388 : 1710) - kDistinctRows) * row;
    while (bytes_.size() < end) bytes_ += period;
    bytes_.resize(end);
    Write(0U);
    int inputs = 2 * shape.width;
    for (const int outputs : {shape.first, shape.second, 1}) {
      layers_.push_back({Draw<std::int32_t>(outputs, 2000),
                         Draw<std::int8_t>(outputs * inputs, layers_.empty() ? 12 : 60)});
      inputs = std::max(outputs, 32);
    }
  }

  const std::string& bytes() const { return bytes_; }

  int Output(const Position& position) const {
    std::vector<int> values;
    for (const Color viewer : {position.mover(), Other(position.mover())}) {
      const std::vector<int> features = Features(position, viewer);
      for (int unit = 0; unit < shape_.width; ++unit) {
        int sum = biases_[unit];
        for (const int feature : features)
          sum += rows_[feature % kDistinctRows * shape_.width + unit];
        values.push_back(std::clamp(sum, 0, 127));
      }
    }
    for (const Layer& layer : layers_) {
      std::vector<int> sums = layer.biases;
      for (std::size_t index = 0; index < layer.weights.size(); ++index) {
        sums[index / values.size()] += layer.weights[index] * values[index % values.size()];
      }
      if (sums.size() == 1) return sums[0];
      for (int& sum : sums) sum = std::clamp(sum >> 6, 0, 127);
      values = sums;
      values.resize(std::max<std::size_t>(sums.size(), 32));
    }
    return 0;
  }

 private:
  static constexpr int kDistinctRows = 1709;

  struct Layer {
    std::vector<int> biases;
    std::vector<int> weights;
  };

  std::vector<int> Features(const Position& position, Color viewer) const {
    const auto seen = [&](Square square) { return viewer == kBlack ? square : 80 - square; };
    std::vector<int> pieces;
    for (const Square square : Squares(position.Occupied())) {
      const Kind kind = position.KindAt(square);
      if (kind == kKing) continue;
      const std::map<Kind, int> bases = {{kPawn, 90},    {kLance, 252},  {kKnight, 414},
                                         {kSilver, 576}, {kBishop, 900}, {kHorse, 1062},
                                         {kRook, 1224},  {kDragon, 1386}};
      pieces.push_back((bases.contains(kind) ? bases.at(kind) : 738) + seen(square) +
                       (ColorOf(position.At(square)) == viewer ? 0 : 81));
    }
    const std::tuple<Kind, int, int> hands[] = {
        {kPawn, 1, 20},  {kLance, 39, 44},  {kKnight, 49, 54}, {kSilver, 59, 64},
        {kGold, 69, 74}, {kBishop, 79, 82}, {kRook, 85, 88}};
    for (const auto& [kind, own, enemy] : hands) {
      for (int k = 0; k < position.hand(viewer).Count(kind); ++k) pieces.push_back(own + k);
      for (int k = 0; k < position.hand(Other(viewer)).Count(kind); ++k)
        pieces.push_back(enemy + k);
    }
    pieces.resize(38);
    if (shape_.by_king) {
      for (int& piece : pieces) piece += 1548 * seen(position.King(viewer));
    } else {
      pieces.push_back(1548 + seen(position.King(viewer)));
      pieces.push_back(1629 + seen(position.King(Other(viewer))));
    }
    return pieces;
  }

  void Write(auto number) { bytes_.append(reinterpret_cast<const char*>(&number), sizeof number); }
  template <typename T>
  std::vector<int> Draw(int count, int largest) {
    std::vector<int> numbers(count);
    for (int& number : numbers)
      Write(static_cast<T>(number = rng_.Below(2 * largest + 1) - largest));
    return numbers;
  }

  StandardShape shape_;
  Rng rng_{1};
  std::string bytes_;
  std::vector<int> biases_;
  std::vector<int> rows_;
  std::vector<Layer> layers_;
};

constexpr std::uint32_t kKpHash = 0x5C6464A9;

TEST(StandardNetwork, EqualsThePlainSumsInEachShape) {
  // The wider ones are K-P, whose files are small.
  const std::pair<StandardShape, std::uint32_t> shapes[] = {{{false, 256, 32, 32}, kKpHash},
                                                            {{true, 256, 32, 32}, 0x3E5AA6EE},
                                                            {{false, 768, 16, 64}, 0x5C646065},
                                                            {{false, 1024, 8, 96}, 0x5C6475CB}};
  for (const auto& [shape, hash] : shapes) {
    const PlainNetwork plain(shape, hash);
    Knowledge knowledge;
    ASSERT_EQ(knowledge.ImportNetwork(plain.bytes()), absl::OkStatus());
    knowledge.SetImportedDivisor(24);
    const std::vector<Position> positions = RandomGamePositions();
    for (std::size_t index = 0; index < positions.size(); ++index) {
      const Position& position = positions[index];
      const Score value = knowledge.Evaluate(State(position));
      const bool is_sampled = (positions.size() - index) % (shape.width / 32 - 1) == 1;
      if (!is_sampled || position.King(kBlack) == kNowhere) continue;
      ASSERT_EQ(value, plain.Output(position) / 24 * 100 / 90) << Notation::PositionText(position);
    }
  }
}

TEST(StandardNetwork, RefusesOtherFiles) {
  const std::string sound = PlainNetwork({false, 256, 32, 32}, kKpHash).bytes();
  const auto refusal = [](const std::string& bytes) {
    return std::string(ParseStandardFile(bytes).status().message());
  };
  EXPECT_THAT(refusal("abc"), ::testing::HasSubstr("not a shogi network"));
  EXPECT_THAT(refusal(std::string(sound).replace(4, 1, "?")),
              ::testing::HasSubstr("known here: Name"));
  EXPECT_THAT(refusal(sound + "?"), ::testing::HasSubstr("K-P 256x2-32-32 needs"));
  EXPECT_THAT(refusal(sound.substr(0, 5000)), ::testing::HasSubstr("has 5000 bytes"));
}

TEST(ShogiLearning, EvaluationIsItsDescription) {
  testing::ExpectEvaluationIsItsDescription<Knowledge>(RandomGamePositions(), 1);
  testing::ExpectEvaluationIsItsDescription<Knowledge>(
      RandomGamePositions(), 1, {{.width = 32, .layers = {16}, .by_king = true, .is_alone = true}});
}

TEST(ShogiLearning, AQuietMovesOrderIsItsDescription) {
  const auto weights = testing::RandomWeights(Knowledge::DefaultTraining());
  Knowledge knowledge;
  knowledge.UseWeights(weights);
  int learned = 0;
  for (const Position& position : RandomGamePositions()) {
    const State state = knowledge.MakeState(position);
    MoveList moves;
    state.GenerateMoves(moves);
    if (moves.empty() || Knowledge::IsForcing(state, moves[0])) continue;
    const FeatureVector promise = Knowledge::DescribeMove(state, moves[0]);
    const double sum = promise.base + testing::TableSum(promise, *weights);
    ASSERT_EQ(Knowledge::Order(state, moves[0]), 64 * sum);
    learned += sum != promise.base;
  }
  EXPECT_GT(learned, 20);
}

TEST(ShogiPolicy, QuietMovesGetTogetherTheOrderThatEachGetsAlone) {
  Knowledge knowledge;
  knowledge.UseWeights(testing::RandomWeights(Knowledge::DefaultTraining()));
  for (const Position& position : RandomGamePositions()) {
    const State state = knowledge.MakeState(position);
    MoveList moves;
    Knowledge::GenerateQuiet(state, moves);
    std::vector<int> alone;
    for (const Move move : moves) alone.push_back(Knowledge::Order(state, move));
    std::vector<int> together(moves.size());
    Knowledge::OrderQuiet(state, {moves.begin(), moves.end()}, together);
    ASSERT_EQ(together, alone) << Notation::PositionText(position);
  }
}

}  // namespace
}  // namespace qiyuan::inline QIYUAN_ISA::shogi
