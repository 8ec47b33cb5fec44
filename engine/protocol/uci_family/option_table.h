#pragma once

#include <functional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "engine/protocol/uci_family/dialect.h"
#include "engine/protocol/uci_family/lines.h"
#include "rules/options.h"

namespace qiyuan::uci_family {

// The options that an engine announces, and what setting each one does.
class OptionTable {
 public:
  using Setter = std::function<absl::Status(absl::string_view value)>;

  explicit OptionTable(const Dialect& dialect) : dialect_(dialect) {}

  // Announces the option as `name`. Its own key is understood too.
  void Add(const std::string& name, OptionSpec option, Setter set);
  // Gives a text option that was added another default and setter.
  void Replace(const std::string& name, const std::string& initial, Setter set);
  void AddButton(const std::string& name, const std::function<void()>& press);
  // One more spelling, not announced, of an option already added.
  void AddAlias(const std::string& alias, absl::string_view name);

  std::string Announcement() const;
  // Names in any letter case. An unknown one fails with kNotFound.
  absl::Status Set(const Assignment& assignment);

 private:
  struct Entry {
    std::vector<std::string> names;  // The announced one first.
    std::string line;
    Setter set;
  };

  Entry* Find(absl::string_view name);

  const Dialect& dialect_;
  std::vector<Entry> entries_;
};

}  // namespace qiyuan::uci_family
