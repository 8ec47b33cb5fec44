// The rounds of a tuning run: a header with its terms, then each round's number and lead. The
// parameters' values follow from learning those again in the same order.

#pragma once

#include <functional>
#include <memory>
#include <string>

#include "tools/match/json_lines.h"

namespace qiyuan::train {

struct TuningRound {
  int number = 0;   // From 0.
  double lead = 0;  // The first engine's, from -1 to 1.
};

using RoundVisitor = std::function<absl::Status(TuningRound)>;

// A file with other terms is refused.
absl::Status ReadTuningFile(const std::string& path, const Json& terms, const RoundVisitor& visit);

class TuningFile {
 public:
  // Reads what the file holds, or starts it.
  static absl::StatusOr<TuningFile> Open(const std::string& path, const Json& terms,
                                         const RoundVisitor& visit);

  absl::Status Append(TuningRound round);

 private:
  explicit TuningFile(std::unique_ptr<JsonLinesFile> file) : file_(std::move(file)) {}

  std::unique_ptr<JsonLinesFile> file_;
};

}  // namespace qiyuan::train
