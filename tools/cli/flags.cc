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
  for (const FlagSpec& flag : usage.flags) {
    if (flag.value_name.empty()) {
      options.add_options()(flag.name, flag.help);
    } else {
      options.add_options()(flag.name, flag.help, cxxopts::value<std::string>(), flag.value_name);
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
                                     [&](const FlagSpec& flag) { return "-" + flag.name == name; });
  return is_flag ? "-" + word : word;
}

absl::Status Misuse(const Usage& usage, absl::string_view cause) {
  std::string flags;
  for (const FlagSpec& flag : usage.flags) {
    absl::StrAppend(&flags, " [--", flag.name, flag.value_name.empty() ? "" : " ", flag.value_name,
                    "]");
  }
  return BadInput(cause, "\nusage: qiyuan ", usage.synopsis, flags);
}

}  // namespace

absl::Status ParsedFlags::Read(const std::string& name, int min, int max, int& number) const {
  if (!Has(name)) return absl::OkStatus();
  QIYUAN_ASSIGN_OR_RETURN(number, ParseInt(values.at(name), "--" + name, min, max));
  return absl::OkStatus();
}

absl::Status ParsedFlags::Read(const std::string& name, double min, double max,
                               double& number) const {
  if (!Has(name)) return absl::OkStatus();
  QIYUAN_ASSIGN_OR_RETURN(number, ParseNumber(values.at(name), "--" + name, min, max));
  return absl::OkStatus();
}

absl::StatusOr<int> ParsedFlags::Threads() const {
  int threads = std::max<int>(std::thread::hardware_concurrency(), 1);
  QIYUAN_RETURN_IF_ERROR(Read("threads", 1, 1024, threads));
  return threads;
}

absl::StatusOr<std::uint64_t> ParsedFlags::Seed() const {
  return ParseInt64(ValueOr("seed", "0"), "--seed", 0, 1'000'000'000'000);
}

absl::StatusOr<std::optional<ParsedFlags>> ParseFlags(const Usage& usage,
                                                      const Arguments& arguments) {
  Arguments words = {"qiyuan"};
  for (const std::string& word : arguments) words.push_back(WithTwoDashes(usage, word));
  std::vector<const char*> pointers;
  for (const std::string& word : words) pointers.push_back(word.c_str());

  ParsedFlags parsed;
  try {
    cxxopts::Options options = Describe(usage);
    const auto result = options.parse(static_cast<int>(pointers.size()), pointers.data());
    if (result.count("help") > 0) {
      std::cout << options.help();
      return std::nullopt;
    }
    for (const auto& flag : result.arguments()) parsed.values[flag.key()] = flag.value();
    parsed.operands = result.unmatched();
  } catch (const cxxopts::exceptions::exception& error) {
    return Misuse(usage, absl::StrReplaceAll(error.what(), {{"‘", "'"}, {"’", "'"}}));
  }
  const int count = static_cast<int>(parsed.operands.size());
  if (count < usage.min_operands) return Misuse(usage, "too few arguments");
  if (count > usage.max_operands) {
    return Misuse(usage, "unexpected argument " + Quoted(parsed.operands[usage.max_operands]));
  }
  return parsed;
}

}  // namespace qiyuan
