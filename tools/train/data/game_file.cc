#include "tools/train/data/game_file.h"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <iterator>
#include <nlohmann/json.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/io/files.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "tools/match/json_lines.h"
#include "tools/train/data/frames.h"

namespace qiyuan::train {
namespace {

constexpr char kGameFileFormat[] = "qiyuan-self-play";
constexpr int kGameFileVersion = 2;

absl::StatusOr<SelfPlayedGame> GameFromJson(const Json& line) {
  const Json& number = line.at("number");
  if (number < 0 || number >= kMostGames) return BadInput("a game's number is out of range");
  SelfPlayedGame game = {number, line.at("spec"), line.at("moves")};
  game.start = line.value("start", "");
  game.is_recorded = line.value("recorded", false);
  if (line.contains("lead")) game.lead = line["lead"].get<double>();
  for (const Json& score : line.at("scores")) {
    const double size = score.is_null() ? 0 : score.get<double>();
    if (std::abs(size) > kWin) return BadInput("a score is too large");
    game.scores.push_back(score.is_null() ? std::nullopt : std::optional(static_cast<Score>(size)));
  }
  if (Words(game.moves).size() != game.scores.size()) return BadInput("each move needs one score");
  return game;
}

Json GameToJson(const SelfPlayedGame& game) {
  Json scores = Json::array();
  for (const auto& score : game.scores) scores.push_back(score ? Json(*score) : Json());
  Json line = {
      {"number", game.number}, {"spec", game.spec}, {"moves", game.moves}, {"scores", scores}};
  if (!game.start.empty()) line["start"] = game.start;
  if (game.is_recorded) line["recorded"] = true;
  if (game.lead) line["lead"] = *game.lead;
  return line;
}

// What some lines hold.
struct GameLines {
  struct Header {
    std::string format;
    int version;
    std::string game;
    std::string origin;
  };

  static absl::StatusOr<GameLines> Parse(absl::string_view text) {
    GameLines lines;
    const auto read = [&](const Json& line) -> absl::Status {
      if (line.contains("format")) {
        lines.header = {line["format"], line.at("version"), line.value("game", ""),
                        line.value("origin", "")};
      } else {
        QIYUAN_ASSIGN_OR_RETURN(lines.games.emplace_back(), GameFromJson(line));
      }
      return absl::OkStatus();
    };
    for (absl::string_view line : absl::StrSplit(text, '\n')) {
      line = absl::StripAsciiWhitespace(absl::StripPrefix(line, "\xEF\xBB\xBF"));
      if (line.empty() || line.front() == '#') continue;
      QIYUAN_RETURN_IF_ERROR(ReadJsonObject(Json::parse(line, nullptr, false), read));
    }
    return lines;
  }

  std::optional<Header> header;
  std::vector<SelfPlayedGame> games;
};

class Scanner {
 public:
  Scanner(const std::string& path, const std::string& family, const GameFileVisitor& visitor)
      : path_(path), family_(family), visitor_(visitor) {}

  absl::Status ScanFrames(std::istream& file) {
    return VisitFrames(file, [&](std::int64_t offset, std::int64_t size, const auto& text) {
      if (absl::IsOutOfRange(text.status())) cut_at_ = offset;
      absl::Status status =
          Take(text.ok() ? GameLines::Parse(*text) : text.status(), {offset, size},
               absl::StrCat(": bytes ", offset, " to ", offset + size));
      Flush();
      return status;
    });
  }

  absl::Status ScanText(std::istream& file) {
    Extent extent;
    std::string line;
    for (std::int64_t number = 1; std::getline(file, line); ++number) {
      extent = {extent.offset + extent.size, std::ssize(line) + (file.eof() ? 0 : 1)};
      QIYUAN_RETURN_IF_ERROR(Take(GameLines::Parse(line), extent, absl::StrCat(":", number)));
      if (games_.size() >= kGamesInPiece) Flush();
    }
    Flush();
    return absl::OkStatus();
  }

  bool has_header() const { return has_header_; }
  std::optional<std::int64_t> cut_at() const { return cut_at_; }

 private:
  absl::Status Take(absl::StatusOr<GameLines> lines, Extent extent, const std::string& place) {
    if (!lines.ok() || lines->header) Flush();
    if (!lines.ok()) {
      visitor_.damage(absl::StrCat(path_, place, ": ", lines.status().message()));
      return absl::OkStatus();
    }
    if (lines->header) QIYUAN_RETURN_IF_ERROR(TakeHeader(*lines->header));
    if (games_.empty()) extent_.offset = extent.offset;
    extent_.size = extent.offset + extent.size - extent_.offset;
    std::ranges::move(lines->games, std::back_inserter(games_));
    return absl::OkStatus();
  }

  absl::Status TakeHeader(const GameLines::Header& header) {
    if (header.format != kGameFileFormat) return BadInput(path_, " is not a self-play file");
    if (header.version > kGameFileVersion) {
      return BadInput(path_, ": version ", header.version, " needs a later qiyuan");
    }
    if (header.game != family_) {
      return BadInput(path_, " is for ", Quoted(header.game), ", not ", family_);
    }
    has_header_ = true;
    origin_ = header.origin;
    return absl::OkStatus();
  }

  void Flush() {
    if (!games_.empty()) visitor_.piece(extent_, origin_, games_);
    games_.clear();
  }

  const std::string& path_;
  const std::string& family_;
  const GameFileVisitor& visitor_;
  bool has_header_ = false;
  std::optional<std::int64_t> cut_at_;
  std::string origin_;
  Extent extent_;
  std::vector<SelfPlayedGame> games_;
};

std::string HeadOf(const std::string& path) {
  constexpr int kHead = 1000;
  return ReadExtent(path, {0, kHead}).value_or("");
}

// By its name too, since its first bytes may be the damaged ones.
bool IsCompressed(const std::string& path) {
  return StartsFrame(HeadOf(path)) || absl::EndsWithIgnoreCase(path, ".zst");
}

}  // namespace

bool IsGameFile(const std::string& path) {
  const std::string name = io::TextOf(io::PathOf(path).filename());
  return IsCompressed(path) || absl::StrContains(HeadOf(path), kGameFileFormat) ||
         (name.starts_with("games-") && name.ends_with(".jsonl"));
}

absl::Status ScanGameFile(const std::string& path, const std::string& family,
                          const GameFileVisitor& visitor) {
  std::ifstream file;
  QIYUAN_RETURN_IF_ERROR(io::OpenToRead(path, file));
  Scanner scanner(path, family, visitor);
  return IsCompressed(path) ? scanner.ScanFrames(file) : scanner.ScanText(file);
}

absl::StatusOr<std::string> ReadExtent(const std::string& path, Extent extent) {
  std::ifstream file;
  QIYUAN_RETURN_IF_ERROR(io::OpenToRead(path, file));
  std::string bytes(extent.size, 0);
  file.seekg(extent.offset).read(bytes.data(), extent.size);
  bytes.resize(file.gcount());
  return bytes;
}

absl::StatusOr<std::vector<SelfPlayedGame>> GamesInPiece(absl::string_view bytes) {
  QIYUAN_ASSIGN_OR_RETURN(const std::string text,
                          StartsFrame(bytes) ? Decompress(bytes) : std::string(bytes));
  QIYUAN_ASSIGN_OR_RETURN(GameLines lines, GameLines::Parse(text));
  return std::move(lines.games);
}

absl::StatusOr<GameFile> GameFile::Open(const std::string& path, const std::string& family,
                                        const std::string& origin) {
  QIYUAN_ASSIGN_OR_RETURN(auto file, AppendFile::Open(path));
  std::ifstream known;
  QIYUAN_RETURN_IF_ERROR(io::OpenToRead(path, known));
  const GameFileVisitor ignore = {.piece = [](const auto&... /*piece*/) {}};
  Scanner scanner(path, family, ignore);
  QIYUAN_RETURN_IF_ERROR(scanner.ScanFrames(known));
  if (const auto end = scanner.cut_at()) QIYUAN_RETURN_IF_ERROR(file->CutAt(*end));
  if (!scanner.has_header()) {
    const Json header = {{"format", kGameFileFormat},
                         {"version", kGameFileVersion},
                         {"game", family},
                         {"origin", origin}};
    QIYUAN_ASSIGN_OR_RETURN(std::string frame, Compress(JsonText(header) + "\n"));
    QIYUAN_RETURN_IF_ERROR(file->Append(std::move(frame)));
  }
  return GameFile(std::move(file));
}

absl::Status GameFile::Append(std::span<const SelfPlayedGame> games) {
  std::string text;
  for (const SelfPlayedGame& game : games) absl::StrAppend(&text, JsonText(GameToJson(game)), "\n");
  QIYUAN_ASSIGN_OR_RETURN(std::string frame, Compress(text));
  return file_->Append(std::move(frame));
}

}  // namespace qiyuan::train
