#pragma once

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <cstdint>

namespace qiyuan::testing {

// Runs `check` with each of Highway's targets that this processor has, the scalar one included.
void InEachInstructionSet(const auto& check) {
  for (std::int64_t rest = hwy::SupportedTargets(); rest != 0; rest &= rest - 1) {
    SCOPED_TRACE(hwy::TargetName(rest & -rest));
    hwy::SetSupportedTargetsForTest(rest & -rest);
    check();
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace qiyuan::testing
