#include "engine/records/game_text.h"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "engine/io/encoding.h"
#include "engine/records/limits.h"
#include "engine/records/text.h"
#include "rules/common/status.h"

namespace qiyuan::records {
namespace {

void MoveInto(GameText& game_text, Source& source, absl::string_view text) {
  game_text.text.append(text.data(), text.size());
  source.Take(text.size());
  if (game_text.text.size() > kMostGameBytes) {
    source.Fail(BadInput("a game is over ", kMostGameBytes >> 20, " MB long"));
  }
}

// Passes over mail headers, servers' counts and the like.
bool FindTree(Source& source) {
  for (absl::string_view line; !(line = source.PeekLine()).empty();) {
    const std::size_t open = line.find('(');
    if (open == 0) {
      const absl::string_view next =
          absl::StripLeadingAsciiWhitespace(source.PeekBlock().substr(1));
      // Sina leaves out the first semicolon.
      const bool is_property = next.size() > 2 && absl::ascii_isupper(next[0]) &&
                               absl::ascii_isupper(next[1]) && next[2] == '[';
      if (next.empty() || next.front() == ';' || is_property) return true;
    }
    source.Take(std::clamp<std::size_t>(open, 1, line.size()));
  }
  return false;
}

// Only a root has these, so the game before it must have lost its end.
bool OpensTree(absl::string_view line) {
  const absl::string_view head = line.substr(0, 80);
  return absl::StartsWith(head, "(;") &&
         ContainsAny(head, {"GM[1]", "GM[4]", "GM[Othello]", "FF[3]", "FF[4]", "SZ[19]"});
}

struct Brackets {
  void Pass(char letter) {
    if (std::exchange(escaped, false)) return;
    if (in_value) {
      escaped = has_escapes && letter == '\\';
      in_value = letter != ']';
    } else {
      in_value = letter == '[';
      depth += (letter == '(') - (letter == ')');
    }
  }

  bool has_escapes;
  bool in_value = false;
  bool escaped = false;
  int depth = 0;
};

}  // namespace

std::optional<GameText> CutLines(Source& source, LineRole (*role_of)(absl::string_view)) {
  GameText game_text{.first_line = source.line()};
  bool has_content = false;
  bool has_opener = false;
  bool has_body = false;
  for (absl::string_view line; !(line = source.PeekLine()).empty();) {
    const std::string narrow = io::Narrowed(line);
    const LineRole role = narrow.empty() ? LineRole::kFiller : role_of(narrow);
    if (role == LineRole::kOpener && std::exchange(has_opener, true)) break;
    if ((role == LineRole::kOpener || role == LineRole::kHeader) && has_body) break;
    has_body |= role == LineRole::kBody;
    has_content |= role != LineRole::kFiller;
    MoveInto(game_text, source, line);
  }
  if (!has_content || !source.status().ok()) return std::nullopt;
  return game_text;
}

std::optional<GameText> CutOneLine(Source& source) {
  for (absl::string_view line; !(line = source.PeekLine()).empty();) {
    GameText game_text{io::Narrowed(line.substr(0, line.find_first_of("#%"))), source.line()};
    source.Take(line.size());
    if (!game_text.text.empty()) return game_text;
  }
  return std::nullopt;
}

std::optional<GameText> CutWholeText(Source& source) {
  GameText game_text{.first_line = source.line()};
  for (absl::string_view line; !(line = source.PeekLine()).empty();)
    MoveInto(game_text, source, line);
  if (game_text.text.empty() || !source.status().ok()) return std::nullopt;
  return game_text;
}

std::optional<GameText> CutWholeBytes(Source& source) {
  GameText game_text{source.TakeBytes(kMostGameBytes + 1)};
  if (game_text.text.size() > kMostGameBytes) {
    source.Fail(BadInput("a game is over ", kMostGameBytes >> 20, " MB long"));
  }
  if (game_text.text.empty() || !source.status().ok()) return std::nullopt;
  return game_text;
}

std::optional<GameText> CutTree(Source& source, bool has_escapes) {
  if (!FindTree(source)) return std::nullopt;
  GameText game_text{.first_line = source.line()};
  Brackets brackets{has_escapes};
  for (absl::string_view line; !(line = source.PeekLine()).empty();) {
    if (!game_text.text.empty() && OpensTree(line)) break;
    std::size_t length = 0;
    do {
      brackets.Pass(line[length++]);
    } while (length < line.size() && brackets.depth > 0 && brackets.depth <= kMostNesting);
    MoveInto(game_text, source, line.substr(0, length));
    if (brackets.depth > kMostNesting) {
      source.Fail(BadInput("variations are nested over ", kMostNesting, " deep"));
    }
    if (brackets.depth == 0) break;
  }
  if (!source.status().ok()) return std::nullopt;
  return game_text;
}

}  // namespace qiyuan::records
