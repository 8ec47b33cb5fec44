#include "engine/records/formats/playok.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "engine/records/text.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::records {
namespace {

// As in "61,15": the game's number on the site, and the board's size.
std::pair<absl::string_view, absl::string_view> GameType(const Properties& tags) {
  return absl::StrSplit(ValueOf(tags, "GameType"), ',');
}

bool IsChoiceOfColour(absl::string_view word) { return word == "white" || word == "black"; }

std::string WithoutTagsAndComments(absl::string_view text) {
  std::string moves;
  while (!text.empty()) {
    const std::size_t start = std::min(text.find_first_of("[{;"), text.size());
    absl::StrAppend(&moves, text.substr(0, start), " ");
    text.remove_prefix(start);
    text.remove_prefix(std::min(text.find(absl::StartsWith(text, "{") ? '}' : '\n'), text.size()));
  }
  return moves;
}

}  // namespace

bool IsPlayOkGomoku(const Properties& tags) {
  const auto [game, size] = GameType(tags);
  // Our copy of such a game keeps the tag, but is in our own spelling.
  const bool names_game = !ValueOf(tags, "Game").empty();
  return (game == "60" || game == "61") && !size.empty() && !names_game;
}

RecordBuilder::Settings PlayOkSettings(const Properties& tags, absl::string_view game_text,
                                       absl::string_view hint) {
  const std::string moves = WithoutTagsAndComments(game_text);
  RecordBuilder::Settings settings = {
      {"size", std::string(GameType(tags).second)},
      {"opening", std::ranges::any_of(Words(moves), IsChoiceOfColour) ? "swap2" : "free"}};
  // The tags name no rule. Under this one a game of either usual rule can be played through.
  if (hint != "gomoku" && hint != "renju") settings["rule"] = "standard";
  return settings;
}

absl::Status PlayAsOnPlayOk(absl::string_view word, RecordBuilder& builder) {
  if (word == "--") return absl::OkStatus();
  if (IsChoiceOfColour(word))
    return builder.Play(builder.game().ToMove(), word == "white" ? "keep" : "swap", word);
  const bool must_choose =
      builder.game().Plies() == 3 && builder.game().spec().Value("opening") == "swap2";
  if (must_choose && absl::ascii_isdigit(word.back()))
    QIYUAN_RETURN_IF_ERROR(builder.Play("place2"));
  return builder.Play(word);
}

}  // namespace qiyuan::records
