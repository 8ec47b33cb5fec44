#include "eval/learn/weights.h"

#include <algorithm>
#include <cstdlib>

#include "eval/learn/sealed_file.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan {
namespace {

constexpr char kWeightsFormat[] = "qiyuan-weights";
constexpr int kWeightsVersion = 1;

// In the order of the file.
void ForEachPart(auto& weights, const auto& visit) {
  visit(std::span(weights.table));
  visit(std::span(weights.rows));
  visit(std::span(weights.outputs));
  visit(std::span(weights.patterns));
}

}  // namespace

Weights Weights::Blank(const TrainingSettings& training) {
  return {.layout = training.layout(), .table = std::vector<std::int16_t>(training.shape.terms)};
}

absl::StatusOr<Weights> Weights::Parse(absl::string_view bytes, const TrainingSettings& training) {
  QIYUAN_ASSIGN_OR_RETURN(const SealedFile file,
                          SealedFile::Open(bytes, kWeightsFormat, kWeightsVersion));
  if (file.Text("game") != training.name) {
    return BadInput("it is for ", Quoted(file.Text("game")), ", not for ", training.name);
  }
  QIYUAN_ASSIGN_OR_RETURN(const int layout, file.Number("layout", 1, training.layout()));
  const ModelShape& shape =
      layout == training.layout() ? training.shape : training.earlier_shapes[layout - 1];
  Weights weights = {.layout = layout,
                     .origin = file.Text("origin"),
                     .table = std::vector<std::int16_t>(shape.terms)};
  QIYUAN_ASSIGN_OR_RETURN(weights.width, file.Number("width", 0, shape.inputs > 0 ? kWidest : 0));
  if (!file.Text("patterns").empty()) {
    QIYUAN_ASSIGN_OR_RETURN(const int patterns, file.Number("patterns", 0, shape.patterns));
    weights.patterns.resize(patterns);
    weights.table.resize(shape.terms + patterns);
  }
  weights.rows.resize((shape.inputs + 1) * weights.width);
  weights.outputs.resize(shape.buckets * 2 * weights.width);
  std::size_t size = 0;
  ForEachPart(weights, [&](auto part) { size += part.size_bytes(); });
  if (weights.width % kWidthStep != 0 || file.payload.size() != size) {
    return BadInput("its size does not fit the evaluation of ", training.name);
  }
  const char* next = file.payload.data();
  ForEachPart(weights, [&](auto part) {
    std::copy_n(next, part.size_bytes(), reinterpret_cast<char*>(part.data()));
    next += part.size_bytes();
  });
  if (std::ranges::any_of(weights.outputs,
                          [](int one) { return std::abs(one) > kLargestOutput; })) {
    return BadInput("it has an output weight beyond ", kLargestOutput);
  }
  weights.table.insert(weights.table.begin() + shape.terms, training.shape.terms - shape.terms, 0);
  weights.rows.insert(weights.rows.end() - weights.width,
                      (training.shape.inputs - shape.inputs) * weights.width, 0);
  return weights;
}

std::string Weights::Serialize(const TrainingSettings& training) const {
  std::string payload;
  ForEachPart(*this, [&](auto part) {
    const auto* first = reinterpret_cast<const char*>(part.data());
    payload.append(first, first + part.size_bytes());
  });
  SealedFile file = {{{"game", training.name},
                      {"layout", absl::StrCat(training.layout())},
                      {"width", absl::StrCat(width)},
                      {"origin", origin}},
                     payload};
  if (!patterns.empty()) file.fields["patterns"] = absl::StrCat(patterns.size());
  return file.Seal(kWeightsFormat, kWeightsVersion);
}

std::shared_ptr<const Weights> BuiltInWeights(const TrainingSettings& training) {
  for (const EmbeddedFile& file : EmbeddedWeights()) {
    if (file.name == training.name) {
      return std::make_shared<Weights>(Weights::Parse(file.bytes, training).value());
    }
  }
  return std::make_shared<Weights>(Weights::Blank(training));
}

}  // namespace qiyuan
