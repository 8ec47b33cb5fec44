#include <hwy/targets.h>

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "eval/shogi/knowledge.h"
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

// A random nn.bin, and its value worked out afresh for each position from the format's description.
class PlainNetwork {
 public:
  explicit PlainNetwork(bool half_kp) : half_kp_(half_kp) {
    for (const std::uint32_t word :
         {0x7AF32F16U, half_kp ? 0x3E5AA6EEU : 0x5C6464A9U, 4U, 0U, 0U}) {
      Write(word);
    }
    biases_ = Draw<std::int16_t>(256, 40);
    // Rows repeat with a period that no king's share is a multiple of, to save time.
    rows_ = Draw<std::int16_t>(kDistinctRows * 256, 14);
    const std::string period = bytes_.substr(bytes_.size() - kDistinctRows * 512);
    const std::size_t end = bytes_.size() + ((half_kp ? 125388 : 1710) - kDistinctRows) * 512;
    while (bytes_.size() < end) bytes_ += period;
    bytes_.resize(end);
    Write(0x63337156U);
    for (const auto& [outputs, inputs] : {std::pair(32, 512), {32, 32}, {1, 32}}) {
      layers_.push_back({Draw<std::int32_t>(outputs, 2000),
                         Draw<std::int8_t>(outputs * inputs, inputs == 512 ? 12 : 60)});
    }
  }

  const std::string& bytes() const { return bytes_; }

  int Output(const Position& position) const {
    std::vector<int> values;
    for (const Color viewer : {position.mover(), Other(position.mover())}) {
      const std::vector<int> features = Features(position, viewer);
      for (int unit = 0; unit < 256; ++unit) {
        int sum = biases_[unit];
        for (const int feature : features) sum += rows_[feature % kDistinctRows * 256 + unit];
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
    if (half_kp_) {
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

  bool half_kp_;
  Rng rng_{1};
  std::string bytes_;
  std::vector<int> biases_;
  std::vector<int> rows_;
  std::vector<Layer> layers_;
};

TEST(StandardNetwork, EqualsThePlainSumsInBothShapes) {
  for (const bool half_kp : {false, true}) {
    const PlainNetwork plain(half_kp);
    Knowledge knowledge;
    // One shape is read as if there were no AVX-512, so that both vector paths are tried.
    hwy::SetSupportedTargetsForTest(half_kp ? HWY_BASELINE_SCALAR : 0);
    const absl::Status imported = knowledge.ImportNetwork(plain.bytes());
    hwy::SetSupportedTargetsForTest(0);
    ASSERT_EQ(imported, absl::OkStatus());
    knowledge.SetImportedDivisor(24);
    const std::vector<Position> positions = RandomGamePositions();
    for (std::size_t index = 0; index < positions.size(); ++index) {
      const Position& position = positions[index];
      const Score value = knowledge.Evaluate(State(position));
      const bool is_sampled = (positions.size() - index) % 7 == 1;
      if (!is_sampled || position.King(kBlack) == kNowhere) continue;
      ASSERT_EQ(value, plain.Output(position) / 24 * 100 / 90) << Notation::PositionText(position);
    }
  }
}

TEST(StandardNetwork, RefusesOtherFiles) {
  const std::string sound = PlainNetwork(false).bytes();
  const auto refusal = [](const std::string& bytes) {
    return std::string(StandardNetwork::Parse(bytes).status().message());
  };
  EXPECT_THAT(refusal("abc"), ::testing::HasSubstr("not a shogi network"));
  EXPECT_THAT(refusal(std::string(sound).replace(4, 1, "?")),
              ::testing::HasSubstr("shape is neither"));
  EXPECT_THAT(refusal(sound + "?"), ::testing::HasSubstr("shape needs"));
  EXPECT_THAT(refusal(sound.substr(0, 5000)), ::testing::HasSubstr("has 5000 bytes"));
}

TEST(ShogiLearning, EvaluationIsItsDescription) {
  testing::ExpectEvaluationIsItsDescription<Knowledge>(RandomGamePositions(), 1);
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

}  // namespace
}  // namespace qiyuan::inline QIYUAN_ISA::shogi
