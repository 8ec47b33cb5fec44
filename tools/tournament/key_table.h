#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "tools/tournament/outline.h"

namespace qiyuan::tournament {

// The keys that a section may have, and where each value goes.
class KeyTable {
 public:
  using Reader = std::function<absl::Status(const std::string& value)>;

  // A name that ends in `*` stands for every key that begins so.
  void Add(const std::string& name, Reader read) { keys_.emplace_back(name, std::move(read)); }
  // For keys that are read elsewhere.
  void Ignore(const std::string& name);
  void Text(const std::string& name, std::string& target);
  void Flag(const std::string& name, bool& target);
  void Number(const std::string& name, double min, double max, double& target);

  template <typename Whole>
  void Integer(const std::string& name, int min, int max, Whole& target) {
    Add(name, [=, &target](const std::string& value) {
      QIYUAN_ASSIGN_OR_RETURN(target, ParseInt(value, name, min, max));
      return absl::OkStatus();
    });
  }

  absl::Status Read(const Outline& outline, const Section& section) const;

 private:
  absl::Status Read(const Setting& setting) const;

  std::vector<std::pair<std::string, Reader>> keys_;
};

}  // namespace qiyuan::tournament
