#pragma once

#include "search/knowledge.h"

namespace qiyuan {

// What one engine searches with, as its options have set it. Each search thread takes a copy.
template <Knowledge K>
struct SearchConfig {
  K knowledge = {};
  Tuning tuning = K::kTuning;
};

}  // namespace qiyuan
