#include "tools/match/live_games.h"

#include <nlohmann/json.hpp>

#include "engine/io/files.h"
#include "tools/match/json_lines.h"

namespace qiyuan {
namespace {

constexpr char kLiveSuffix[] = ".qiyuan-live";

}  // namespace

LiveGames::LiveGames(const std::string& result_file)
    : path_(result_file.empty() ? "" : result_file + kLiveSuffix) {}

LiveGames::~LiveGames() {
  std::error_code ignored;
  std::filesystem::remove(io::PathOf(path_), ignored);
}

void LiveGames::Follow(int slot, GameSetup& setup) {
  if (path_.empty()) return;
  LiveGame fresh = {setup.number};
  for (const EngineSettings* engine : setup.engines) fresh.players.push_back(engine->name);
  setup.watch = [this, slot, fresh, watch = std::move(setup.watch)](const Game& game) {
    if (watch) watch(game);
    const std::lock_guard lock(mutex_);
    LiveGame& live = by_slot_[slot];
    // A deal that is dealt again has the same number.
    if (live.number != fresh.number || std::ssize(live.moves) > game.Plies()) {
      live = fresh;
      live.start = game.StartText();
    }
    while (std::ssize(live.moves) < game.Plies())
      live.moves.push_back(game.MoveAt(static_cast<int>(live.moves.size())));
  };
}

void LiveGames::Publish() {
  const auto now = std::chrono::steady_clock::now();
  if (path_.empty() || now - published_ < std::chrono::milliseconds(500)) return;
  published_ = now;
  std::string lines;
  {
    const std::lock_guard lock(mutex_);
    for (const auto& [slot, game] : by_slot_)
      absl::StrAppend(&lines,
                      JsonText({{"number", game.number},
                                {"players", game.players},
                                {"start", game.start},
                                {"moves", game.moves}}),
                      "\n");
  }
  io::WriteAtomically(path_, lines).IgnoreError();
}

std::vector<LiveGame> LiveGames::Read(const std::string& result_file) {
  std::error_code missing;
  const auto written =
      std::filesystem::last_write_time(io::PathOf(result_file + kLiveSuffix), missing);
  if (missing || decltype(written)::clock::now() - written > std::chrono::seconds(5)) return {};
  std::vector<LiveGame> games;
  ReadJsonLines(result_file + kLiveSuffix, [&](const Json& line) {
    games.push_back({line.at("number"), line.at("players"), line.at("start"), line.at("moves")});
    return absl::OkStatus();
  }).IgnoreError();
  return games;
}

}  // namespace qiyuan
