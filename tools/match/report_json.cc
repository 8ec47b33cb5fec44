#include <nlohmann/json.hpp>

#include "tools/match/report.h"

namespace qiyuan {
namespace {

Json FigureJson(Figure figure) { return figure ? Json(*figure) : Json(nullptr); }

void AddCounts(const Results& results, Json& json) {
  json["games"] = results.Games();
  json["wins"] = results.wins;
  json["draws"] = results.draws;
  json["losses"] = results.losses;
  json["score"] = FigureJson(results.Score());
}

void AddResults(const Results& results, Json& json) {
  AddCounts(results, json);
  Estimate estimate = EstimateFrom(results.units);
  estimate.score = results.Score();  // Of every game, not only those of complete units.
  AddEstimate(estimate, json);
  json["counts"] = results.units;
}

void AddTotals(const Tally& tally, const EngineTotals& engine, Json& json) {
  AddResults(engine.results, json);
  if (tally.counts_points()) {
    json["points"] = FigureJson(engine.points.Value());
    json["points95"] = FigureJson(engine.points.Error95());
  }
  for (const auto& [role, results] : engine.roles) AddCounts(results, json["roles"][role]);
}

Json ForfeitsJson(const EngineTotals& engine) {
  Json json;
  for (std::size_t i = 0; i < kFaultNames.size(); ++i) json[kFaultNames[i]] = engine.forfeits[i];
  return json;
}

Json SprtJson(const Sprt& sprt, int games_per_unit) {
  constexpr const char* kVerdicts[] = {"undecided", "H0", "H1"};
  return {{"verdict", kVerdicts[static_cast<int>(sprt.verdict())]},
          {"llr", sprt.llr()},
          {"lower", sprt.settings().LowerBound()},
          {"upper", sprt.settings().UpperBound()},
          {"elo0", sprt.settings().elo0},
          {"elo1", sprt.settings().elo1},
          {"model", ModelName(sprt.settings().model)},
          {"games", sprt.units() * games_per_unit}};
}

}  // namespace

void AddEstimate(const Estimate& estimate, Json& json) {
  json["score"] = FigureJson(estimate.score);
  json["elo"] = FigureJson(estimate.elo);
  json["elo95"] = FigureJson(estimate.elo95);
  json["nelo"] = FigureJson(estimate.nelo);
  json["nelo95"] = FigureJson(estimate.nelo95);
  json["los"] = FigureJson(estimate.los);
}

Json ReportJson(const Tally& tally) {
  const std::vector<EngineSettings>& engines = tally.terms().engines;
  Json json = {{"game", tally.terms().game}};
  AddTotals(tally, tally.engines().front(), json);
  for (std::size_t i = 0; i < engines.size(); ++i) {
    json["ms_per_move"].push_back(FigureJson(tally.engines()[i].MsPerMove()));
    json["forfeits"].push_back(ForfeitsJson(tally.engines()[i]));
    Json engine = {{"name", engines[i].name}};
    AddTotals(tally, tally.engines()[i], engine);
    json["engines"].push_back(engine);
  }
  json["pairings"] = Json::array();
  for (const auto& [pair, results] : tally.pairings()) {
    Json pairing = {{"first", engines[pair.first].name}, {"second", engines[pair.second].name}};
    AddResults(results, pairing);
    json["pairings"].push_back(pairing);
  }
  if (tally.sprt()) json["sprt"] = SprtJson(*tally.sprt(), tally.schedule().GamesPerUnit());
  json["finished"] = tally.games();
  json["scheduled"] = tally.schedule().Games();
  json["duplicates"] = tally.duplicates();
  return json;
}

}  // namespace qiyuan
