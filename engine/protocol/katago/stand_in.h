// What `katago gtp` and `katago benchmark` do. `network` is a value of that engine option.

#pragma once

#include <memory>
#include <string>

#include "engine/protocol/katago/settings.h"
#include "engine/protocol/protocol.h"

namespace qiyuan::katago {

absl::StatusOr<std::unique_ptr<Protocol>> NewGtpEngine(const std::string& network,
                                                       const Settings& settings, Output& output);

struct Speed {
  double visits = 0;  // Both in a second.
  double evaluations = 0;
};

// Searches so many positions, spread over a game that the network plays, each from nothing.
absl::StatusOr<Speed> MeasureSpeed(const std::string& network, const Settings& settings,
                                   int positions);

}  // namespace qiyuan::katago
