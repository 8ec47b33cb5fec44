#include "tools/train/spsa.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"

namespace qiyuan::train {
namespace {

// `rounding`, from 0 to 1, is added to a whole number's value before it is rounded down.
std::string Setting(const Parameter& parameter, double value, double rounding) {
  if (parameter.is_whole) value = std::floor(value + rounding);
  return absl::StrFormat("%s=%.6g", parameter.name,
                         std::round(1000 * std::clamp(value, parameter.min, parameter.max)) / 1000);
}

}  // namespace

Spsa::Spsa(std::vector<Parameter> parameters, int trials)
    : parameters_(std::move(parameters)), trials_(trials) {
  constexpr double kShareOfValue = 0.3;
  for (const Parameter& parameter : parameters_) {
    const double least = parameter.is_whole ? 1 : 0.02;
    reaches_.push_back(std::max(kShareOfValue * std::abs(parameter.value), least));
  }
}

Spsa::Signs Spsa::Draw(Rng& rng) const {
  Signs signs(parameters_.size());
  for (int& sign : signs) sign = 2 * rng.Below(2) - 1;
  return signs;
}

std::string Spsa::Perturbed(const Signs& signs, int side, Rng& rng) const {
  std::vector<std::string> settings;
  for (std::size_t index = 0; index < parameters_.size(); ++index) {
    const Parameter& parameter = parameters_[index];
    settings.push_back(
        Setting(parameter, parameter.value + side * signs[index] * reaches_[index], rng.Unit()));
  }
  return absl::StrJoin(settings, ",");
}

// The gain is such that luck alone moves a parameter by less than its reach over the whole run,
// and it falls by Spall's exponent.
void Spsa::Learn(const Signs& signs, double lead) {
  const double progress = static_cast<double>(learned_++) / trials_;
  const double gain = 2 / std::sqrt(trials_ + 25.0) / std::pow(1 + 10 * progress, 0.602);
  for (std::size_t index = 0; index < parameters_.size(); ++index) {
    Parameter& parameter = parameters_[index];
    parameter.value = std::clamp(parameter.value + gain * lead * signs[index] * reaches_[index],
                                 parameter.min, parameter.max);
  }
}

std::string Spsa::Text() const {
  return absl::StrJoin(parameters_, ",", [](std::string* text, const Parameter& parameter) {
    text->append(Setting(parameter, parameter.value, 0.5));
  });
}

}  // namespace qiyuan::train
