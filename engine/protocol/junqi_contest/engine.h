#pragma once

#include <cstdint>
#include <memory>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "engine/protocol/protocol.h"

namespace qiyuan::junqi_contest {

// The engine's side. `seed` chooses the deployments, since the protocol has no options.
absl::StatusOr<std::unique_ptr<Protocol>> NewEngine(absl::string_view spec, Output& output,
                                                    std::uint64_t seed);

}  // namespace qiyuan::junqi_contest
