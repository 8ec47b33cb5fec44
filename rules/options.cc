#include "rules/options.h"

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <utility>

#include "absl/strings/str_join.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan {

OptionSpec OptionSpec::Flag(std::string key, bool initial, std::string help) {
  return {Kind::kFlag, std::move(key), initial ? "true" : "false", std::move(help)};
}

OptionSpec OptionSpec::Integer(std::string key, std::int64_t initial, std::int64_t min,
                               std::int64_t max, std::string help) {
  return {Kind::kInteger, std::move(key), absl::StrCat(initial), std::move(help), {}, min, max};
}

OptionSpec OptionSpec::Number(std::string key, double initial, int min, int max, std::string help) {
  return {Kind::kNumber, std::move(key), absl::StrCat(initial), std::move(help), {}, min, max};
}

OptionSpec OptionSpec::Choice(std::string key, std::vector<std::string> choices, std::string help) {
  std::string initial = choices.front();
  return {Kind::kChoice, std::move(key), std::move(initial), std::move(help), std::move(choices)};
}

OptionSpec OptionSpec::Text(std::string key, std::string help) {
  return {Kind::kText, std::move(key), "", std::move(help)};
}

absl::StatusOr<std::string> OptionSpec::Check(absl::string_view value) const {
  if (kind == Kind::kText) return std::string(value);
  if (kind == Kind::kFlag) {
    QIYUAN_ASSIGN_OR_RETURN(const bool flag, ParseFlag(value, key));
    return flag ? "true" : "false";
  }
  if (kind == Kind::kInteger) {
    QIYUAN_ASSIGN_OR_RETURN(const std::int64_t integer, ParseInt64(value, key, min, max));
    return absl::StrCat(integer);
  }
  if (kind == Kind::kNumber) {
    QIYUAN_ASSIGN_OR_RETURN(const double number, ParseNumber(value, key, min, max));
    return absl::StrCat(number);
  }
  QIYUAN_ASSIGN_OR_RETURN(const int index, ParseChoice(value, key, choices));
  return choices[index];
}

std::string OptionSpec::Range() const {
  if (kind == Kind::kText) return "any text";
  if (kind == Kind::kFlag) return "true, false";
  if (kind == Kind::kChoice) return absl::StrJoin(choices, ", ");
  return absl::StrCat(min, " to ", max);
}

absl::StatusOr<const OptionSpec*> FindOption(const std::vector<OptionSpec>& options,
                                             absl::string_view key) {
  std::vector<std::string> keys;
  keys.reserve(options.size());
  for (const OptionSpec& option : options) keys.push_back(option.key);
  QIYUAN_ASSIGN_OR_RETURN(const int index, ParseChoice(key, "option", keys));
  return &options[index];
}

absl::StatusOr<GameSpec> GameSpec::Parse(std::string name, absl::string_view settings,
                                         const std::vector<OptionSpec>& options) {
  GameSpec spec;
  spec.name_ = std::move(name);
  for (const OptionSpec& option : options) spec.settings_.push_back({option, option.initial});
  std::vector<bool> given(options.size());
  for (const auto& [key, value] : SplitSettings(settings)) {
    QIYUAN_ASSIGN_OR_RETURN(const OptionSpec* option, FindOption(options, key));
    const std::size_t index = option - options.data();
    if (given[index]) return BadInput("the option ", option->key, " is given twice");
    given[index] = true;
    QIYUAN_ASSIGN_OR_RETURN(spec.settings_[index].value, option->Check(value));
  }
  return spec;
}

std::string GameSpec::Text() const {
  std::string text = name_;
  const char* separator = ":";
  for (const auto& [option, value] : settings_) {
    if (value == option.initial) continue;
    absl::StrAppend(&text, std::exchange(separator, ","), option.key, "=", value);
  }
  return text;
}

std::string GameSpec::TextWith(absl::string_view key, absl::string_view value) const {
  GameSpec changed = *this;
  changed.settings_[&Find(key) - settings_.data()].value = std::string(value);
  return changed.Text();
}

bool GameSpec::Has(absl::string_view key) const {
  return std::any_of(settings_.begin(), settings_.end(),
                     [&](const Setting& setting) { return setting.option.key == key; });
}

const std::string& GameSpec::Value(absl::string_view key) const { return Find(key).value; }

int GameSpec::Integer(absl::string_view key) const { return std::stoi(Value(key)); }

double GameSpec::Number(absl::string_view key) const {
  const auto& [option, value] = Find(key);
  return *ParseNumber(value, key, option.min, option.max);
}

int GameSpec::Choice(absl::string_view key) const {
  const auto& [option, value] = Find(key);
  return *ParseChoice(value, key, option.choices);
}

const GameSpec::Setting& GameSpec::Find(absl::string_view key) const {
  const auto found = std::find_if(settings_.begin(), settings_.end(), [&](const Setting& setting) {
    return setting.option.key == key;
  });
  assert(found != settings_.end());
  return *found;
}

}  // namespace qiyuan
