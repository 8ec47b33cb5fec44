// The Smart Game Format, as far as a game's main line, and what its games have in common.

#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "engine/records/record_builder.h"

namespace qiyuan::records {

struct SgfNode {
  bool Has(const std::string& name) const { return properties.contains(name); }
  // The property's first value, trimmed; empty if there is none.
  absl::string_view Value(const std::string& name) const;

  // Each property's values, of which there is at least one, with escapes removed.
  std::map<std::string, std::vector<std::string>> properties = {};
  std::int64_t line = 0;  // Within its game, from 0.
};

// Counted from 0 at the top left.
struct SgfPoint {
  int column;
  int row;
};

// The nodes of one game's text, following the first variation at every fork; never none. The main
// line ends at the first closing bracket, so nothing here recurses, however deep the variations
// nest. On failure the builder is left at the faulty line.
absl::StatusOr<std::vector<SgfNode>> ParseSgfMainLine(absl::string_view text,
                                                      RecordBuilder& builder);

// The same for the first game in a file.
absl::StatusOr<std::vector<SgfNode>> ReadSgfMainLine(const std::string& path);

absl::StatusOr<SgfPoint> ParseSgfPoint(absl::string_view text, int size);
// Each of the property's values is a point, or a rectangle given by two corners.
absl::StatusOr<std::vector<SgfPoint>> SgfPoints(const SgfNode& node, const std::string& name,
                                                int size);
absl::StatusOr<int> SgfSize(const SgfNode& root, int usual);
// The seat that PL names, if the node has it.
absl::StatusOr<std::optional<Seat>> SgfPlayer(const SgfNode& node);

}  // namespace qiyuan::records
