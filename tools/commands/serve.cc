#include <iostream>
#include <optional>

#include "absl/strings/match.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "tools/cli/command.h"
#include "tools/cli/word_flags.h"
#include "tools/process/system.h"
#include "tools/serve/site.h"

namespace qiyuan::commands::serve {
namespace {

using qiyuan::serve::GuestEngine;
using qiyuan::serve::Request;
using qiyuan::serve::Site;
using qiyuan::serve::SiteSettings;

constexpr int kUsualPort = 8361;

absl::Status Listen(Site& site, int port) {
  return qiyuan::serve::ListenOnLoopback(
      port, [&](const Request& request) { return site.Answer(request); },
      [](int bound) {
        std::cout << "http://127.0.0.1:" << bound << "/" << std::endl;
        std::cerr << "Open that address in a browser. Ctrl-C stops the server.\n";
      });
}

std::vector<Flag> ServeFlags(SiteSettings& settings, std::optional<int>& port) {
  return {
      Flag::Number("port", absl::StrCat("0 for any free one (", kUsualPort, ", or any if taken)"),
                   port, 0, 65535),
      Flag::Text("data", "DIR", "where games, armies and events are kept", settings.data_folder),
      KeysFlag("engine", "another engine, by a match's keys and game=GAME",
               [&](const KeyValues& keys) {
                 QIYUAN_ASSIGN_OR_RETURN(settings.guests.emplace_back(), GuestEngine::Parse(keys));
                 return absl::OkStatus();
               }),
      Flag::Value("book", "FILE", "show this opening book beside the board",
                  [&](const std::string& path) {
                    settings.book_files.push_back(path);
                    return absl::OkStatus();
                  }),
      Flag::Text("network", "FILE", "a KataGo model file to play and analyse Go with",
                 settings.network),
      Flag::Number("games", "the most games open at once (64)", settings.limits.games, 1, 1000),
      Flag::Number("searches", "the most searches at once (4)", settings.limits.searches, 1, 1000),
      Flag::Seed("repeat the same deals", settings.seed)};
}

void NameGuests(std::vector<GuestEngine>& guests) {
  std::vector<EngineSettings> engines;
  engines.reserve(guests.size());
  for (const GuestEngine& guest : guests) engines.push_back(guest.settings);
  NameEngines(engines);
  for (std::size_t i = 0; i < guests.size(); ++i) guests[i].settings = engines[i];
}

absl::Status Run(const Arguments& arguments) {
  SiteSettings settings = {.seed = qiyuan::serve::FreshSeed(), .data_folder = UserDataFolder()};
  std::optional<int> port;
  const std::vector<Flag> flags = ServeFlags(settings, port);
  if (AsksForHelp(arguments)) {
    std::cout << "Usage: qiyuan serve [FILE...] [FLAG...]\n\n"
                 "Serves the browser board on this machine alone. A FILE is a result file to "
                 "watch, or a\n"
                 "tournament's TOML file to run.\n\n"
              << FlagHelp(flags);
    return absl::OkStatus();
  }
  QIYUAN_ASSIGN_OR_RETURN(const auto groups, ReadWordFlags(flags, arguments));
  if (settings.data_folder.empty()) return BadInput("--data needs a folder");
  for (const std::string& file : Operands(groups))
    (absl::EndsWithIgnoreCase(file, ".toml") ? settings.event_files : settings.result_files)
        .push_back(file);
  NameGuests(settings.guests);
  Site site(settings);
  QIYUAN_RETURN_IF_ERROR(site.OpenFiles());
  const absl::Status status = Listen(site, port.value_or(kUsualPort));
  return absl::IsUnavailable(status) && !port ? Listen(site, 0) : status;
}

}  // namespace

void Register(CommandTable& table) {
  table.push_back({"serve", "play any game in a browser, or watch a match", Run});
}

}  // namespace qiyuan::commands::serve
