#include "tools/match/result_json.h"

#include <cmath>
#include <nlohmann/json.hpp>

#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan {
namespace {

constexpr double kMaxGameMs = 1e12;

// Visits each stored field with its name, so that writing and reading cannot drift apart.
template <typename Terms, typename Visit>
void ForEachField(Terms& terms, const Visit& visit) {
  visit("game", terms.game);
  visit("seed", terms.seed);
  visit("openings", terms.openings);
  visit("rounds", terms.schedule.rounds);
  visit("paired", terms.schedule.paired);
  visit("swap", terms.schedule.swap);
  visit("reverse", terms.schedule.reverse);
  visit("gauntlet_seeds", terms.schedule.gauntlet_seeds);
  visit("draw_movenumber", terms.adjudication.draw_from_move);
  visit("draw_movecount", terms.adjudication.draw_count);
  visit("draw_score", terms.adjudication.draw_score);
  visit("resign_movecount", terms.adjudication.resign_count);
  visit("resign_score", terms.adjudication.resign_score);
  visit("resign_twosided", terms.adjudication.resign_two_sided);
  visit("maxmoves", terms.adjudication.max_moves);
}

KeyValues KeysFromJson(const Json& json) {
  KeyValues keys;
  for (const auto& [key, value] : json.items()) {
    keys.emplace_back(key, value.is_string() ? value.get<std::string>() : value.dump());
  }
  return keys;
}

template <typename Get>
Json BySeat(const PlayedGame& game, const Get& get) {
  Json values = Json::array();
  for (const SeatRecord& seat : game.seats) values.push_back(std::invoke(get, seat));
  return values;
}

absl::StatusOr<Seat> SeatFromJson(const Json& json, const PlayedGame& game) {
  const auto seat = json.get<double>();
  if (!json.is_number_integer() || seat < 0 || seat >= static_cast<double>(game.seats.size())) {
    return BadInput("there is no seat ", json.dump());
  }
  return static_cast<Seat>(seat);
}

absl::Status ReadSeats(const Json& json, PlayedGame& game) {
  game.seats.resize(json.at("players").size());
  if (game.seats.size() < 2 || game.seats.size() > kMaxSeats) {
    return BadInput("a game has 2 to ", kMaxSeats, " players");
  }
  for (std::size_t i = 0; i < game.seats.size(); ++i) {
    SeatRecord& seat = game.seats[i];
    json.at("players").at(i).get_to(seat.player);
    json.at("turns").at(i).get_to(seat.turns);
    const auto ms = json.at("ms").at(i).get<double>();
    if (ms < 0 || ms > kMaxGameMs || seat.turns < 0) return BadInput("a time is impossible");
    seat.time = Microseconds(std::llround(ms * 1000));
    if (json.contains("points")) json.at("points").at(i).get_to(seat.points);
    if (json.contains("roles")) json.at("roles").at(i).get_to(seat.role);
  }
  for (const Json& winner : json.at("winners").get_ref<const Json::array_t&>()) {
    QIYUAN_ASSIGN_OR_RETURN(const Seat seat, SeatFromJson(winner, game));
    game.seats[seat].won = true;
  }
  return absl::OkStatus();
}

std::string ValueAt(const Json& json, const Json::json_pointer& place) {
  return json.contains(place) ? JsonText(json.at(place)) : "nothing";
}

}  // namespace

Json GameJson(const PlayedGame& game) {
  Json json = Json::object();
  json["game"] = game.number;
  json["players"] = BySeat(game, &SeatRecord::player);
  json["winners"] = Json::array();
  bool has_points = false;
  for (std::size_t seat = 0; seat < game.seats.size(); ++seat) {
    if (game.seats[seat].won) json["winners"].push_back(seat);
    has_points |= game.seats[seat].points != 0;
  }
  json["reason"] = game.reason;
  if (game.forfeit) {
    json["forfeit"] = {{"seat", game.forfeit->seat},
                       {"fault", kFaultNames[static_cast<int>(game.forfeit->fault)]}};
  }
  if (game.unplayed) json["unplayed"] = true;
  if (has_points) json["points"] = BySeat(game, &SeatRecord::points);
  if (!game.seats.front().role.empty()) json["roles"] = BySeat(game, &SeatRecord::role);
  if (!game.start.empty()) json["start"] = game.start;
  json["opening_plies"] = game.opening_plies;
  json["moves"] = game.moves;
  json["turns"] = BySeat(game, &SeatRecord::turns);
  json["ms"] = BySeat(game, [](const SeatRecord& seat) {
    return std::chrono::duration<double, std::milli>(seat.time).count();
  });
  return json;
}

absl::StatusOr<PlayedGame> GameFromJson(const Json& json) {
  if (!json.at("game").is_number_integer()) return BadInput("a game's number must be whole");
  PlayedGame game = {.number = json.at("game").get<std::int64_t>(),
                     .reason = json.at("reason").get<std::string>(),
                     .unplayed = json.value("unplayed", false),
                     .start = json.value("start", ""),
                     .moves = json.at("moves").get<std::string>(),
                     .opening_plies = json.at("opening_plies").get<int>()};
  QIYUAN_RETURN_IF_ERROR(ReadSeats(json, game));
  if (const auto forfeit = json.find("forfeit"); forfeit != json.end()) {
    QIYUAN_ASSIGN_OR_RETURN(const Seat seat, SeatFromJson(forfeit->at("seat"), game));
    const std::vector<std::string> faults(kFaultNames.begin(), kFaultNames.end());
    const auto name = forfeit->at("fault").get<std::string>();
    QIYUAN_ASSIGN_OR_RETURN(const int fault, ParseChoice(name, "fault", faults));
    game.forfeit = {seat, static_cast<Fault>(fault)};
  }
  return game;
}

Json EngineJson(const EngineSettings& engine) {
  Json json = Json::object();
  for (const auto& [key, value] : engine.Keys()) json[key] = value;
  return json;
}

Json TermsJson(const MatchTerms& terms) {
  Json json = Json::object();
  ForEachField(terms, [&](const char* name, const auto& value) { json[name] = value; });
  for (const EngineSettings& engine : terms.engines) json["engines"].push_back(EngineJson(engine));
  if (const auto& sprt = terms.sprt) {
    json["sprt"] = {{"elo0", sprt->elo0},
                    {"elo1", sprt->elo1},
                    {"alpha", sprt->alpha},
                    {"beta", sprt->beta},
                    {"model", ModelName(sprt->model)}};
  }
  return json;
}

absl::StatusOr<MatchTerms> TermsFromJson(const Json& json) {
  MatchTerms terms;
  ForEachField(terms, [&](const char* name, auto& value) { json.at(name).get_to(value); });
  for (const Json& engine : json.at("engines")) {
    QIYUAN_ASSIGN_OR_RETURN(terms.engines.emplace_back(),
                            EngineSettings::Parse(KeysFromJson(engine)));
  }
  if (json.contains("sprt")) {
    QIYUAN_ASSIGN_OR_RETURN(terms.sprt, SprtSettings::Parse(KeysFromJson(json.at("sprt"))));
  }
  return terms;
}

absl::Status CheckFileVersion(const Json& header, int version) {
  if (header.at("version") == version) return absl::OkStatus();
  return BadInput("the file has format version ", JsonText(header.at("version")),
                  ", and this qiyuan reads version ", version);
}

absl::Status CheckSameConfiguration(const Json& stored, const Json& wanted) {
  // As it would be read back, which matters for text that is not UTF-8.
  const Json written = Json::parse(JsonText(wanted));
  const Json changes = Json::diff(stored, written);
  if (changes.empty()) return absl::OkStatus();
  const auto path = changes.front().at("path").get<std::string>();
  if (path.ends_with("/-")) {
    return BadInput("the file has a different configuration: it has fewer ",
                    path.substr(1, path.size() - 3));
  }
  const Json::json_pointer place(path);
  return BadInput("the file has a different configuration: for ", path, " it has ",
                  ValueAt(stored, place), ", not ", ValueAt(written, place));
}

}  // namespace qiyuan
