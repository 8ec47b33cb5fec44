#include <random>

#include "engine/protocol/junqi_contest/client.h"
#include "engine/protocol/junqi_contest/engine.h"
#include "engine/protocol/protocol.h"
#include "rules/common/text.h"

namespace qiyuan::junqi_contest {

void Register(ProtocolTable& table) {
  table.push_back({
      .name = "junqi-contest",
      .summary = "the junqi protocol of the Chinese computer games contest",
      .default_game = "junqi",
      // Gomocup has an INFO too, but never with a version alone.
      .recognises =
          [](absl::string_view line) {
            return Words(line) == std::vector<absl::string_view>{"INFO", "1.0"};
          },
      // An opponent would soon learn a deployment that came from a fixed seed.
      .new_engine = [](absl::string_view game,
                       Output& output) { return NewEngine(game, output, std::random_device()()); },
      .new_client = NewClient,
  });
}

}  // namespace qiyuan::junqi_contest
