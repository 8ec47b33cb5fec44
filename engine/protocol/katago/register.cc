#include "engine/protocol/katago/analysis_engine.h"
#include "rules/common/status.h"

namespace qiyuan::katago {

void Register(ProtocolTable& table) {
  table.push_back({
      .name = "kata-analysis",
      .summary = "speak KataGo's JSON analysis protocol, with the built-in network",
      .default_game = "go",
      .recognises = [](absl::string_view) { return false; },
      .new_engine = [](absl::string_view game,
                       Output& output) -> absl::StatusOr<std::unique_ptr<Protocol>> {
        if (game != "go") return BadInput("each query gives its own board and rules");
        return NewAnalysisEngine(kBuiltInNetwork, {}, output);
      },
  });
}

}  // namespace qiyuan::katago
