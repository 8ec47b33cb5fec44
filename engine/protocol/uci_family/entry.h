#pragma once

#include <memory>
#include <utility>

#include "absl/strings/ascii.h"
#include "engine/protocol/protocol.h"
#include "engine/protocol/uci_family/dialect.h"
#include "engine/protocol/uci_family/lines.h"
#include "rules/common/status.h"

namespace qiyuan::uci_family {

inline bool IsHandshake(const Dialect& dialect, absl::string_view line) {
  return absl::StripAsciiWhitespace(line) == dialect.name;
}

// A dialect's row in the table of protocols.
inline ProtocolEntry Entry(const Dialect& dialect, const char* summary,
                           std::unique_ptr<Protocol> (*new_engine)(std::unique_ptr<Game>, Output&),
                           std::unique_ptr<qiyuan::Client> (*new_client)(Channel&)) {
  const auto start = [&dialect, new_engine](
                         absl::string_view spec,
                         Output& output) -> absl::StatusOr<std::unique_ptr<Protocol>> {
    QIYUAN_ASSIGN_OR_RETURN(std::unique_ptr<Game> game, NewGame(spec));
    QIYUAN_RETURN_IF_ERROR(CheckCarries(dialect, *game));
    return new_engine(std::move(game), output);
  };
  return {.name = dialect.name,
          .summary = summary,
          .default_game = dialect.game,
          .recognises = [&dialect](absl::string_view line) { return IsHandshake(dialect, line); },
          .new_engine = start,
          .new_client = new_client};
}

}  // namespace qiyuan::uci_family
