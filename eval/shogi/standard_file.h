// The networks that shogi players already own: HalfKP and K-P, in YaneuraOu's nn.bin.

#pragma once

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "eval/learn/network_weights.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {

// HalfKP is the shape with king buckets.
absl::StatusOr<NetworkWeights> ParseStandardFile(absl::string_view bytes);

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
