#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "rules/common/status.h"

namespace qiyuan::resnet {

// Refuses damage, and more bytes than weights could have been compressed from.
absl::StatusOr<std::string> Gunzip(absl::string_view bytes);

// The words and numbers of a model file. After the first fault it reads nothing more and gives
// harmless values, so that a caller needs to look at the status only at its end.
class ModelReader {
 public:
  explicit ModelReader(absl::string_view bytes) : rest_(bytes) {}

  const absl::Status& status() const { return status_; }
  template <typename... Pieces>
  void Require(bool condition, const Pieces&... cause) {
    if (!condition && status_.ok()) status_ = BadInput(cause...);
  }
  // The same, for a fault within the layer that was begun last.
  void RequireOfLayer(bool condition, absl::string_view cause);

  absl::string_view Word();
  void BeginLayer() { layer_ = Word(); }
  absl::string_view layer() const { return layer_; }
  int Integer(absl::string_view what, int min, int max);
  float Positive(absl::string_view what);
  // Empty after a fault. No memory is taken for numbers that the file does not hold.
  std::vector<float> Floats(std::size_t count);
  bool AtEnd() const;

 private:
  absl::string_view rest_;
  absl::string_view layer_;
  absl::Status status_;
};

}  // namespace qiyuan::resnet
