// The flags that the commands with reports share, and the printing that they ask for.

#pragma once

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "tools/cli/word_flags.h"
#include "tools/report/document.h"

namespace qiyuan::report {

struct Output {
  // They write to this object.
  std::vector<Flag> Flags();
  // Refuses flags that do not go together. To be asked before any work is done.
  absl::Status Check() const;

  // Ratings take a moment to fit, so they are left out when nothing shows them.
  bool ShowsRatings() const;
  // Writes the HTML file, if there is one, and prints the rest.
  absl::Status Write(const Document& document) const;

  std::vector<std::string> shown = {};  // The kinds of sheet for the terminal.
  std::string csv = {};                 // A kind of sheet; the last of that kind is printed.
  std::string html_file = {};
  bool json = false;
  rating::Scale scale = {};
  bool first_move = false;
};

}  // namespace qiyuan::report
