// The keys of KataGo's configuration files that mean something here.

#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "engine/protocol/katago/rules.h"
#include "engine/settings/options.h"

namespace qiyuan::katago {

// The release of KataGo whose protocols these follow. GUIs refuse an engine that reports too old a
// one.
inline constexpr char kFollowedVersion[] = "1.16.0";

class Settings {
 public:
  static const std::vector<OptionSpec>& Specs();

  // A refusal changes nothing. An unknown key is kNotFound.
  absl::Status Set(absl::string_view key, absl::string_view value);
  // The same, but an unknown key is only noted, since KataGo has hundreds.
  absl::Status SetIfKnown(absl::string_view key, absl::string_view value);

  bool Has(const std::string& key) const { return given_.contains(key); }
  // The key has to be one of Specs, as spelt there.
  std::string Value(const std::string& key) const;
  double Number(const std::string& key) const { return std::stod(Value(key)); }
  const Rules& rules() const { return rules_; }
  // Those that might have changed how KataGo plays.
  const std::set<std::string>& ignored() const { return ignored_; }

  // 0 for no limit.
  std::uint64_t MostVisits() const;
  std::optional<Milliseconds> MostTime() const;
  // Changes only what has been given.
  EngineOptions AppliedTo(EngineOptions options) const;

 private:
  std::map<std::string, std::string> given_;
  std::set<std::string> ignored_;
  Rules rules_ = *Rules::Parse("chinese-kgs");
};

// KataGo's configurations ask for many threads to keep a GPU busy. Here more than this gain
// nothing.
int Cores();

}  // namespace qiyuan::katago
