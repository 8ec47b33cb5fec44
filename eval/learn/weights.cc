#include "eval/learn/weights.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "absl/strings/str_join.h"
#include "eval/learn/sealed_file.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan {
namespace {

constexpr char kWeightsFormat[] = "qiyuan-weights";
constexpr int kWeightsVersion = 4;

// In the order of the file.
void ForEachPart(auto& weights, const auto& visit) {
  const auto visit_layer = [&](auto& layer) {
    visit(std::span(layer.biases));
    visit(std::span(layer.weights));
  };
  const auto visit_network = [&](auto& network) {
    visit(std::span(network.rows));
    visit(std::span(network.biases));
    visit(std::span(network.point_rows));
    visit(std::span(network.outputs));
    for (auto& layer : network.layers) visit_layer(layer);
    visit_layer(network.value);
    visit_layer(network.policy);
  };
  visit(std::span(weights.table));
  visit_network(weights.network);
  visit(std::span(weights.patterns));
  visit_network(weights.actor);
  visit_network(weights.critic);
}

// A file has these fields only where they hold.
constexpr std::pair<const char*, bool NetworkShape::*> kSwitches[] = {
    {"king-buckets", &NetworkShape::by_king},
    {"policy", &NetworkShape::has_policy},
    {"alone", &NetworkShape::is_alone},
    {"by-point", &NetworkShape::by_point}};

absl::StatusOr<NetworkShape> ReadShape(const SealedFile& file, const ModelShape& game) {
  NetworkShape shape;
  QIYUAN_ASSIGN_OR_RETURN(shape.width, file.Number("width", 0, NetworkShape::kWidest));
  QIYUAN_ASSIGN_OR_RETURN(shape.layers, ParseLayers(file.Text("layers")));
  for (const auto& [key, member] : kSwitches) shape.*member = file.Text(key) == "yes";
  QIYUAN_RETURN_IF_ERROR(NetworkWeights::Check(shape, game));
  return shape;
}

// Its fields start with its name.
absl::StatusOr<NetworkWeights> BlankPartOfAgent(const SealedFile& file, const std::string& name,
                                                const ModelShape& game) {
  NetworkShape shape;
  QIYUAN_ASSIGN_OR_RETURN(shape.width, file.Number(name + "-width", 1, NetworkShape::kWidest));
  QIYUAN_ASSIGN_OR_RETURN(shape.layers, ParseLayers(file.Text(name + "-layers")));
  QIYUAN_RETURN_IF_ERROR(NetworkWeights::Check(shape, game));
  return NetworkWeights::Zeroes(shape, game);
}

void DescribePartOfAgent(const std::string& name, const NetworkShape& shape, SealedFile& file) {
  if (shape.width > 0) file.fields[name + "-width"] = absl::StrCat(shape.width);
  if (!shape.layers.empty()) file.fields[name + "-layers"] = absl::StrJoin(shape.layers, ",");
}

// Gives each king bucket rows of zeroes for the inputs that came later.
void AddInputs(int inputs, NetworkWeights& network) {
  const std::ptrdiff_t known = network.inputs * network.shape.width;
  const std::ptrdiff_t added = (inputs - network.inputs) * network.shape.width;
  for (std::ptrdiff_t end = std::ssize(network.rows); end > 0; end -= known) {
    network.rows.insert(network.rows.begin() + end, added, 0);
  }
  network.inputs = inputs;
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
  QIYUAN_ASSIGN_OR_RETURN(const NetworkShape network, ReadShape(file, shape));
  weights.network = NetworkWeights::Zeroes(network, shape);
  if (!file.Text("patterns").empty()) {
    QIYUAN_ASSIGN_OR_RETURN(const int patterns, file.Number("patterns", 0, shape.patterns));
    weights.patterns.resize(patterns);
    weights.table.resize(shape.terms + patterns);
  }
  if (!file.Text("actor-width").empty()) {
    QIYUAN_ASSIGN_OR_RETURN(weights.actor,
                            BlankPartOfAgent(file, "actor", training.practice.actor.shape));
    QIYUAN_ASSIGN_OR_RETURN(weights.critic,
                            BlankPartOfAgent(file, "critic", training.practice.critic.shape));
  }
  std::size_t size = 0;
  ForEachPart(weights, [&](auto part) { size += part.size_bytes(); });
  if (file.payload.size() != size) {
    return BadInput("its size does not fit the evaluation of ", training.name);
  }
  const char* next = file.payload.data();
  ForEachPart(weights, [&](auto part) {
    std::copy_n(next, part.size_bytes(), reinterpret_cast<char*>(part.data()));
    next += part.size_bytes();
  });
  constexpr int kLargest = NetworkWeights::kLargestWeight;
  for (const NetworkWeights* part : {&weights.network, &weights.actor, &weights.critic}) {
    if (std::ranges::any_of(part->outputs, [](int one) { return std::abs(one) > kLargest; })) {
      return BadInput("it has an output weight beyond ", kLargest);
    }
  }
  weights.table.insert(weights.table.begin() + shape.terms, training.shape.terms - shape.terms, 0);
  AddInputs(training.shape.inputs, weights.network);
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
                      {"width", absl::StrCat(network.shape.width)},
                      {"origin", origin}},
                     payload};
  if (!patterns.empty()) file.fields["patterns"] = absl::StrCat(patterns.size());
  if (!network.layers.empty()) file.fields["layers"] = absl::StrJoin(network.shape.layers, ",");
  for (const auto& [key, member] : kSwitches) {
    if (network.shape.*member) file.fields[key] = "yes";
  }
  DescribePartOfAgent("actor", actor.shape, file);
  DescribePartOfAgent("critic", critic.shape, file);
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
