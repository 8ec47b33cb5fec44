// Puts one external engine through its protocol, a step at a time.

#pragma once

#include <functional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/protocol/protocol.h"
#include "tools/match/engine_settings.h"
#include "tools/match/run_context.h"

namespace qiyuan {

struct CheckResult {
  std::string step;
  std::string fault = {};                 // Empty if the step passed.
  std::vector<std::string> traffic = {};  // The last lines before a fault.
  std::vector<std::string> warnings = {};
};

// Reports each step as it ends. Fails only if the check itself cannot be made.
absl::Status CheckEngine(const EngineSettings& engine, const Game& start,
                         const Deadlines& deadlines,
                         const std::function<void(const CheckResult&)>& report);

// The first protocol whose handshake the engine answers.
absl::StatusOr<const ProtocolEntry*> DetectProtocol(EngineSettings engine);

}  // namespace qiyuan
