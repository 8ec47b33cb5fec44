#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/player/session.h"
#include "gtest/gtest.h"

namespace qiyuan::testing {

// Every game's name, and its sample specs.
std::vector<std::string> AllSpecs();
// For INSTANTIATE_TEST_SUITE_P.
std::string SpecAsTestName(const ::testing::TestParamInfo<std::string>& info);

// A session with a small table, in which `player` plays `spec`.
std::unique_ptr<Session> NewSession(const std::string& spec, const std::string& player,
                                    int seed = 0);

}  // namespace qiyuan::testing
