#include "eval/learn/weights.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "eval/learn/sealed_file.h"
#include "rules/text.h"

namespace qiyuan {
namespace {

constexpr char kWeightsFormat[] = "qiyuan-weights";
constexpr int kWeightsVersion = 1;

}  // namespace

Weights Weights::Blank(const Recipe& recipe) {
  return {.table = std::vector<std::int16_t>(recipe.shape.terms)};
}

absl::StatusOr<Weights> Weights::Parse(absl::string_view bytes, const Recipe& recipe) {
  QIYUAN_ASSIGN_OR_RETURN(const SealedFile file,
                          SealedFile::Open(bytes, kWeightsFormat, kWeightsVersion));
  if (file.Text("game") != recipe.name) {
    return BadInput("it is for ", Quoted(file.Text("game")), ", not for ", recipe.name);
  }
  QIYUAN_RETURN_IF_ERROR(file.Number("layout", recipe.layout, recipe.layout).status());

  const ModelShape& shape = recipe.shape;
  Weights weights = Blank(recipe);
  weights.origin = file.Text("origin");
  QIYUAN_ASSIGN_OR_RETURN(weights.width, file.Number("width", 0, shape.inputs > 0 ? kWidest : 0));
  weights.rows.resize((shape.inputs + 1) * weights.width);
  weights.outputs.resize(shape.buckets * 2 * weights.width);
  const std::size_t count = weights.table.size() + weights.rows.size() + weights.outputs.size();
  if (weights.width % kWidthStep != 0 || file.payload.size() != count * sizeof(std::int16_t)) {
    return BadInput("its size does not fit the evaluation of ", recipe.name);
  }
  const char* next = file.payload.data();
  for (auto* part : {&weights.table, &weights.rows, &weights.outputs}) {
    const std::size_t size = part->size() * sizeof(std::int16_t);
    std::copy_n(next, size, reinterpret_cast<char*>(part->data()));
    next += size;
  }
  if (std::ranges::any_of(weights.outputs,
                          [](int one) { return std::abs(one) > kLargestOutput; })) {
    return BadInput("it has an output weight beyond ", kLargestOutput);
  }
  return weights;
}

std::string Weights::Serialize(const Recipe& recipe) const {
  std::string payload;
  for (const auto* part : {&table, &rows, &outputs}) {
    const auto* first = reinterpret_cast<const char*>(part->data());
    payload.append(first, first + part->size() * sizeof(std::int16_t));
  }
  return SealedFile{{{"game", recipe.name},
                     {"layout", absl::StrCat(recipe.layout)},
                     {"width", absl::StrCat(width)},
                     {"origin", origin}},
                    payload}
      .Seal(kWeightsFormat, kWeightsVersion);
}

std::shared_ptr<const Weights> BuiltInWeights(const Recipe& recipe) {
  for (const EmbeddedFile& file : EmbeddedWeights()) {
    if (file.name == recipe.name) {
      return std::make_shared<Weights>(Weights::Parse(file.bytes, recipe).value());
    }
  }
  return std::make_shared<Weights>(Weights::Blank(recipe));
}

}  // namespace qiyuan
