#include "engine/protocol/katago/query.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "engine/protocol/gtp/board_text.h"
#include "engine/records/formats/go_setup.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "rules/go/vertex.h"

namespace qiyuan::katago {
namespace {

constexpr std::size_t kLongestList = 3000;
constexpr std::uint64_t kUsualVisits = 500;

struct Stone {
  Seat seat;
  std::string vertex;
};

class QueryReader {
 public:
  QueryReader(const nlohmann::json& json, AnalysisQuery& query) : json_(json), query_(query) {}

  // The one that was read last.
  const std::string& field() const { return field_; }

  absl::Status Read() {
    QIYUAN_RETURN_IF_ERROR(ReadSettings());
    QIYUAN_RETURN_IF_ERROR(ReadStart());
    QIYUAN_RETURN_IF_ERROR(ReadRestrictions("avoidMoves", &SearchLimits::avoided_moves));
    QIYUAN_RETURN_IF_ERROR(ReadRestrictions("allowMoves", &SearchLimits::only_moves));
    QIYUAN_RETURN_IF_ERROR(ReadTurns());
    for (const auto& [key, value] : json_.items()) {
      if (!read_.contains(key)) query_.warnings.push_back({key, "this field has no effect here"});
    }
    return absl::OkStatus();
  }

 private:
  // Null if it is missing.
  const nlohmann::json& Field(const std::string& name) {
    static const nlohmann::json kMissing;
    read_.insert(field_ = name);
    return json_.contains(name) ? json_[name] : kMissing;
  }
  bool Has(const std::string& name) { return !Field(name).is_null(); }
  std::string Text(const std::string& name) { return PlainText(Field(name)); }
  absl::StatusOr<nlohmann::json> List(const std::string& name) {
    if (!Has(name)) return nlohmann::json::array();
    if (Field(name).is_array() && Field(name).size() <= kLongestList) return Field(name);
    return BadInput("it has to be a list of at most ", kLongestList);
  }

  absl::Status ReadSettings() {
    Settings& settings = query_.settings;
    if (Has("overrideSettings") && !Field("overrideSettings").is_object())
      return BadInput("it has to be an object");
    for (const auto& [key, value] : Field("overrideSettings").items()) {
      const absl::Status status = settings.Set(key, PlainText(value));
      if (!absl::IsNotFound(status)) QIYUAN_RETURN_IF_ERROR(status);
      if (!status.ok()) query_.warnings.push_back({field_, key + " has no effect here"});
    }
    for (const char* key :
         {"maxVisits", "analysisPVLen", "rootPolicyTemperature", "rootFpuReductionMax"}) {
      if (Has(key)) QIYUAN_RETURN_IF_ERROR(settings.Set(key, Text(key)));
    }
    for (const auto& [key, value] : json_.items()) {
      bool* flag = absl::StartsWith(key, "include") ? query_.details.Find(key) : nullptr;
      if (flag == nullptr || !Has(key)) continue;
      QIYUAN_ASSIGN_OR_RETURN(*flag, ParseFlag(Text(key), key));
    }
    if (Has("reportDuringSearchEvery")) {
      QIYUAN_ASSIGN_OR_RETURN(const double seconds, ParseNumber(Text(field_), field_, 0.001, 1e6));
      query_.report_interval = Milliseconds(std::llround(1000 * seconds));
    }
    return absl::OkStatus();
  }

  absl::Status ReadStart() {
    QIYUAN_ASSIGN_OR_RETURN(size_,
                            ParseInt(Text("boardXSize"), "the size", go::kMinSize, go::kMaxSize));
    if (Text("boardYSize") != absl::StrCat(size_)) return BadInput("the board has to be square");
    QIYUAN_ASSIGN_OR_RETURN(Rules rules, Rules::FromJson(Field("rules")));
    if (const absl::Status status = rules.RequireSupported(); !status.ok())
      query_.warnings.push_back(
          {field_, absl::StrCat(status.message(), "; using the nearest rules")});
    if (Has("whiteHandicapBonus")) QIYUAN_RETURN_IF_ERROR(rules.Set(field_, Text(field_)));
    double komi = rules.UsualKomi();
    if (Has("komi")) {
      QIYUAN_ASSIGN_OR_RETURN(komi, ParseNumber(Text("komi"), "komi", -400, 400));
    }
    QIYUAN_ASSIGN_OR_RETURN(game_, NewGame(rules.Spec(size_, komi)));

    for (SearchLimits& limits : limits_) {
      limits = {.nodes = query_.settings.MostVisits(),
                .lines = size_ * size_ + 1,
                .forecast = {.ends_by_agreement = rules.EndsByAgreement(), .starts_afresh = true}};
      if (limits.nodes == 0 && !query_.settings.MostTime()) limits.nodes = kUsualVisits;
      query_.details.AddTo(limits.forecast);
    }
    return ReadInitialStones();
  }

  absl::Status ReadInitialStones() {
    records::GoSetup setup;
    if (Has("initialPlayer")) {
      QIYUAN_ASSIGN_OR_RETURN(setup.to_move, gtp::ParseColour(*game_, Text("initialPlayer")));
    }
    QIYUAN_ASSIGN_OR_RETURN(const std::vector<Stone> stones, ReadStones("initialStones"));
    for (const auto& [seat, vertex] : stones) {
      // A later stone takes the place of an earlier one.
      std::erase(setup.black, vertex);
      std::erase(setup.white, vertex);
      (seat == 0 ? setup.black : setup.white).push_back(vertex);
    }
    setup.is_handicap = setup.white.empty() && setup.black.size() >= 2;
    return records::SetUp(*game_, setup);
  }

  // `D4`, `pass`, or a column and a row from the top left, as in `(3,15)`.
  absl::StatusOr<std::string> ReadVertex(const nlohmann::json& json) const {
    const std::string text = PlainText(json);
    if (absl::EqualsIgnoreCase(text, "pass")) return "pass";
    const std::vector<std::string> pair = absl::StrSplit(text, absl::ByAnyChar("(,)"));
    if (pair.size() != 4) {
      QIYUAN_ASSIGN_OR_RETURN(const go::Point point, go::ParseVertex(text, size_));
      return go::VertexText(point);
    }
    QIYUAN_ASSIGN_OR_RETURN(const int column, ParseInt(pair[1], "a column", 0, size_ - 1));
    QIYUAN_ASSIGN_OR_RETURN(const int row, ParseInt(pair[2], "a row", 0, size_ - 1));
    return go::VertexText(go::PointAt(column, size_ - 1 - row));
  }

  absl::StatusOr<std::vector<Stone>> ReadStones(const std::string& name) {
    QIYUAN_ASSIGN_OR_RETURN(const nlohmann::json list, List(name));
    std::vector<Stone> stones;
    for (const nlohmann::json& pair : list) {
      if (!pair.is_array() || pair.size() != 2)
        return BadInput(R"(each has to be like ["B","D4"])");
      QIYUAN_ASSIGN_OR_RETURN(const Seat seat, gtp::ParseColour(*game_, PlainText(pair[0])));
      QIYUAN_ASSIGN_OR_RETURN(const std::string vertex, ReadVertex(pair[1]));
      stones.push_back({seat, vertex});
    }
    return stones;
  }

  absl::Status ReadRestrictions(const std::string& name,
                                std::vector<std::string> SearchLimits::*moves) {
    QIYUAN_ASSIGN_OR_RETURN(const nlohmann::json list, List(name));
    for (const nlohmann::json& entry : list) {
      if (!entry.contains("player") || !entry.contains("untilDepth") || !entry.contains("moves") ||
          !entry["moves"].is_array() || entry["moves"].size() > kLongestList) {
        return BadInput("each has to have a player, a list of moves and untilDepth");
      }
      QIYUAN_ASSIGN_OR_RETURN(const Seat seat,
                              gtp::ParseColour(*game_, PlainText(entry["player"])));
      if (entry["untilDepth"] != 1)
        query_.warnings.push_back({name, "this holds only for the first move"});
      for (const nlohmann::json& move : entry["moves"]) {
        QIYUAN_ASSIGN_OR_RETURN(const std::string vertex, ReadVertex(move));
        std::vector<std::string>& listed = limits_[seat].*moves;
        if (std::ranges::count(listed, vertex) == 0) listed.push_back(vertex);
      }
    }
    return absl::OkStatus();
  }

  absl::Status ReadTurnNumbers(int last) {
    QIYUAN_ASSIGN_OR_RETURN(nlohmann::json numbers, List("analyzeTurns"));
    if (!Has("analyzeTurns")) numbers.push_back(last);
    if (numbers.empty()) return BadInput("it names no turn");
    for (const nlohmann::json& number : numbers) {
      QIYUAN_ASSIGN_OR_RETURN(query_.turns.emplace_back().number,
                              ParseInt(PlainText(number), "a turn", 0, last));
    }
    QIYUAN_ASSIGN_OR_RETURN(const nlohmann::json priorities, List("priorities"));
    if (Has("priorities") && priorities.size() != numbers.size())
      return BadInput("it has to be as long as analyzeTurns");
    for (std::size_t index = 0; index < numbers.size(); ++index) {
      const std::string text = !priorities.empty() ? PlainText(priorities[index])
                               : Has("priority")   ? Text("priority")
                                                   : "0";
      QIYUAN_ASSIGN_OR_RETURN(query_.turns[index].priority,
                              ParseInt64(text, "a priority", INT64_MIN, INT64_MAX));
    }
    return absl::OkStatus();
  }

  absl::Status ReadTurns() {
    if (!Has("moves")) return BadInput("it is missing");
    QIYUAN_ASSIGN_OR_RETURN(const std::vector<Stone> moves, ReadStones("moves"));
    QIYUAN_RETURN_IF_ERROR(ReadTurnNumbers(static_cast<int>(moves.size())));
    field_ = "moves";
    for (std::size_t ply = 0; ply <= moves.size(); ++ply) {
      const Seat mover = ply < moves.size() ? moves[ply].seat : game_->ToMove();
      for (Turn& turn : query_.turns) {
        if (std::cmp_not_equal(turn.number, ply)) continue;
        QIYUAN_ASSIGN_OR_RETURN(turn.game, game_->WithTurn(mover));
        turn.limits = limits_[mover];
      }
      // KaTrain looks for these words.
      if (ply < moves.size() && !game_->PlayAs(mover, moves[ply].vertex).ok())
        return BadInput("Illegal move ", ply, ": ", moves[ply].vertex);
    }
    return absl::OkStatus();
  }

  const nlohmann::json& json_;
  AnalysisQuery& query_;
  std::string field_;
  std::set<std::string> read_ = {"id", "priority"};
  int size_ = 0;
  std::unique_ptr<Game> game_;
  std::array<SearchLimits, 2> limits_;  // For each seat's turns.
};

}  // namespace

AnalysisQuery ReadQuery(const nlohmann::json& json, const Settings& settings) {
  AnalysisQuery query = {settings};
  QueryReader reader(json, query);
  if (const absl::Status status = reader.Read(); !status.ok())
    query.error = {reader.field(), std::string(status.message())};
  return query;
}

}  // namespace qiyuan::katago
