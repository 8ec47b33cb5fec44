#pragma once

#include <sstream>
#include <string>
#include <vector>

#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "engine/protocol/katago/stand_in.h"
#include "gtest/gtest.h"

namespace qiyuan::katago {

class NeedsGo : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!NewGame("go").ok()) GTEST_SKIP() << "built without Go";
  }
};

// The replies to commands that are separated by semicolons.
inline std::vector<std::string> GtpReplies(const std::string& network, absl::string_view commands,
                                           const Settings& settings = {}) {
  std::istringstream input(absl::StrReplaceAll(commands, {{";", "\n"}}));
  std::ostringstream stream;
  Output output(stream);
  Converse(*NewGtpEngine(network, settings, output).value(), input);
  return absl::StrSplit(stream.str(), "\n\n", absl::SkipEmpty());
}

}  // namespace qiyuan::katago
