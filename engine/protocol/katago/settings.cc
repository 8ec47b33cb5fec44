#include "engine/protocol/katago/settings.h"

#include <algorithm>
#include <cmath>
#include <thread>
#include <utility>

#include "absl/strings/match.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "search/tuning.h"

namespace qiyuan::katago {
namespace {

constexpr std::int64_t kEndlessVisits = std::int64_t{1} << 50;
constexpr int kEndlessSeconds = 1'000'000;

constexpr std::pair<const char*, const char*> kTunedKeys[] = {
    {"cpuctExploration", "nn_cpuct"},
    {"cpuctExplorationLog", "nn_cpuct_log"},
    {"fpuReductionMax", "nn_fpu_reduction"},
    {"rootFpuReductionMax", "nn_root_fpu_reduction"},
    {"staticScoreUtilityFactor", "nn_static_score_utility"},
    {"dynamicScoreUtilityFactor", "nn_dynamic_score_utility"},
    {"lcbStdevs", "nn_lcb_stdevs"},
    {"rootNumSymmetriesToSample", "nn_root_symmetries"},
};

// Logs, devices and the like.
bool IsHousekeeping(absl::string_view key) {
  return std::ranges::any_of(
      Words("log nn cuda opencl trt metal homeDataDir numNN numEigen mutex gpu deviceToUse"),
      [&](absl::string_view start) { return absl::StartsWithIgnoreCase(key, start); });
}

}  // namespace

int Cores() { return std::max(1, static_cast<int>(std::thread::hardware_concurrency())); }

const std::vector<OptionSpec>& Settings::Specs() {
  constexpr Tuning::Network kUsual;
  static const std::vector<OptionSpec> specs = {
      OptionSpec::Integer("maxVisits", kEndlessVisits, 1, kEndlessVisits, ""),
      OptionSpec::Integer("maxPlayouts", kEndlessVisits, 1, kEndlessVisits, ""),
      OptionSpec::Number("maxTime", kEndlessSeconds, 0, kEndlessSeconds, ""),
      OptionSpec::Number("lagBuffer", 0.03, 0, 3600, ""),
      OptionSpec::Integer("numSearchThreads", 1, 1, 4096, ""),
      OptionSpec::Integer("numAnalysisThreads", 2, 1, 16'384, ""),
      OptionSpec::Integer("nnCacheSizePowerOfTwo", 16, -1, 48, ""),
      OptionSpec::Choice("reportAnalysisWinratesAs", {"SIDETOMOVE", "BLACK", "WHITE"}, ""),
      OptionSpec::Integer("analysisPVLen", 15, 1, 1000, ""),
      OptionSpec::Flag("quitWithoutWaiting", false, ""),
      OptionSpec::Flag("allowResignation", true, ""),
      OptionSpec::Number("resignThreshold", -0.9, -1, 0, ""),
      OptionSpec::Integer("defaultBoardSize", 19, 2, 19, ""),
      OptionSpec::Number("defaultKomi", 7.5, -400, 400, ""),
      OptionSpec::Number("cpuctExploration", kUsual.cpuct, 0, 10, ""),
      OptionSpec::Number("cpuctExplorationLog", kUsual.cpuct_log, 0, 10, ""),
      OptionSpec::Number("fpuReductionMax", kUsual.fpu_reduction, 0, 2, ""),
      OptionSpec::Number("rootFpuReductionMax", kUsual.root_fpu_reduction, 0, 2, ""),
      OptionSpec::Number("staticScoreUtilityFactor", kUsual.static_score_utility, 0, 1, ""),
      OptionSpec::Number("dynamicScoreUtilityFactor", kUsual.dynamic_score_utility, 0, 1, ""),
      OptionSpec::Number("lcbStdevs", kUsual.lcb_stdevs, 1, 12, ""),
      OptionSpec::Integer("rootNumSymmetriesToSample", kUsual.root_symmetries, 1, 8, ""),
      OptionSpec::Number("rootPolicyTemperature", 1, 1, 4, ""),
      OptionSpec::Number("wideRootNoise", 0, 0, 5, ""),
  };
  return specs;
}

absl::Status Settings::Set(absl::string_view key, absl::string_view value) {
  if (absl::EqualsIgnoreCase(key, "rules")) {
    QIYUAN_ASSIGN_OR_RETURN(rules_, Rules::Parse(value));
    return absl::OkStatus();
  }
  if (absl::EqualsIgnoreCase(key, "numSearchThreadsPerAnalysisThread")) key = "numSearchThreads";
  const absl::StatusOr<const OptionSpec*> spec = FindOption(Specs(), key);
  if (!spec.ok()) {
    const absl::Status status = rules_.Set(key, value);
    return absl::IsNotFound(status) ? absl::NotFoundError(absl::StrCat("unknown key ", Quoted(key)))
                                    : status;
  }
  // KataGo's own way to say "no limit" is a huge number.
  const bool is_endless =
      absl::StartsWith((*spec)->key, "max") && ParseNumber(value, key, (*spec)->max, INFINITY).ok();
  QIYUAN_ASSIGN_OR_RETURN(std::string checked,
                          (*spec)->Check(is_endless ? (*spec)->initial : value));
  given_[(*spec)->key] = std::move(checked);
  return absl::OkStatus();
}

absl::Status Settings::SetIfKnown(absl::string_view key, absl::string_view value) {
  absl::Status status = Set(key, value);
  if (!absl::IsNotFound(status)) return status;
  if (!IsHousekeeping(key)) ignored_.emplace(key);
  return absl::OkStatus();
}

std::string Settings::Value(const std::string& key) const {
  return Has(key) ? given_.at(key) : (*FindOption(Specs(), key))->initial;
}

std::uint64_t Settings::MostVisits() const {
  const double visits = std::min(Number("maxVisits"), Number("maxPlayouts"));
  return visits < kEndlessVisits ? static_cast<std::uint64_t>(visits) : 0;
}

std::optional<Milliseconds> Settings::MostTime() const {
  if (Number("maxTime") >= kEndlessSeconds) return std::nullopt;
  return Milliseconds(std::llround(1000 * Number("maxTime")));
}

EngineOptions Settings::AppliedTo(EngineOptions options) const {
  if (Has("numSearchThreads")) options.threads = std::min<int>(Number("numSearchThreads"), Cores());
  if (Has("lagBuffer")) options.lag = Milliseconds(std::llround(1000 * Number("lagBuffer")));
  if (Has("nnCacheSizePowerOfTwo")) {
    // An evaluation and its node take about 4 kB.
    options.hash_megabytes = 1 << std::clamp<int>(Number("nnCacheSizePowerOfTwo") - 8, 6, 10);
  }
  std::string tuning;
  for (const auto& [key, name] : kTunedKeys) {
    if (Has(key)) absl::StrAppend(&tuning, name, "=", Value(key), ",");
  }
  const double temperature = Number("rootPolicyTemperature") * (1 + 4 * Number("wideRootNoise"));
  if (!tuning.empty() || Has("rootPolicyTemperature") || Has("wideRootNoise"))
    options.eval.tuning = absl::StrCat(tuning, "nn_root_temperature=", temperature);
  return options;
}

}  // namespace qiyuan::katago
