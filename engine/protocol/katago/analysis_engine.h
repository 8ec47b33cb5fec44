#pragma once

#include <memory>

#include "engine/protocol/katago/settings.h"
#include "engine/protocol/protocol.h"

namespace qiyuan::katago {

// KataGo's JSON analysis protocol: a query on each line, and the answers as they are ready.
// `network` is a value of that engine option.
absl::StatusOr<std::unique_ptr<Protocol>> NewAnalysisEngine(const std::string& network,
                                                            const Settings& settings,
                                                            Output& output);

}  // namespace qiyuan::katago
