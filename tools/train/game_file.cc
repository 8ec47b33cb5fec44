#include "tools/train/game_file.h"

#include <nlohmann/json.hpp>
#include <utility>

#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::train {
namespace {

constexpr char kGameFileFormat[] = "qiyuan-self-play";
constexpr int kGameFileVersion = 1;

absl::Status CheckHeader(const Json& header, const std::string& family) {
  if (header.value("format", "") != kGameFileFormat)
    return BadInput("this is not a self-play file");
  if (header.at("version") != kGameFileVersion) {
    return BadInput("version ", JsonText(header.at("version")), " needs a later qiyuan");
  }
  const std::string game = header.at("game");
  return game == family ? absl::OkStatus() : BadInput("it is for ", Quoted(game), ", not ", family);
}

absl::StatusOr<SelfPlayedGame> GameFromJson(const Json& line) {
  SelfPlayedGame game = {line.at("number"), line.at("spec"), line.at("moves")};
  game.start = line.value("start", "");
  for (const Json& score : line.at("scores")) {
    if (!score.is_null() && (score < -kWin || score > kWin))
      return BadInput("a score is too large");
    game.scores.push_back(score.is_null() ? std::nullopt : std::optional(score.get<Score>()));
  }
  if (Words(game.moves).size() != game.scores.size()) return BadInput("each move needs one score");
  return game;
}

}  // namespace

absl::Status ReadGameFile(const std::string& path, const std::string& family,
                          const GameVisitor& visit) {
  bool has_header = false;
  return ReadJsonLines(path, [&](const Json& line) -> absl::Status {
    if (!std::exchange(has_header, true)) return CheckHeader(line, family);
    QIYUAN_ASSIGN_OR_RETURN(SelfPlayedGame game, GameFromJson(line));
    return visit(std::move(game));
  });
}

absl::StatusOr<GameFile> GameFile::Open(const std::string& path, const std::string& family,
                                        const std::string& origin) {
  bool has_header = false;
  const auto check = [&](const Json& line) {
    return std::exchange(has_header, true) ? absl::OkStatus() : CheckHeader(line, family);
  };
  QIYUAN_ASSIGN_OR_RETURN(auto file, JsonLinesFile::Open(path, check));
  if (!has_header) {
    QIYUAN_RETURN_IF_ERROR(file->Append({{"format", kGameFileFormat},
                                         {"version", kGameFileVersion},
                                         {"game", family},
                                         {"origin", origin}}));
  }
  return GameFile(std::move(file));
}

absl::Status GameFile::Append(const SelfPlayedGame& game) {
  Json scores = Json::array();
  for (const auto& score : game.scores) scores.push_back(score ? Json(*score) : Json());
  Json line = {
      {"number", game.number}, {"spec", game.spec}, {"moves", game.moves}, {"scores", scores}};
  if (!game.start.empty()) line["start"] = game.start;
  return file_->Append(line);
}

}  // namespace qiyuan::train
