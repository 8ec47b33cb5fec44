// The networks that shogi players already own: HalfKP and K-P, both 256x2-32-32, in nn.bin.

#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "eval/shogi/inputs.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {

// A copy shares the weights. One thread at a time may use each.
class StandardNetwork {
 public:
  static absl::StatusOr<StandardNetwork> Parse(absl::string_view bytes);

  // For the side to move, before it is divided by FV_SCALE.
  std::int32_t Output(const Position& position);

 private:
  struct File;
  struct View {
    Accumulator sums;
    Viewpoint seen;
  };

  explicit StandardNetwork(std::shared_ptr<const File> file);

  std::shared_ptr<const File> file_;
  // By viewer and, in HalfKP, by its king's square, so that a king's move finds sums near its own.
  std::vector<View> views_;
};

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
