#include "engine/protocol/katago/report.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/strip.h"
#include "rules/go/vertex.h"

namespace qiyuan::katago {
namespace {

using Fields = nlohmann::ordered_json;

double Rounded(double number) { return std::round(number * 1e6) / 1e6 + 0.0; }

// `sign` turns the mover's values into those of the side that they are reported for.
void AddValues(const Forecast& forecast, int sign, Fields& fields) {
  const Outlook outlook = sign > 0 ? forecast.outlook : forecast.outlook.Turned();
  fields["visits"] = forecast.visits;
  fields["utility"] = Rounded(sign * forecast.utility);
  fields["winrate"] = Rounded(outlook.win_rate);
  fields["scoreMean"] = fields["scoreLead"] = Rounded(outlook.lead);
  fields["scoreStdev"] = Rounded(outlook.MarginStdev());
  fields["scoreSelfplay"] = Rounded(outlook.margin);
  fields["weight"] = Rounded(forecast.weight);
}

Fields Scaled(const std::vector<float>& numbers, int sign) {
  Fields list = Fields::array();
  for (const float number : numbers) list.push_back(Rounded(sign * number));
  return list;
}

Fields FirstOf(const auto& items, std::size_t count) {
  return std::vector(items.begin(), items.begin() + std::min(count, items.size()));
}

Fields MoveInfo(const ReportedLine& line, int sign, std::size_t order, const Details& details,
                std::size_t pv_length) {
  Fields info = {
      {"move", line.moves.front()}, {"visits", line.visits}, {"edgeVisits", line.visits}};
  info["winrate"] = Rounded(sign > 0 ? line.win_rate : 1 - line.win_rate);
  if (const std::optional<Forecast>& forecast = line.forecast) {
    AddValues(*forecast, sign, info);
    info["lcb"] = Rounded(info["winrate"].get<double>() - sign * forecast->doubt / 2);
    info["utilityLcb"] = Rounded(sign * (forecast->utility - forecast->doubt));
  }
  info["prior"] = Rounded(line.prior);
  info["order"] = order;
  info["pv"] = FirstOf(line.moves, pv_length);
  if (!line.forecast) return info;
  if (details.pv_visits)
    info["pvVisits"] = info["pvEdgeVisits"] = FirstOf(line.forecast->line_visits, pv_length);
  if (details.moves_ownership) info["ownership"] = Scaled(line.forecast->ownership, sign);
  if (details.moves_ownership_stdev)
    info["ownershipStdev"] = Scaled(line.forecast->ownership_stdev, 1);
  return info;
}

// Row by row from the top, then the pass. Illegal moves have -1.
Fields PolicyOf(const SearchReport& report, int size) {
  std::vector<float> shares(size * size + 1, -1);
  for (const auto& [move, share] : report.policy) {
    const absl::StatusOr<go::Point> point = go::ParseVertex(move, size);
    shares[point.ok() ? (size - 1 - go::RowOf(*point)) * size + go::ColumnOf(*point)
                      : size * size] = share;
  }
  return shares;
}

// GUIs tell a fraction from a count by its decimal point.
void AppendWords(const Fields& value, std::string& text) {
  if (value.is_array()) {
    for (const Fields& item : value) AppendWords(item, text);
  } else if (value.is_number_float()) {
    absl::StrAppendFormat(&text, " %.6f", value.get<double>());
  } else {
    absl::StrAppend(&text, " ", value.is_string() ? value.get<std::string>() : value.dump());
  }
}

}  // namespace

bool* Details::Find(absl::string_view name) {
  absl::ConsumePrefix(&name, "include");
  const std::pair<const char*, bool*> flags[] = {{"rootInfo", &root_info},
                                                 {"ownership", &ownership},
                                                 {"ownershipStdev", &ownership_stdev},
                                                 {"movesOwnership", &moves_ownership},
                                                 {"movesOwnershipStdev", &moves_ownership_stdev},
                                                 {"pvVisits", &pv_visits},
                                                 {"pvEdgeVisits", &pv_visits},
                                                 {"policy", &policy}};
  for (const auto& [key, flag] : flags) {
    if (absl::EqualsIgnoreCase(name, key)) return flag;
  }
  return nullptr;
}

void Details::AddTo(ForecastRequest& request) const {
  request.with_policy = policy;
  if (ownership || ownership_stdev) request.ownership = OwnershipDetail::kOfRoot;
  if (moves_ownership || moves_ownership_stdev) request.ownership = OwnershipDetail::kOfEachMove;
}

Fields ReportJson(const Game& game, const SearchReport& report, const Details& details,
                  const Settings& settings) {
  const std::string other_side = game.ToMove() == 0 ? "WHITE" : "BLACK";
  const int sign = settings.Value("reportAnalysisWinratesAs") == other_side ? -1 : 1;
  const auto pv_length = static_cast<std::size_t>(settings.Number("analysisPVLen")) + 1;
  Fields fields = {{"moveInfos", Fields::array()}};
  for (std::size_t order = 0; order < report.lines.size(); ++order)
    fields["moveInfos"].push_back(MoveInfo(report.lines[order], sign, order, details, pv_length));
  if (!report.forecast) return fields;
  if (details.root_info) AddValues(*report.forecast, sign, fields["rootInfo"]);
  if (details.ownership) fields["ownership"] = Scaled(report.forecast->ownership, sign);
  if (details.ownership_stdev)
    fields["ownershipStdev"] = Scaled(report.forecast->ownership_stdev, 1);
  if (details.policy) fields["policy"] = PolicyOf(report, game.spec().Integer("size"));
  return fields;
}

std::string ReportText(const Game& game, const SearchReport& report, const Details& details,
                       const Settings& settings) {
  const Fields fields = ReportJson(game, report, details, settings);
  std::string text;
  const auto append_pairs = [&](const char* title, const Fields& pairs) {
    absl::StrAppend(&text, " ", title);
    for (const auto& [key, value] : pairs.items()) {
      const bool is_ownership = absl::StartsWith(key, "ownership");
      absl::StrAppend(&text, " ", is_ownership ? "movesO" + key.substr(1) : key);
      AppendWords(value, text);
    }
  };
  for (const auto& [key, value] : fields.items()) {
    if (key == "moveInfos") {
      for (const Fields& info : value) append_pairs("info", info);
    } else if (key == "rootInfo") {
      append_pairs("rootInfo", value);
    } else {
      absl::StrAppend(&text, " ", key);
      AppendWords(value, text);
    }
  }
  return text.substr(1);
}

}  // namespace qiyuan::katago
