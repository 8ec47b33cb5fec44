// USI, UCCI and xiangqi's UCI all descend from chess's UCI. This folder holds what they share;
// each has a folder of its own for the rest.

#pragma once

#include <optional>
#include <string>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "search/score.h"

namespace qiyuan::uci_family {

// The words of a line after its first.
using Operands = absl::Span<const absl::string_view>;

// The spellings in which the protocols differ.
struct Dialect {
  const char* name;            // The handshake, whose answer ends with name + "ok".
  const char* game;            // The one game it carries.
  const char* position_word;   // What precedes a position's text.
  const char* start_text;      // The position that "startpos" stands for.
  const char* go_switches;     // Its own words of `go` that stand alone,
  const char* go_numbers;      // and those that a number follows.
  const char* no_move;         // The answer to `go` when there is no move to give.
  const char* message_prefix;  // Starts a line of free text.
  bool labels_options;         // Whether option lines have the words "name" and "value".
  bool has_seldepth;
  // What follows "score" in an info line, and its inverse.
  std::string (*score_text)(Score score);
  std::optional<Score> (*read_score)(Operands words);
};

// Starts a message about a refused command. Our clients look for it.
inline constexpr char kErrorMark[] = "error: ";

}  // namespace qiyuan::uci_family
