#include "tools/serve/state_json.h"

#include <nlohmann/json.hpp>

#include "engine/records/players_notation.h"
#include "tools/match/sides.h"
#include "tools/serve/table_record.h"

namespace qiyuan::serve {
namespace {

Json OptionJson(const OptionSpec& option) {
  constexpr const char* kKinds[] = {"flag", "integer", "number", "choice"};
  return {{"key", option.key},         {"kind", kKinds[static_cast<int>(option.kind)]},
          {"initial", option.initial}, {"help", option.help},
          {"choices", option.choices}, {"min", option.min},
          {"max", option.max}};
}

// A position, with the answers that its board draws.
Json FrameJson(const Game& game, Seat viewer) {
  Json frame = {{"view", game.ViewText(viewer).value_or("")}, {"to_move", game.ToMove()}};
  // Questions are answered from the mover's view.
  if (game.HasSecrets()) return frame;
  for (const char* question : {"forbidden", "fives", "routes"}) {
    if (const auto answer = game.Ask(question); answer.ok()) frame[question] = *answer;
  }
  return frame;
}

Json SeatsJson(const Table& table) {
  Json seats = Json::array();
  for (Seat seat = 0; seat < table.game().Seats(); ++seat) {
    const Occupant& occupant = table.seats()[seat];
    Json json = {{"player", occupant.is_engine ? "engine" : "person"},
                 {"level", occupant.level},
                 {"name", occupant.name},
                 {"viewable", table.CheckMayView(seat).ok()}};
    if (table.clock().IsSet()) {
      json["clock"] = {{"ms", table.clock().Left(seat).count()},
                       {"running", table.clock().running() == seat}};
    }
    seats.push_back(json);
  }
  return seats;
}

Json MovesJson(const Table& table) {
  const Game& game = table.game();
  std::vector<Json> moves(game.Plies());
  for (const std::unique_ptr<Game> before = game.Clone(); before->Undo();) {
    const int ply = before->Plies();
    const std::string& text = game.ReportAt(ply, table.viewer());
    moves[ply] = {{"seat", game.MoverAt(ply)}, {"text", text}};
    const std::string customary = records::PlayersNotation(*before, text);
    if (customary != text) moves[ply]["customary"] = customary;
  }
  return moves;
}

std::vector<std::string> OfferedMoves(const Game& game) {
  std::vector<std::string> moves = game.LegalMoves();
  // A declaration is never listed.
  if (!game.HasSecrets() && game.Clone()->Play("win").ok()) moves.emplace_back("win");
  return moves;
}

// Pairs of a ply and the viewer's chance of winning there.
Json GraphJson(const Table& table) {
  const Game& game = table.game();
  Json points = Json::array();
  for (const auto& [ply, rate] : table.win_rates()) {
    const Seat mover = table.MoverAt(ply);
    if (mover == table.viewer()) {
      points.push_back({ply, rate});
    } else if (game.Seats() == 2 && table.MayKnowSecretsOf(mover)) {
      points.push_back({ply, 1 - rate});
    }
  }
  return points;
}

Json CountJson(const FinalCount& count) {
  return {{"dead", count.dead}, {"ownership", count.ownership}, {"lead", count.lead}};
}

std::vector<std::string> CustomaryLine(const Game& start, const std::vector<std::string>& moves) {
  std::vector<std::string> texts;
  const std::unique_ptr<Game> game = start.Clone();
  for (const std::string& move : moves) {
    const std::unique_ptr<Game> before = game->Clone();
    if (!game->Play(move).ok()) break;
    texts.push_back(records::PlayersNotation(*before, move));
  }
  return texts;
}

Json LineJson(const ReportedLine& line, const Game& game) {
  Json json = {{"moves", line.moves}, {"win_rate", line.win_rate}};
  if (game.HasSecrets()) {
    // The rest of the line is played with made-up secrets.
    json["moves"] = Json::array({line.moves.front()});
    return json;
  }
  json["customary"] = CustomaryLine(game, line.moves);
  if (line.MatePlies()) json["mate"] = *line.MatePlies();
  return json;
}

Json AdviceJson(const Advice& advice, const Game& game) {
  Json json = {{"kind", kAdviceKinds[static_cast<int>(advice.kind)]},
               {"ply", advice.ply},
               {"done", advice.done},
               {"depth", advice.report ? advice.report->depth : 0},
               {"nodes", advice.report ? advice.report->nodes : 0},
               {"lines", Json::array()}};
  if (!advice.report) return json;
  for (const ReportedLine& line : advice.report->lines) {
    json["lines"].push_back(LineJson(line, game));
  }
  return json;
}

Json ResultJson(const Table& table) {
  Json json = {{"winners", table.ending()->winners}, {"reason", table.ending()->reason}};
  const auto scores = table.game().Scores();
  if (scores.ok() && table.game().info().refereeing.played_for_points) json["points"] = *scores;
  return json;
}

void AddGame(const Game& game, Json& json) {
  json["game"] = game.spec().name();
  json["spec"] = game.spec().Text();
  json["secrets"] = game.HasSecrets();
  json["formats"] = FormatsFor(game);
  json["options"] = Json::object();
  for (const OptionSpec& option : game.info().options) {
    json["options"][option.key] = game.spec().Value(option.key);
  }
}

void AddPosition(const Table& table, int ply, Json& json) {
  const std::unique_ptr<Game> game = table.GameAt(ply);
  const bool may_move = table.CheckPersonMayMove(ply).ok();
  json["ply"] = ply;
  json["may_move"] = may_move;
  json["may_advise"] = !game->Result().finished && table.MayKnowSecretsOf(game->ToMove());
  json["legal"] = may_move ? OfferedMoves(*game) : std::vector<std::string>();
  json["now"] = FrameJson(*game, table.viewer());
  if (game->Undo()) json["before"] = FrameJson(*game, table.viewer());
  if (table.comments().contains(ply)) json["comment"] = table.comments().at(ply);
  if (table.final_count() && ply == table.game().Plies()) {
    json["count"] = CountJson(*table.final_count());
  }
}

}  // namespace

Json CatalogueJson() {
  Json games = Json::array();
  for (const GameInfo* info : ListGames()) {
    Json options = Json::array();
    for (const OptionSpec& option : info->options) options.push_back(OptionJson(option));
    games.push_back({{"name", info->name}, {"options", options}});
  }
  return {{"games", games}};
}

Json StateJson(const Room& room, int ply) {
  const Table& table = room.table();
  Json json = {{"version", room.version()}, {"busy", room.IsBusy()},
               {"viewer", table.viewer()},  {"may_undo", table.CheckMayUndo().ok()},
               {"seats", SeatsJson(table)}, {"moves", MovesJson(table)},
               {"graph", GraphJson(table)}};
  AddGame(table.game(), json);
  AddPosition(table, ply, json);
  if (table.ending()) json["result"] = ResultJson(table);
  if (!room.fault().ok()) json["fault"] = std::string(room.fault().message());
  if (const std::optional<Advice>& advice = room.advice()) {
    json["advice"] = AdviceJson(*advice, *table.GameAt(advice->ply));
    if (advice->count && advice->ply == ply) json["count"] = CountJson(*advice->count);
  }
  return json;
}

}  // namespace qiyuan::serve
