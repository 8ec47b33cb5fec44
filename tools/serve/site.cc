#include "tools/serve/site.h"

#include <nlohmann/json.hpp>

#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "tools/serve/assets.h"

namespace qiyuan::serve {
namespace {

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

Site::Site(const SiteSettings& settings)
    : lobby_(settings.limits, settings.data_folder, settings.seed),
      book_files_(settings.book_files),
      network_(settings.network),
      office_(settings.data_folder, settings.event_files) {
  for (const std::string& path : settings.result_files) events_.emplace_back(path);
  lobby_.house().guests = settings.guests;
  for (const auto some : {LobbyRoutes, TableRoutes, WatchRoutes, OfficeRoutes}) {
    for (const Route& route : some()) routes_.push_back(route);
  }
}

absl::Status Site::OpenFiles() {
  for (const std::string& path : book_files_)
    QIYUAN_RETURN_IF_ERROR(lobby_.house().books.Add(path));
  for (const GameInfo* info : ListGames()) {
    if (network_.empty() || !info->Uses("network")) continue;
    lobby_.house().equipped = std::make_unique<Session>(*NewGame(info->name));
    QIYUAN_RETURN_IF_ERROR(lobby_.house().equipped->SetOption("network", network_));
  }
  for (EventFile& file : events_) QIYUAN_RETURN_IF_ERROR(file.Read().status());
  return office_.CheckNamedFiles();
}

Reply Site::Answer(const Request& request) {
  if (const auto refusal = RefuseStranger(request)) return *refusal;
  absl::string_view path = request.path;
  if (!absl::ConsumePrefix(&path, "/api/v1/")) return AssetReply(request);
  const char* other_method = nullptr;
  for (const Route& route : routes_) {
    const std::optional<std::string> id = MatchPath(route.path, path);
    if (id && request.method == route.method) return Follow(route, request, *id);
    if (id) other_method = route.method;
  }
  return other_method != nullptr ? Refusal(405, absl::StrCat("the method must be ", other_method))
                                 : Refusal(404, "there is no route " + Quoted(path));
}

Reply Site::Follow(const Route& route, const Request& request, const std::string& id) {
  const absl::StatusOr<Language> language =
      ParseLanguage(request.query.contains("lang") ? request.query.at("lang") : "en");
  if (!language.ok()) return Refusal(language.status());
  const absl::StatusOr<Json> body = ParseBody(request.body.empty() ? "{}" : request.body);
  const Response reply =
      body.ok() ? route.answer({request, *body, id, *language, lobby_, events_, office_})
                : body.status();
  if (reply.ok()) return *reply;
  return Refusal({reply.status().code(), Translated(reply.status().message(), *language)});
}

}  // namespace qiyuan::serve
