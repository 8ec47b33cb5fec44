// The headers that several formats have. Any other keeps the name that its file gave it.

#pragma once

#include <string>

#include "absl/strings/string_view.h"

namespace qiyuan::records {

// Marks that are not SGF's.
inline constexpr char kEndingMark[] = "ending";      // KIF's word, on a node without a move.
inline constexpr char kBookmarkMark[] = "bookmark";  // KIF's.
inline constexpr char kEngineLineMark[] = "line";    // What follows a score in CSA.
inline constexpr char kNagMark[] = "nag";            // PGN's, such as $1 or !?.
inline constexpr char kPrefaceMark[] = "preface";    // PGN's comment before a variation.

// A digit at the end of ours is a seat. An empty name means that the format has none.
struct HeaderNames {
  const char* own;
  const char* sgf;
  const char* pgn;
  const char* kif;
  const char* csa;
  const char* dhtml;
};
using Spelling = const char* HeaderNames::*;

// Both give back a name that has no other.
std::string OwnHeaderName(absl::string_view name, Spelling spelling);
std::string HeaderNameIn(absl::string_view own, Spelling spelling);

}  // namespace qiyuan::records
