#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "eval/learn/network_weights.h"
#include "eval/learn/training_settings.h"

namespace qiyuan {

using PatternKey = std::uint32_t;

// The numbers of a learned evaluation, quantised. docs/networks.md has the file format.
struct Weights {
  // A table of zeroes, and no network.
  static Weights Blank(const TrainingSettings& training);
  // Refuses a damaged file, and one that was made for another game or a later layout. What an
  // earlier layout lacks is filled in with zeroes.
  static absl::StatusOr<Weights> Parse(absl::string_view bytes, const TrainingSettings& training);
  std::string Serialize(const TrainingSettings& training) const;

  int layout = 0;           // That of the file which they were read from.
  std::string origin = {};  // How they were made.
  std::vector<std::int16_t> table = {};
  NetworkWeights network = {};
  std::vector<PatternKey> patterns = {};  // Whose weights end the table.
  // An agent's two networks; both or neither.
  NetworkWeights actor = {};
  NetworkWeights critic = {};
};

// Those that are part of the program, parsed anew; blank if it has none of that name.
std::shared_ptr<const Weights> BuiltInWeights(const TrainingSettings& training);

struct EmbeddedFile {
  absl::string_view name;
  absl::string_view bytes;
};
// The build defines this from the files in eval/weights/.
std::span<const EmbeddedFile> EmbeddedWeights();

}  // namespace qiyuan
