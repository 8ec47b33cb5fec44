#include "eval/learn/choice.h"

#include <cstdint>

#include "eval/learn/kernels.h"
#include "eval/learn/network.h"

namespace qiyuan {

void Rate(const NetworkWeights& network, const Choice& choice, float unit,
          std::span<float> ratings) {
  for (int option = 0; option < choice.size(); ++option) ratings[option] = choice.base(option);
  const std::size_t width = network.shape.width;
  if (width == 0) return;
  alignas(64) std::int16_t shared[NetworkShape::kWidest];
  alignas(64) std::int16_t sums[NetworkShape::kWidest];
  UpdateSums(network.biases.data(), {shared, width}, network.rows.data(), choice.shared(), {});
  for (int option = 0; option < choice.size(); ++option) {
    UpdateSums(shared, {sums, width}, network.rows.data(), choice.own(option), {});
    const std::int64_t output = Network::Output(network, {sums, width}, {}, choice.bucket());
    ratings[option] += unit / Network::kValueOne * static_cast<float>(output);
  }
}

}  // namespace qiyuan
