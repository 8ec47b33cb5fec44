// Cutting a file into its games before any is read, so that a damaged one spoils no other.

#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "absl/strings/string_view.h"
#include "engine/records/source.h"

namespace qiyuan::records {

// The text or the bytes of one game.
struct GameText {
  std::string text = {};
  std::int64_t first_line = 0;  // 0 in a binary file.
};

enum class LineRole {
  kFiller,  // Blank, or a comment.
  kOpener,  // A header of which a game has just one.
  kHeader,  // Starts a new game if it follows a body.
  kBody,
};

// `role_of` is given narrowed lines that are not blank. Nothing is returned at the end.
std::optional<GameText> CutLines(Source& source, LineRole (*role_of)(absl::string_view));
// For formats with a game on each line, and comments after # or %.
std::optional<GameText> CutOneLine(Source& source);
// For formats with one game a file.
std::optional<GameText> CutWholeText(Source& source);
std::optional<GameText> CutWholeBytes(Source& source);
// For SGF and GGF: from "(;" to the bracket that closes it. A backslash escapes only in SGF.
std::optional<GameText> CutTree(Source& source, bool has_escapes);

}  // namespace qiyuan::records
