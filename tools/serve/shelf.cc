#include "tools/serve/shelf.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "absl/time/clock.h"
#include "engine/io/files.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "tools/match/result_json.h"

namespace qiyuan::serve {
namespace {

namespace fs = std::filesystem;

constexpr char kTableFormat[] = "qiyuan-table";
constexpr char kArmiesFormat[] = "qiyuan-armies";
constexpr int kShelfVersion = 1;

absl::Status CheckShelfFormat(const Json& line, const char* format) {
  if (line.at("format") != format) return BadInput("this is no file of the format ", format);
  return CheckFileVersion(line, kShelfVersion);
}

Json KeptResultJson(const records::Result& result) {
  Json json = {{"winners", result.winners}, {"ending", result.ending}, {"reason", result.reason}};
  if (result.margin) json["margin"] = *result.margin;
  return json;
}

records::Result KeptResult(const Json& json) {
  return {true, json.at("winners"), json.at("ending"), json.at("reason"),
          json.contains("margin") ? std::optional<double>(json.at("margin")) : std::nullopt};
}

// All that a list of tables needs, and no secret.
Json SummaryLine(const Table& table) {
  Json seats = Json::array();
  for (Seat seat = 0; seat < std::ssize(table.seats()); ++seat) {
    const Occupant& occupant = table.seats()[seat];
    seats.push_back({{"player", occupant.is_engine ? "engine" : "person"},
                     {"level", occupant.level},
                     {"name", occupant.name},
                     {"won", table.ending() != nullptr && table.ending()->WonBy(seat)}});
  }
  return {{"format", kTableFormat},
          {"version", kShelfVersion},
          {"changed_ms", absl::ToUnixMillis(absl::Now())},
          {"game", table.game().spec().name()},
          {"event", table.tree().heading().event},
          {"plies", table.tree()[table.head()].ply},
          {"over", table.ending() != nullptr},
          {"study", table.IsStudy()},
          {"secret", table.KeepsSecrets()},
          {"seats", seats}};
}

absl::StatusOr<Json> SetupLine(const TableSetup& setup) {
  const Sitting& sitting = setup.sitting;
  QIYUAN_ASSIGN_OR_RETURN(const std::string record, records::WriteRecord(setup.record, "qiyuan"));
  Json json = {{"record", record},
               {"record_format", setup.record.format},
               {"ids", setup.ids},
               {"head", sitting.head},
               {"last_fixed", sitting.last_fixed.value_or(kRoot)},
               {"revision", sitting.revision},
               {"game_number", sitting.game_number},
               {"void_deals", sitting.void_deals},
               {"viewer", sitting.viewer},
               {"draft", sitting.draft},
               {"overruled", sitting.overruled},
               {"counting", sitting.is_counting},
               {"clock_ms", sitting.pace.main.count()},
               {"increment_ms", sitting.pace.increment.count()},
               {"move_ms", sitting.pace.engine_move.count()},
               {"endings", Json::array()}};
  for (const auto& [node, result] : sitting.endings)
    json["endings"].push_back({node, KeptResultJson(result)});
  for (std::size_t seat = 0; seat < sitting.seats.size(); ++seat) {
    const Occupant& one = sitting.seats[seat];
    json["seats"].push_back({{"engine", one.is_engine},
                             {"level", one.level},
                             {"name", one.name},
                             {"guest", one.guest},
                             {"resigned", one.has_resigned},
                             {"total", one.total},
                             {"memo", one.memo},
                             {"left_ms", setup.clocks[seat].count()}});
  }
  return json;
}

absl::StatusOr<TableSetup> SetupOfLine(const Json& json) {
  const auto time = [](const Json& number) { return Milliseconds(number.get<std::int64_t>()); };
  TableSetup setup = {.record = {}, .ids = json.at("ids")};
  QIYUAN_ASSIGN_OR_RETURN(setup.record,
                          records::ReadRecords(json.at("record").get<std::string>(),
                                               {.format = "qiyuan", .encoding = "UTF-8"})
                              .front());
  setup.record.format = json.at("record_format");
  // Who has the screen now is not known.
  setup.sitting = {
      .pace = {time(json.at("clock_ms")), time(json.at("increment_ms")), time(json.at("move_ms"))},
      .game_number = json.at("game_number"),
      .void_deals = json.at("void_deals"),
      .revision = json.at("revision"),
      .head = json.at("head"),
      .last_fixed = json.at("last_fixed").get<NodeId>(),
      .viewer = json.at("viewer"),
      .is_veiled = true,
      .draft = json.at("draft"),
      .overruled = json.at("overruled"),
      .is_counting = json.at("counting")};
  for (const Json& ended : json.at("endings"))
    setup.sitting.endings[ended.at(0)] = KeptResult(ended.at(1));
  for (const Json& seat : json.at("seats")) {
    setup.sitting.seats.push_back({seat.at("engine"), seat.at("level"), seat.at("name"),
                                   seat.at("guest"), seat.at("resigned"), seat.at("total"),
                                   seat.at("memo")});
    setup.clocks.push_back(time(seat.at("left_ms")));
  }
  const int seats = records::StartOf(setup.record).value()->Seats();
  QIYUAN_RETURN_IF_ERROR(
      ParseInt(absl::StrCat(setup.sitting.viewer), "viewer", 0, seats - 1).status());
  return setup;
}

absl::Status Shelve(const fs::path& path, const std::string& text) {
  std::error_code ignored;  // Writing says more.
  fs::create_directories(path.parent_path(), ignored);
  const absl::Status status = io::WriteAtomically(io::TextOf(path), text);
  return status.ok() ? status : absl::DataLossError(status.message());
}

}  // namespace

Shelf::Shelf(const std::string& folder) : folder_(io::PathOf(folder)) {}

fs::path Shelf::PathOf(const std::string& id) const {
  if (folder_.empty() || !ConsistsOnlyOf(id, "0123456789abcdef")) return {};
  return folder_ / "tables" / (id + ".jsonl");
}

absl::Status Shelf::Keep(const std::string& id, const Table& table) const {
  if (folder_.empty()) return absl::OkStatus();
  QIYUAN_ASSIGN_OR_RETURN(const Json setup, SetupLine(table.Saved()));
  return Shelve(PathOf(id),
                absl::StrCat(JsonText(SummaryLine(table)), "\n", JsonText(setup), "\n"));
}

absl::StatusOr<TableSetup> Shelf::Fetch(const std::string& id) const {
  if (!StampOf(id)) return absl::NotFoundError("that game is no longer open");
  absl::StatusOr<TableSetup> setup = BadInput(io::TextOf(PathOf(id)), ": the file is cut short");
  bool is_first = true;
  QIYUAN_RETURN_IF_ERROR(ReadJsonLines(io::TextOf(PathOf(id)), [&](const Json& line) {
    return std::exchange(is_first, false) ? CheckShelfFormat(line, kTableFormat)
                                          : (setup = SetupOfLine(line)).status();
  }));
  return setup;
}

Shelf::Stamp Shelf::StampOf(const std::string& id) const {
  std::error_code error;
  const fs::file_time_type time = fs::last_write_time(PathOf(id), error);
  return error ? Stamp() : time;
}

void Shelf::Discard(const std::string& id) const {
  std::error_code ignored;
  fs::remove(PathOf(id), ignored);
}

std::vector<Json> Shelf::Summaries() const {
  std::multimap<std::int64_t, Json, std::greater<>> by_time;
  std::error_code no_folder;
  for (const fs::directory_entry& file :
       fs::directory_iterator(PathOf("0").parent_path(), no_folder)) {
    const std::string id = io::TextOf(file.path().stem());
    if (file.path() != PathOf(id)) continue;
    ReadJsonLines(io::TextOf(file.path()), [&](Json summary) {
      QIYUAN_RETURN_IF_ERROR(CheckShelfFormat(summary, kTableFormat));
      summary["id"] = id;
      by_time.emplace(summary.at("changed_ms"), summary);
      return absl::CancelledError("");
    }).IgnoreError();
  }
  std::vector<Json> summaries;
  for (auto& [time, summary] : by_time) summaries.push_back(std::move(summary));
  return summaries;
}

absl::StatusOr<Shelf::Armies> Shelf::ReadArmies() const {
  const std::string path = io::TextOf(folder_ / "armies.json");
  Armies armies;
  if (folder_.empty() || !FileExists(path)) return armies;
  QIYUAN_RETURN_IF_ERROR(ReadJsonLines(path, [&](const Json& line) {
    armies = line.value("armies", Armies());
    return CheckShelfFormat(line, kArmiesFormat);
  }));
  return armies;
}

absl::Status Shelf::KeepArmy(const std::string& name, const std::string& deployment) {
  const std::lock_guard lock(armies_mutex_);
  QIYUAN_ASSIGN_OR_RETURN(Armies armies, ReadArmies());
  armies[name] = deployment;
  if (deployment.empty()) armies.erase(name);
  return Shelve(
      folder_ / "armies.json",
      JsonText({{"format", kArmiesFormat}, {"version", kShelfVersion}, {"armies", armies}}) + "\n");
}

}  // namespace qiyuan::serve
