#include "tests/support/specs.h"

#include <algorithm>

#include "absl/strings/ascii.h"

namespace qiyuan::testing {

std::vector<std::string> AllSpecs() {
  std::vector<std::string> specs;
  for (const GameInfo* info : ListGames()) {
    specs.push_back(info->name);
    for (const std::string& spec : info->sample_specs) {
      if (spec != info->name) specs.push_back(spec);
    }
  }
  return specs;
}

std::string SpecAsTestName(const ::testing::TestParamInfo<std::string>& info) {
  std::string name = info.param;
  std::replace_if(name.begin(), name.end(), std::not_fn(absl::ascii_isalnum), '_');
  return name;
}

std::unique_ptr<Session> NewSession(const std::string& spec, const std::string& player, int seed) {
  auto session = std::make_unique<Session>(NewGame(spec, seed).value());
  EXPECT_TRUE(session->SetOption("hash", "1").ok());
  EXPECT_TRUE(session->SetOption("seed", std::to_string(seed)).ok());
  EXPECT_TRUE(session->SetOption("player", player).ok());
  return session;
}

}  // namespace qiyuan::testing
