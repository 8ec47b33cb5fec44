// Go's rules as KataGo's commands, queries and configuration files state them.

#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "rules/options.h"

namespace qiyuan::katago {

class Rules {
 public:
  Rules() = default;  // Those of the game `go`.
  Rules(const GameSpec& spec, bool friendly_pass);

  // A name such as "japanese", or an object as Text writes it.
  static absl::StatusOr<Rules> Parse(absl::string_view text);
  static absl::StatusOr<Rules> FromJson(const nlohmann::json& json);
  // By a key of that object, or of a configuration file. An unknown one is kNotFound.
  absl::Status Set(absl::string_view key, absl::string_view value);

  // Refuses rules that the game lacks. Spec then gives the nearest.
  absl::Status RequireSupported() const;
  std::string Spec(int size, double komi) const;
  std::string Text() const;

  double UsualKomi() const { return by_territory_ ? 6.5 : 7.5; }
  bool friendly_pass() const { return friendly_pass_; }
  bool EndsByAgreement() const { return friendly_pass_ || by_territory_; }

 private:
  // Indices of the choices.
  int ko_ = 0;
  int bonus_ = 0;
  int tax_ = 0;
  bool by_territory_ = false;
  bool suicide_ = false;
  bool has_button_ = false;
  bool friendly_pass_ = false;
};

// A string as it is, and anything else as JSON.
std::string PlainText(const nlohmann::json& json);
// Leaves out what is nested too deeply to mean anything. Discarded if it is no JSON.
nlohmann::json ParseJson(absl::string_view text);

}  // namespace qiyuan::katago
