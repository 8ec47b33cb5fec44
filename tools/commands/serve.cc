#include <iostream>
#include <optional>

#include "rules/common/status.h"
#include "rules/common/text.h"
#include "tools/cli/command.h"
#include "tools/cli/flags.h"
#include "tools/serve/site.h"

namespace qiyuan::commands::serve {
namespace {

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

absl::Status Run(const Arguments& arguments) {
  SiteSettings settings;
  std::optional<int> port;
  std::optional<std::uint64_t> seed;
  const Usage usage{
      "serve [RESULT_FILE...]",
      "Serve the browser board on this machine alone, and show those matches or tournaments.",
      {Flag::Number("port",
                    absl::StrCat("0 for any free one (default: ", kUsualPort, ", or any if taken)"),
                    port, 0, 65535),
       Flag::Number("games", "the most games open at once", settings.limits.games, 1, 1000),
       Flag::Number("searches", "the most searches at once", settings.limits.searches, 1, 1000),
       Flag::Seed("repeat the same deals", seed)},
      0,
      1000};
  return RunWithFlags(usage, arguments, [&](const Arguments& files) {
    settings.seed = seed.value_or(qiyuan::serve::FreshSeed());
    settings.result_files = files;
    Site site(settings);
    QIYUAN_RETURN_IF_ERROR(site.CheckResultFiles());
    const absl::Status status = Listen(site, port.value_or(kUsualPort));
    return absl::IsUnavailable(status) && !port ? Listen(site, 0) : status;
  });
}

}  // namespace

void Register(CommandTable& table) {
  table.push_back({"serve", "play any game in a browser, or watch a match", Run});
}

}  // namespace qiyuan::commands::serve
