// What SGF says of Go in particular.

#pragma once

#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/interface/game.h"
#include "engine/records/formats/sgf.h"
#include "engine/records/record_builder.h"

namespace qiyuan::records {

// SGF has no property for a ko rule other than the one that RU implies.
inline constexpr char kOwnKoRule[] = "QIYUANKO";

// Dictates a game of Go, whose moves are played as leniently as a GUI's. The record gives the size
// and, if it can, the komi. Its RU counts only if the builder has no hint of Go.
absl::Status ReadGoNodes(const std::vector<SgfNode>& nodes, RecordBuilder& builder);

// A main line's game before its move number `moves`, from 0, with the other options of `rules`.
absl::StatusOr<std::unique_ptr<Game>> GoFromSgf(std::vector<SgfNode> nodes, const GameSpec& rules,
                                                int moves);

// KM, RU and HA for a record. Its own headers keep their spelling as long as they are true.
Properties GoRootProperties(const Record& record, const Game& start);

// The vertex of the one stone that is marked with a cross at the start; otherwise empty.
std::string CrossedStone(const Record& record, const Game& start);

}  // namespace qiyuan::records
