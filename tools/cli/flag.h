// A flag is declared once, with the variable that it sets. That variable's type and first value
// give the flag's type and default. flags.h and word_flags.h read command lines of them.

#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>

#include "rules/common/status.h"
#include "rules/common/text.h"
#include "search/control.h"
#include "tools/cli/command.h"

namespace qiyuan {

// The target has to outlive the flag. An optional one has no default.
struct Flag {
  enum class Takes { kNothing, kOneWord, kOptionalNumber, kKeyValues };

  static Flag Switch(std::string name, std::string help, bool& target);
  static Flag Text(std::string name, std::string value_name, std::string help, std::string& target);
  static Flag Seconds(std::string name, std::string help, std::optional<Milliseconds>& target);
  static Flag Json(bool& target) { return Switch("json", "print one JSON object", target); }

  // Both limits are allowed.
  template <typename Target, typename Limit>
  static Flag Number(std::string name, std::string help, Target& target, Limit min,
                     std::type_identity_t<Limit> max) {
    constexpr bool kWhole = std::is_integral_v<Limit>;
    const auto read = [&target, min, max](const std::string& word) -> absl::Status {
      if constexpr (kWhole) {
        QIYUAN_ASSIGN_OR_RETURN(target, ParseInt64(word, "the value", min, max));
      } else {
        QIYUAN_ASSIGN_OR_RETURN(target, ParseNumber(word, "the value", min, max));
      }
      return absl::OkStatus();
    };
    Flag flag = Value(std::move(name), kWhole ? "N" : "X", std::move(help), read);
    if constexpr (std::is_arithmetic_v<Target>) flag.initial = absl::StrCat(target);
    return flag;
  }
  template <typename Target>
  static Flag Seed(std::string help, Target& target) {
    return Number("seed", std::move(help), target, std::int64_t{0}, INT64_MAX);
  }

  // For targets that are no plain variable.
  static Flag Value(std::string name, std::string value_name, std::string help,
                    std::function<absl::Status(const std::string& word)> read);
  static Flag Integer(std::string name, std::string help, int min, int max,
                      std::function<void(int)> set);

  std::string name;  // Given with one dash or two.
  std::string value_name;
  std::string help;
  Takes takes = Takes::kNothing;
  std::function<absl::Status(const Arguments& words)> read;
  std::string initial = {};  // The default, for the help.
};

}  // namespace qiyuan
