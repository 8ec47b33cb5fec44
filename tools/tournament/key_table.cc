#include "tools/tournament/key_table.h"

#include "absl/strings/str_join.h"
#include "rules/common/status.h"

namespace qiyuan::tournament {

void KeyTable::Ignore(const std::string& name) {
  Add(name, [](const std::string&) { return absl::OkStatus(); });
}

void KeyTable::Text(const std::string& name, std::string& target) {
  Add(name, [&target](const std::string& value) {
    target = value;
    return absl::OkStatus();
  });
}

void KeyTable::Flag(const std::string& name, bool& target) {
  Add(name, [=, &target](const std::string& value) {
    QIYUAN_ASSIGN_OR_RETURN(target, ParseFlag(value, name));
    return absl::OkStatus();
  });
}

void KeyTable::Number(const std::string& name, double min, double max, double& target) {
  Add(name, [=, &target](const std::string& value) {
    QIYUAN_ASSIGN_OR_RETURN(target, ParseNumber(value, name, min, max));
    return absl::OkStatus();
  });
}

absl::Status KeyTable::Read(const Outline& outline, const Section& section) const {
  for (const Setting& setting : section.settings) {
    QIYUAN_RETURN_IF_ERROR(outline.At(setting.line, Read(setting)));
  }
  return absl::OkStatus();
}

absl::Status KeyTable::Read(const Setting& setting) const {
  std::vector<std::string> names;
  for (const auto& [name, read] : keys_) {
    const bool fits = name.ends_with('*') ? setting.key.starts_with(name.substr(0, name.size() - 1))
                                          : setting.key == name;
    if (fits) return read(setting.value);
    names.push_back(name);
  }
  return BadInput("unknown key ", Quoted(setting.key), "; the keys here are ",
                  absl::StrJoin(names, ", "));
}

}  // namespace qiyuan::tournament
