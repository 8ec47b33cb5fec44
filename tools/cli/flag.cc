#include "tools/cli/flag.h"

#include <cmath>

namespace qiyuan {

Flag Flag::Switch(std::string name, std::string help, bool& target) {
  return {std::move(name), "", std::move(help), Takes::kNothing, [&target](const Arguments&) {
            target = true;
            return absl::OkStatus();
          }};
}

Flag Flag::Value(std::string name, std::string value_name, std::string help,
                 std::function<absl::Status(const std::string&)> read) {
  return {std::move(name), std::move(value_name), std::move(help), Takes::kOneWord,
          [read = std::move(read)](const Arguments& words) { return read(words.front()); }};
}

Flag Flag::Text(std::string name, std::string value_name, std::string help, std::string& target) {
  Flag flag = Value(std::move(name), std::move(value_name), std::move(help),
                    [&target](const std::string& word) {
                      target = word;
                      return absl::OkStatus();
                    });
  flag.initial = target;
  return flag;
}

Flag Flag::Integer(std::string name, std::string help, int min, int max,
                   std::function<void(int)> set) {
  return Value(std::move(name), "N", std::move(help),
               [min, max, set = std::move(set)](const std::string& word) -> absl::Status {
                 QIYUAN_ASSIGN_OR_RETURN(const int value, ParseInt(word, "the value", min, max));
                 set(value);
                 return absl::OkStatus();
               });
}

Flag Flag::Seconds(std::string name, std::string help, std::optional<Milliseconds>& target) {
  const auto read = [&target](const std::string& word) -> absl::Status {
    QIYUAN_ASSIGN_OR_RETURN(const double seconds, ParseNumber(word, "the value", 0, 1e7));
    target = Milliseconds(std::llround(1000 * seconds));
    return absl::OkStatus();
  };
  Flag flag = Value(std::move(name), "SECONDS", std::move(help), read);
  if (target) flag.initial = absl::StrCat(static_cast<double>(target->count()) / 1000);
  return flag;
}

}  // namespace qiyuan
