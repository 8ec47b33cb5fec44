// Named, checked settings: the options of a game, and those of the engine.

#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace qiyuan {

struct OptionSpec {
  enum class Kind { kFlag, kInteger, kNumber, kChoice, kText };

  static OptionSpec Flag(std::string key, bool initial, std::string help);
  static OptionSpec Integer(std::string key, std::int64_t initial, std::int64_t min,
                            std::int64_t max, std::string help);
  static OptionSpec Number(std::string key, double initial, int min, int max, std::string help);
  // The first choice is the default.
  static OptionSpec Choice(std::string key, std::vector<std::string> choices, std::string help);
  // Any text; empty by default.
  static OptionSpec Text(std::string key, std::string help);

  // The value in its one standard spelling, or why it is not allowed.
  absl::StatusOr<std::string> Check(absl::string_view value) const;
  // The allowed values, for help texts.
  std::string Range() const;

  Kind kind = Kind::kFlag;
  std::string key;
  std::string initial;
  std::string help;
  std::vector<std::string> choices = {};
  std::int64_t min = 0;
  std::int64_t max = 0;
};

// Finds `key` in any letter case. The error lists the keys.
absl::StatusOr<const OptionSpec*> FindOption(const std::vector<OptionSpec>& options,
                                             absl::string_view key);

// A game's name and a value for each of its options: `name[:key=value,...]`.
class GameSpec {
 public:
  // `settings` is the part after the colon.
  static absl::StatusOr<GameSpec> Parse(std::string name, absl::string_view settings,
                                        const std::vector<OptionSpec>& options);

  const std::string& name() const { return name_; }
  // The shortest spelling: only the options that differ from their defaults.
  std::string Text() const;
  // Text() with one option changed; unchecked until it is parsed again.
  std::string TextWith(absl::string_view key, absl::string_view value) const;

  bool Has(absl::string_view key) const;
  // The game must have the option.
  const std::string& Value(absl::string_view key) const;
  bool Flag(absl::string_view key) const { return Value(key) == "true"; }
  int Integer(absl::string_view key) const;
  double Number(absl::string_view key) const;
  // The value's place among the option's choices.
  int Choice(absl::string_view key) const;

 private:
  struct Setting {
    OptionSpec option;
    std::string value;
  };

  const Setting& Find(absl::string_view key) const;

  std::string name_;
  std::vector<Setting> settings_;
};

}  // namespace qiyuan
