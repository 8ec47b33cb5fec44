#pragma once

#include <iostream>
#include <nlohmann/json.hpp>

namespace qiyuan {

// What --json prints: one object on one line. Bytes that are not UTF-8 are replaced.
inline void PrintJson(const nlohmann::ordered_json& object) {
  std::cout << object.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) << '\n';
}

}  // namespace qiyuan
