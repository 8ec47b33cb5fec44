// The table of record formats.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "engine/io/encoding.h"
#include "engine/records/game_text.h"
#include "engine/records/record.h"
#include "engine/records/record_builder.h"
#include "engine/records/simplify.h"

namespace qiyuan::records {

struct Format {
  bool Holds(absl::string_view spec) const;

  std::string name;
  std::string extension;           // Without the dot.
  std::vector<std::string> games;  // None for all.

  // Whether a narrowed line gives the format away; if it is binary, whether the first bytes do.
  bool (*recognises)(absl::string_view text);
  std::optional<GameText> (*cut)(Source& source);
  // Has started the builder if it succeeds.
  absl::Status (*read)(absl::string_view game_text, RecordBuilder& builder);
  // Is given only legal games of its kind that fit its room, and returns UTF-8 unless it is binary.
  // Null if the format is only read.
  absl::StatusOr<std::string> (*write)(const Record& record) = nullptr;

  Room room = {};
  bool is_binary = false;
  // What stands between two games; nothing if other programs expect one game a file.
  std::optional<std::string> separator = "";
  std::string encoding = io::kUtf8;
  // What its specification says that a file is in, if that is not UTF-8 and declares nothing.
  std::string legacy_encoding = {};
  // A first line that declares UTF-8, for a game that does not fit the encoding.
  std::string utf8_mark = {};
  // If set, writes a legal move as the players of these games do.
  std::string (*players_notation)(const Game& before, const std::string& move) = nullptr;
};

// Where one extension or one kind of content has several, the first is meant.
const std::vector<Format>& Formats();

// By its name, or by the extension of a path. `spec` settles .txt, which several games use.
absl::StatusOr<const Format*> FindFormat(absl::string_view name_or_path,
                                         absl::string_view spec = "");

// The format of what the source holds; null if none fits. It takes nothing from the source.
const Format* RecogniseFormat(Source& source, absl::string_view spec);

// The legacy encoding of the format that the bytes are in if read so; empty if there is none.
std::string EncodingByFormat(absl::string_view bytes);

// What the bytes, written from the record in that format, leave out.
std::set<std::string> LossesInWriting(const Record& record, const Format& format,
                                      absl::string_view bytes);

// As WriteRecord.
absl::StatusOr<std::string> WriteInFormat(const Record& record, const Format& format);

// Defined in formats/.
std::vector<Format> QiyuanFormats();
std::vector<Format> KifFormats();
std::vector<Format> CsaFormats();
std::vector<Format> UsiFormats();
std::vector<Format> JkfFormats();
std::vector<Format> OthelloFormats();
std::vector<Format> SgfFormats();
std::vector<Format> GoServerFormats();
std::vector<Format> GomokuFormats();
std::vector<Format> XmlFormats();
std::vector<Format> PgnFormats();
std::vector<Format> XiangqiSiteFormats();
std::vector<Format> XqfFormats();
std::vector<Format> CcBridgeFormats();
std::vector<Format> DhtmlFormats();

}  // namespace qiyuan::records
