#include <cmath>
#include <nlohmann/json.hpp>

#include "engine/records/players_notation.h"
#include "tools/serve/state_json.h"

namespace qiyuan::serve {
namespace {

Json CountJson(const FinalCount& count) {
  return {{"dead", count.dead}, {"ownership", count.ownership}, {"lead", count.lead}};
}

// As far as it is legal.
Json MovesOfLineJson(const Game& start, const std::vector<std::string>& moves) {
  // The rest of the line is played with made-up secrets.
  if (start.HasSecrets() && !moves.empty()) return {{"moves", Json::array({moves.front()})}};
  Json json = {{"moves", Json::array()}, {"customary", Json::array()}};
  const std::unique_ptr<Game> game = start.Clone();
  for (const std::string& move : moves) {
    const std::unique_ptr<Game> before = game->Clone();
    if (!game->Play(move).ok()) break;
    json["moves"].push_back(game->MoveAt(before->Plies()));
    json["customary"].push_back(records::PlayersNotation(*before, move));
  }
  return json;
}

Json LineJson(const ReportedLine& line, const Game& game, bool is_guests = false) {
  Json json = MovesOfLineJson(game, line.moves);
  json[is_guests ? "score" : "win_rate"] = is_guests ? Json(line.score) : Json(line.win_rate);
  if (line.forecast) json["lead"] = line.forecast->outlook.lead;
  if (line.MatePlies() && !game.HasSecrets()) json["mate"] = *line.MatePlies();
  return json;
}

Json AdviceJson(const Advice& advice, const MoveTree& tree, Language language) {
  const std::unique_ptr<Game> game = tree.GameAt(advice.node);
  const SearchReport report = advice.report.value_or(SearchReport());
  Json json = {{"kind", kAdviceKinds[static_cast<int>(advice.kind)]},
               {"node", advice.node},
               {"ply", tree[advice.node].ply},
               {"engine", advice.guest},
               {"done", advice.done},
               {"depth", report.depth},
               {"nodes", report.nodes},
               {"lines", Json::array()}};
  for (const ReportedLine& line : report.lines) {
    if (Json one = LineJson(line, *game, !advice.guest.empty()); !one["moves"].empty())
      json["lines"].push_back(one);
  }
  if (report.forecast) {
    // In tenths, for seat 0.
    for (const float share : report.forecast->ownership)
      json["ownership"].push_back(std::lround((game->ToMove() == 0 ? 10 : -10) * share));
  }
  if (!advice.fault.ok()) json["fault"] = Translated(advice.fault.message(), language);
  if (advice.solution) {
    json["solution"] = MovesOfLineJson(*game, advice.solution->line);
    json["solution"].update({{"value", advice.solution->Value()}, {"seat", game->ToMove()}});
  }
  return json;
}

Json BookJson(const std::vector<BookMove>& moves, const Game& game) {
  Json list = Json::array();
  for (const BookMove& move : moves) {
    Json& json = list.emplace_back(MovesOfLineJson(game, {move.moves.front()}));
    json["games"] = move.entry->games;
    if (const auto score = move.entry->MeanScore()) json["score"] = *score;
  }
  return list;
}

}  // namespace

void AddOpinions(const Room& room, NodeId node, const Game& game, Language language, Json& state) {
  const Table& table = room.table();
  if (table.sitting().is_veiled) return;
  if (table.final_count() && node == table.head()) state["count"] = CountJson(*table.final_count());
  if (const std::optional<Advice>& advice = room.advice()) {
    state["advice"] = AdviceJson(*advice, table.tree(), language);
    if (advice->count && advice->node == node && !state.contains("count"))
      state["count"] = CountJson(*advice->count);
  }
  const MoveTree::Node& played = table.tree()[node];
  if (room.verdicts().contains(node) && table.MayKnowSecretsOf(played.move.seat)) {
    const Verdict& verdict = room.verdicts().at(node);
    state["verdict"] = {{"grade", review::GradeName(verdict.grade)},
                        {"loss", verdict.loss},
                        {"better", LineJson(verdict.better, *table.tree().GameAt(played.parent))}};
    if (verdict.points) state["verdict"]["points"] = *verdict.points;
  }
  if (const auto moves = room.house().books.Moves(game); !moves.empty())
    state["book"] = BookJson(moves, game);
}

}  // namespace qiyuan::serve
