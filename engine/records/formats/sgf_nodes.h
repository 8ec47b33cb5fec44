// The nodes of an SGF tree, in whichever game.

#pragma once

#include <array>
#include <functional>
#include <string>
#include <vector>

#include "engine/records/formats/sgf.h"

namespace qiyuan::records {

inline constexpr std::array<const char*, 2> kColourLetters = {"B", "W"};

struct SgfDialect {
  // The position after the set-up of node number `index`; empty if that changes nothing.
  std::function<absl::StatusOr<std::string>(int index)> set_up;
  // A move's standard spelling.
  std::string (*move_at)(SgfPoint point, int size);
};

// Dictates all nodes with their marks and comments. The builder has been started.
absl::Status ReadSgfNodes(const std::vector<SgfNode>& nodes, const SgfDialect& dialect,
                          RecordBuilder& builder);

// The seat of the first move in the line from that node on.
std::optional<Seat> NextSgfMover(const std::vector<SgfNode>& nodes, int index);

// Whether the tree itself stands for a node's property, so that it is no mark.
bool IsSgfStructure(absl::string_view name);
// Whether a root's property is about the start's board rather than the game.
bool IsSgfMarkup(absl::string_view name);

Result ParseSgfResult(absl::string_view written);

// As a format's reader and writer.
absl::Status ReadSgf(absl::string_view game_text, RecordBuilder& builder);
absl::StatusOr<std::string> WriteSgf(const Record& whole);

}  // namespace qiyuan::records
