// This header and its source are C++17, since LEMON does not compile as C++20.

#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace qiyuan::tournament {

struct Edge {
  int one = 0;
  int other = 0;
  std::int64_t cost = 0;
};

// Each vertex's partner in the cheapest perfect matching, if there is one.
std::optional<std::vector<int>> CheapestMatching(int vertices, const std::vector<Edge>& edges);

}  // namespace qiyuan::tournament
