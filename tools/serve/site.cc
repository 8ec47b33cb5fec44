#include "tools/serve/site.h"

#include <limits>
#include <nlohmann/json.hpp>
#include <utility>

#include "absl/strings/escaping.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "tools/serve/assets.h"
#include "tools/serve/fields.h"
#include "tools/serve/new_table.h"
#include "tools/serve/state_json.h"
#include "tools/serve/table_record.h"

namespace qiyuan::serve {
namespace {

constexpr int kMaxInt = std::numeric_limits<int>::max();

using Response = absl::StatusOr<Reply>;

// A request that has found its route.
struct Call {
  // Also refuses fields other than these.
  absl::StatusOr<Fields> Read(const std::vector<std::string>& keys) const {
    return Fields::Of(body, keys);
  }
  std::string Query(const std::string& key, const std::string& fallback) const {
    return request.query.contains(key) ? request.query.at(key) : fallback;
  }

  const Request& request;
  const Json& body;
  std::string id;  // What stood for the route's `*`.
  Lobby& lobby;
  std::deque<EventFile>& events;
};

Reply JsonReply(const Json& json) { return {200, JsonText(json)}; }

int Plies(const Room& room) { return room.table().game().Plies(); }

Response InRoom(const Call& call, const std::function<Response(Room&)>& answer) {
  Reply reply;
  QIYUAN_RETURN_IF_ERROR(call.lobby.Visit(call.id, [&](Room& room) -> absl::Status {
    QIYUAN_ASSIGN_OR_RETURN(reply, answer(room));
    return absl::OkStatus();
  }));
  return reply;
}

// An illegal move or a declined draw is part of playing, so it is an answer and not an error.
Reply Verdict(const absl::Status& status, const Room& room, int ply) {
  Json json = {{"state", StateJson(room, ply)}};
  if (!status.ok()) json["refusal"] = std::string(status.message());
  return JsonReply(json);
}

Response OpenTable(const Call& call, absl::StatusOr<TableSetup> setup) {
  QIYUAN_RETURN_IF_ERROR(setup.status());
  QIYUAN_ASSIGN_OR_RETURN(const std::string id, call.lobby.Open(*std::move(setup)));
  return JsonReply({{"id", id}});
}

Response GetGames(const Call& /*call*/) { return JsonReply(CatalogueJson()); }

Response GetPreview(const Call& call) {
  QIYUAN_ASSIGN_OR_RETURN(std::unique_ptr<Game> game, NewGame(call.Query("game", "")));
  SearchSlots no_slots(0);
  return JsonReply(StateJson(Room({std::move(game)}, no_slots, 0), 0));
}

Response PostTable(const Call& call) {
  return OpenTable(call, SetupFromJson(call.body, call.lobby.NextSeed()));
}

Response PostRecord(const Call& call) {
  QIYUAN_ASSIGN_OR_RETURN(const Fields fields, call.Read({"base64", "number"}));
  QIYUAN_ASSIGN_OR_RETURN(const std::string base64, fields.Text("base64"));
  QIYUAN_ASSIGN_OR_RETURN(const int number, fields.Integer("number", 1, kMaxInt, 1));
  std::string bytes;
  if (!absl::Base64Unescape(base64, &bytes)) return BadInput("the record is not in base64");
  return OpenTable(call, SetupFromRecord(bytes, number));
}

Response GetRecord(const Call& call) {
  return InRoom(call, [&](const Room& room) -> Response {
    QIYUAN_ASSIGN_OR_RETURN(const auto file, RecordFileOf(room.table(), call.Query("format", "")));
    return JsonReply({{"extension", file.extension}, {"base64", absl::Base64Escape(file.bytes)}});
  });
}

Response GetTable(const Call& call) {
  QIYUAN_ASSIGN_OR_RETURN(const int known, ParseInt(call.Query("known", "0"), "known", 0, kMaxInt));
  QIYUAN_ASSIGN_OR_RETURN(const int ply,
                          ParseInt(call.Query("ply", absl::StrCat(kMaxInt)), "ply", 0, kMaxInt));
  return InRoom(call, [&](Room& room) {
    room.Advance();
    if (room.version() == known) return JsonReply(nullptr);
    return JsonReply(StateJson(room, std::min(ply, Plies(room))));
  });
}

Response PostClose(const Call& call) {
  QIYUAN_RETURN_IF_ERROR(call.Read({}).status());
  QIYUAN_RETURN_IF_ERROR(call.lobby.Close(call.id));
  return JsonReply(Json::object());
}

Response PostMove(const Call& call) {
  QIYUAN_ASSIGN_OR_RETURN(const Fields fields, call.Read({"move", "ply"}));
  QIYUAN_ASSIGN_OR_RETURN(const std::string move, fields.Text("move"));
  return InRoom(call, [&](Room& room) -> Response {
    QIYUAN_ASSIGN_OR_RETURN(const int ply, fields.Integer("ply", 0, Plies(room), Plies(room)));
    const auto status = room.Change([&](Table& table) { return table.PlayForPerson(ply, move); });
    return Verdict(status, room, status.ok() ? Plies(room) : ply);
  });
}

// Judges a move without playing it or showing what it would bring to light.
Response PostCheck(const Call& call) {
  QIYUAN_ASSIGN_OR_RETURN(const Fields fields, call.Read({"move", "ply"}));
  QIYUAN_ASSIGN_OR_RETURN(const std::string move, fields.Text("move"));
  return InRoom(call, [&](Room& room) -> Response {
    QIYUAN_ASSIGN_OR_RETURN(const int ply, fields.Integer("ply", 0, Plies(room), Plies(room)));
    absl::Status status = room.table().CheckPersonMayMove(ply);
    if (status.ok()) status = room.table().GameAt(ply)->Play(move);
    return Verdict(status, room, ply);
  });
}

template <absl::Status (Table::*kAction)()>
Response PostAction(const Call& call) {
  QIYUAN_RETURN_IF_ERROR(call.Read({}).status());
  return InRoom(call, [](Room& room) {
    const absl::Status status = room.Change(kAction);
    return Verdict(status, room, Plies(room));
  });
}

Response PostViewer(const Call& call) {
  QIYUAN_ASSIGN_OR_RETURN(const Fields fields, call.Read({"seat", "ply"}));
  return InRoom(call, [&](Room& room) -> Response {
    QIYUAN_ASSIGN_OR_RETURN(const int ply, fields.Integer("ply", 0, Plies(room), Plies(room)));
    QIYUAN_ASSIGN_OR_RETURN(const Seat seat,
                            fields.Integer("seat", 0, room.table().game().Seats() - 1));
    QIYUAN_RETURN_IF_ERROR(room.Change([&](Table& table) { return table.View(seat); }));
    return Verdict(absl::OkStatus(), room, ply);
  });
}

Response PostAdvice(const Call& call) {
  std::vector<std::string> kinds(kAdviceKinds.begin(), kAdviceKinds.end());
  kinds.emplace_back("none");
  QIYUAN_ASSIGN_OR_RETURN(const Fields fields, call.Read({"kind", "ply"}));
  QIYUAN_ASSIGN_OR_RETURN(const std::string name, fields.Text("kind"));
  QIYUAN_ASSIGN_OR_RETURN(const int kind, ParseChoice(name, "kind", kinds));
  return InRoom(call, [&](Room& room) -> Response {
    QIYUAN_ASSIGN_OR_RETURN(const int ply, fields.Integer("ply", 0, Plies(room), Plies(room)));
    if (kinds[kind] != "none") {
      return Verdict(room.Ask(static_cast<Advice::Kind>(kind), ply), room, ply);
    }
    room.DropAdvice();
    return Verdict(absl::OkStatus(), room, ply);
  });
}

absl::StatusOr<std::shared_ptr<const Event>> FindEvent(const Call& call) {
  const auto index = ParseInt(call.id, "event", 0, static_cast<int>(call.events.size()) - 1);
  if (!index.ok()) return absl::NotFoundError("there is no event " + Quoted(call.id));
  return call.events[*index].Read();
}

Response GetEvents(const Call& call) {
  Json names = Json::array();
  for (const EventFile& file : call.events) names.push_back(file.Name());
  return JsonReply({{"events", names}});
}

Response GetEvent(const Call& call) {
  QIYUAN_ASSIGN_OR_RETURN(const int skip, ParseInt(call.Query("skip", "0"), "skip", 0, kMaxInt));
  QIYUAN_ASSIGN_OR_RETURN(const auto event, FindEvent(call));
  return JsonReply(EventJson(*event, skip));
}

Response PostReplay(const Call& call) {
  QIYUAN_ASSIGN_OR_RETURN(const Fields fields, call.Read({"index"}));
  QIYUAN_ASSIGN_OR_RETURN(const int index, fields.Integer("index", 0, kMaxInt));
  QIYUAN_ASSIGN_OR_RETURN(const auto event, FindEvent(call));
  return OpenTable(call, ReplayOf(*event, index));
}

struct Route {
  const char* method;
  const char* path;  // After /api/v1/.
  Response (*answer)(const Call&);
};

constexpr Route kRoutes[] = {
    {"GET", "games", GetGames},
    {"GET", "preview", GetPreview},
    {"POST", "tables", PostTable},
    {"POST", "records", PostRecord},
    {"GET", "tables/*", GetTable},
    {"GET", "tables/*/record", GetRecord},
    {"POST", "tables/*/close", PostClose},
    {"POST", "tables/*/move", PostMove},
    {"POST", "tables/*/check", PostCheck},
    {"POST", "tables/*/undo", PostAction<&Table::Undo>},
    {"POST", "tables/*/resign", PostAction<&Table::Resign>},
    {"POST", "tables/*/draw", PostAction<&Table::OfferDraw>},
    {"POST", "tables/*/viewer", PostViewer},
    {"POST", "tables/*/advice", PostAdvice},
    {"GET", "events", GetEvents},
    {"GET", "events/*", GetEvent},
    {"POST", "events/*/replay", PostReplay},
};

// What stands for the `*`, if the path fits.
std::optional<std::string> MatchPath(absl::string_view pattern, absl::string_view path) {
  const std::vector<absl::string_view> wanted = absl::StrSplit(pattern, '/');
  const std::vector<absl::string_view> given = absl::StrSplit(path, '/');
  if (wanted.size() != given.size()) return std::nullopt;
  std::string id;
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    if (wanted[i] == "*") {
      id = std::string(given[i]);
    } else if (wanted[i] != given[i]) {
      return std::nullopt;
    }
  }
  return id;
}

Reply AssetReply(const Request& request) {
  const std::string path = request.path == "/" ? "/index.html" : request.path;
  for (const Asset& asset : Assets()) {
    if (asset.path != path) continue;
    if (request.method != "GET") return Refusal(405, "the method must be GET");
    return {200, std::string(asset.text), std::string(asset.content_type)};
  }
  return Refusal(404, "there is no page " + Quoted(path));
}

}  // namespace

Site::Site(const SiteSettings& settings) : lobby_(settings.limits, settings.seed) {
  for (const std::string& path : settings.result_files) events_.emplace_back(path);
}

absl::Status Site::CheckResultFiles() {
  for (EventFile& file : events_) QIYUAN_RETURN_IF_ERROR(file.Read().status());
  return absl::OkStatus();
}

Reply Site::Answer(const Request& request) {
  if (const auto refusal = RefuseStranger(request)) return *refusal;
  absl::string_view path = request.path;
  if (!absl::ConsumePrefix(&path, "/api/v1/")) return AssetReply(request);
  for (const Route& route : kRoutes) {
    const std::optional<std::string> id = MatchPath(route.path, path);
    if (!id) continue;
    if (request.method != route.method) {
      return Refusal(405, absl::StrCat("the method must be ", route.method));
    }
    const absl::StatusOr<Json> body = ParseBody(request.body.empty() ? "{}" : request.body);
    if (!body.ok()) return Refusal(body.status());
    const Response reply = route.answer({request, *body, *id, lobby_, events_});
    return reply.ok() ? *reply : Refusal(reply.status());
  }
  return Refusal(404, "there is no route " + Quoted(path));
}

}  // namespace qiyuan::serve
