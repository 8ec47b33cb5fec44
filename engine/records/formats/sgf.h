// The syntax of the Smart Game Format.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "engine/records/record_builder.h"

namespace qiyuan::records {

struct SgfNode {
  bool Has(absl::string_view name) const;
  // The property's first value, trimmed; empty if there is none.
  absl::string_view Value(absl::string_view name) const;

  Properties properties = {};
  int parent = -1;
  std::int64_t line = 0;  // Within its game, from 0.
};

// Counted from 0 at the top left.
struct SgfPoint {
  int column;
  int row;
};

// The nodes of one game's text, in its order; never none. On failure the builder is left at the
// faulty line.
absl::StatusOr<std::vector<SgfNode>> ParseSgf(absl::string_view text, RecordBuilder& builder);

// The main line of the first game in a file.
absl::StatusOr<std::vector<SgfNode>> ReadSgfMainLine(const std::string& path);

// Nothing if there is no value.
std::string SgfProperty(absl::string_view name, absl::string_view value);
// Those whose names SGF allows. Values of one name become a list.
std::string SgfProperties(const Properties& properties);
// "[dp]"
std::string SgfValue(SgfPoint point);

absl::StatusOr<SgfPoint> ParseSgfPoint(absl::string_view text, int size);
// Each of the property's values is a point, or a rectangle given by two corners.
absl::StatusOr<std::vector<SgfPoint>> SgfPoints(const SgfNode& node, const std::string& name,
                                                int size);
absl::StatusOr<int> SgfSize(const SgfNode& root, int usual);
// The seat that PL names, if the node has it.
absl::StatusOr<std::optional<Seat>> SgfPlayer(const SgfNode& node);

}  // namespace qiyuan::records
