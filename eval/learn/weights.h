#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "eval/learn/training_settings.h"

namespace qiyuan {

using PatternKey = std::uint32_t;

// The numbers of a learned evaluation, quantised. docs/training.md has the file format.
struct Weights {
  static constexpr int kHiddenOne = 255;  // A hidden unit is clipped between 0 and this.
  static constexpr int kOutputOne = 64;
  // These two keep a view's products within 16 bits, and their sum within 32.
  static constexpr int kLargestOutput = 127;
  static constexpr int kWidest = 256;
  static constexpr int kWidthStep = 32;

  // A table of zeroes, and no network.
  static Weights Blank(const TrainingSettings& training);
  // Refuses a damaged file, and one that was made for another game or a later layout. What an
  // earlier layout lacks is filled in with zeroes.
  static absl::StatusOr<Weights> Parse(absl::string_view bytes, const TrainingSettings& training);
  std::string Serialize(const TrainingSettings& training) const;

  int layout = 0;           // That of the file which they were read from.
  int width = 0;            // 0 without a network.
  std::string origin = {};  // How they were made.
  std::vector<std::int16_t> table = {};
  std::vector<std::int16_t> rows = {};     // One for each input, then the biases.
  std::vector<std::int16_t> outputs = {};  // For each bucket, the mover's view and then the other.
  std::vector<PatternKey> patterns = {};   // Whose weights end the table.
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
