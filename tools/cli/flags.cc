#include "tools/cli/flags.h"

#include <algorithm>
#include <iostream>
#include <thread>

// Its regular expressions are slow to compile, and overflow the stack on a long argument.
#define CXXOPTS_NO_REGEX
#include <cxxopts.hpp>

#include "absl/strings/str_replace.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan {
namespace {

cxxopts::Options Describe(const Usage& usage) {
  cxxopts::Options options("qiyuan " + usage.synopsis, usage.description + "\n");
  options.set_width(100);
  for (const Flag& flag : usage.flags) {
    if (flag.value_name.empty()) {
      options.add_options()(flag.name, flag.help);
    } else {
      const auto value = cxxopts::value<std::string>();
      if (!flag.initial.empty()) value->default_value(flag.initial);
      options.add_options()(flag.name, flag.help, value, flag.value_name);
    }
  }
  options.add_options()("h,help", "show this help");
  return options;
}

// cxxopts would read -name as a run of one-letter flags.
std::string WithTwoDashes(const Usage& usage, const std::string& word) {
  const std::string name = word.substr(0, word.find('='));
  const bool is_flag =
      name == "-help" || std::any_of(usage.flags.begin(), usage.flags.end(),
                                     [&](const Flag& flag) { return "-" + flag.name == name; });
  return is_flag && name.size() > 2 ? "-" + word : word;
}

absl::Status Misuse(const Usage& usage, absl::string_view cause) {
  std::string flags;
  for (const Flag& flag : usage.flags) {
    absl::StrAppend(&flags, " [--", flag.name, flag.value_name.empty() ? "" : " ", flag.value_name,
                    "]");
  }
  return BadInput(cause, "\nusage: qiyuan ", usage.synopsis, flags);
}

}  // namespace

int Processors() { return std::max<int>(std::thread::hardware_concurrency(), 1); }

absl::Status RunWithFlags(const Usage& usage, const Arguments& arguments,
                          const std::function<absl::Status(const Arguments&)>& run) {
  Arguments words = {"qiyuan"};
  for (const std::string& word : arguments) words.push_back(WithTwoDashes(usage, word));
  std::vector<const char*> pointers;
  for (const std::string& word : words) pointers.push_back(word.c_str());

  Arguments operands;
  try {
    cxxopts::Options options = Describe(usage);
    const auto result = options.parse(static_cast<int>(pointers.size()), pointers.data());
    if (result.count("help") > 0) {
      std::cout << options.help();
      return absl::OkStatus();
    }
    for (const auto& given : result.arguments()) {
      const Flag& flag = *std::ranges::find(usage.flags, given.key(), &Flag::name);
      if (flag.takes == Flag::Takes::kNothing && !given.as<bool>()) continue;
      const absl::Status status = flag.read({given.value()});
      if (!status.ok()) return BadInput("--", flag.name, ": ", status.message());
    }
    operands = result.unmatched();
  } catch (const cxxopts::exceptions::exception& error) {
    return Misuse(usage, absl::StrReplaceAll(error.what(), {{"‘", "'"}, {"’", "'"}}));
  }
  const int count = static_cast<int>(operands.size());
  if (count < usage.min_operands) return Misuse(usage, "too few arguments");
  if (count > usage.max_operands) {
    return Misuse(usage, "unexpected argument " + Quoted(operands[usage.max_operands]));
  }
  return run(operands);
}

}  // namespace qiyuan
