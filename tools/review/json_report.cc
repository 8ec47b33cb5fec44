#include "tools/cli/json_output.h"
#include "tools/review/reports.h"

namespace qiyuan::review {
namespace {

using Json = nlohmann::ordered_json;

Json ChoiceJson(const Choice& choice) {
  Json json = {{"move", choice.moves.front().text},
               {"score", choice.score},
               {"evaluation", choice.evaluation},
               {"win_rate", choice.win_rate},
               {"line", choice.line}};
  if (choice.forecast) json["lead"] = choice.forecast->outlook.lead;
  if (choice.forecast && !choice.forecast->ownership.empty())
    json["ownership"] = choice.forecast->ownership;
  return json;
}

Json MoveJson(const ReviewedMove& move) {
  return {{"number", move.number},
          {"seat", move.seat},
          {"move", move.move},
          {"text", move.text},
          {"played", move.played ? ChoiceJson(*move.played) : Json()},
          {"best", move.best ? ChoiceJson(*move.best) : Json()},
          {"loss", move.Loss()},
          {"points_lost", move.points_lost ? Json(*move.points_lost) : Json()},
          {"grade", GradeName(move.grade())},
          {"turning_point", move.IsTurningPoint()}};
}

}  // namespace

void PrintAsJson(const std::vector<Review>& reviews) {
  Json games = Json::array();
  for (const Review& review : reviews) {
    Json moves = Json::array();
    for (const ReviewedMove& move : review.moves) moves.push_back(MoveJson(move));
    games.push_back(
        {{"game", review.record.spec}, {"players", review.record.names}, {"moves", moves}});
  }
  Json answer = games.front();
  answer["games"] = std::move(games);
  PrintJson(answer);
}

void PrintAsJson(const Game& game, const std::vector<Choice>& choices) {
  Json lines = Json::array();
  for (const Choice& choice : choices) lines.push_back(ChoiceJson(choice));
  PrintJson({{"game", game.spec().Text()}, {"seat", game.ToMove()}, {"lines", lines}});
}

}  // namespace qiyuan::review
