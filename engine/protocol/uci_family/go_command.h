#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/protocol/uci_family/dialect.h"
#include "search/control.h"

namespace qiyuan::uci_family {

// The operands of `go` or `ponderhit`, in any order.
class GoCommand {
 public:
  static absl::StatusOr<GoCommand> Parse(const Dialect& dialect, Operands words);

  bool Has(const std::string& word) const { return values_.contains(word); }
  // Zero if the word is absent. "infinite" in place of the number counts as that switch too.
  std::int64_t Number(const std::string& word) const { return Has(word) ? values_.at(word) : 0; }
  // A number of moves or plies, cut down to one that is safe to reckon with.
  int Count(const std::string& word) const { return std::min<std::int64_t>(Number(word), 10000); }
  Milliseconds Time(const std::string& word) const { return Milliseconds(Number(word)); }
  const std::vector<std::string>& search_moves() const { return search_moves_; }

 private:
  absl::Status SetNumber(const std::string& word, absl::string_view text);

  std::map<std::string, std::int64_t> values_;
  std::vector<std::string> search_moves_;
};

}  // namespace qiyuan::uci_family
