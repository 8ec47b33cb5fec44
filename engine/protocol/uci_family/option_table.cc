#include "engine/protocol/uci_family/option_table.h"

#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "rules/common/text.h"

namespace qiyuan::uci_family {

void OptionTable::Add(const std::string& name, OptionSpec option, Setter set) {
  const std::string key = std::exchange(option.key, name);
  entries_.push_back({{name, key}, OptionLine(dialect_, option), std::move(set)});
}

void OptionTable::Replace(const std::string& name, const std::string& initial, Setter set) {
  OptionSpec option = OptionSpec::Text(name, "");
  option.initial = initial;
  Entry& entry = *Find(name);
  entry.line = OptionLine(dialect_, option);
  entry.set = std::move(set);
}

void OptionTable::AddButton(const std::string& name, const std::function<void()>& press) {
  entries_.push_back({{name}, ButtonLine(dialect_, name), [press](absl::string_view /*value*/) {
                        press();
                        return absl::OkStatus();
                      }});
}

void OptionTable::AddAlias(const std::string& alias, absl::string_view name) {
  Find(name)->names.push_back(alias);
}

std::string OptionTable::Announcement() const {
  return absl::StrJoin(entries_, "\n",
                       [](std::string* text, const Entry& entry) { text->append(entry.line); });
}

absl::Status OptionTable::Set(const Assignment& assignment) {
  if (const Entry* entry = Find(assignment.name)) return entry->set(assignment.value);
  const auto add_name = [](std::string* text, const Entry& entry) { text->append(entry.names[0]); };
  return absl::NotFoundError(absl::StrCat("unknown option ", Quoted(assignment.name),
                                          "; choose from ",
                                          absl::StrJoin(entries_, ", ", add_name)));
}

OptionTable::Entry* OptionTable::Find(absl::string_view name) {
  for (Entry& entry : entries_) {
    for (const std::string& spelling : entry.names) {
      if (absl::EqualsIgnoreCase(spelling, name)) return &entry;
    }
  }
  return nullptr;
}

}  // namespace qiyuan::uci_family
