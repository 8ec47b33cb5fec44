// A query of KataGo's analysis engine: a game, and which of its positions to search, and how.

#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <vector>

#include "engine/protocol/katago/report.h"

namespace qiyuan::katago {

struct Remark {
  std::string field;
  std::string text;
};

struct Turn {
  int number = 0;
  std::int64_t priority = 0;
  std::shared_ptr<const Game> game = {};
  SearchLimits limits = {};
};

struct AnalysisQuery {
  Settings settings;
  Details details = {.root_info = true};
  std::optional<Milliseconds> report_interval = {};
  std::vector<Turn> turns = {};
  std::vector<Remark> warnings = {};
  std::optional<Remark> error = {};  // Then nothing is searched.
};

AnalysisQuery ReadQuery(const nlohmann::json& json, const Settings& settings);

}  // namespace qiyuan::katago
