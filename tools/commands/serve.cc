#include <iostream>
#include <limits>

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

constexpr char kUsualPort[] = "8361";

absl::StatusOr<SiteSettings> ReadSettings(const ParsedFlags& flags) {
  SiteSettings settings = {.seed = qiyuan::serve::FreshSeed(), .result_files = flags.operands};
  for (auto [name, limit] : {std::pair("games", &settings.limits.games),
                             std::pair("searches", &settings.limits.searches)}) {
    if (!flags.Has(name)) continue;
    QIYUAN_ASSIGN_OR_RETURN(*limit, ParseInt(flags.values.at(name), name, 1, 1000));
  }
  if (flags.Has("seed")) {
    QIYUAN_ASSIGN_OR_RETURN(settings.seed, ParseInt64(flags.values.at("seed"), "seed", 0,
                                                      std::numeric_limits<std::int64_t>::max()));
  }
  return settings;
}

absl::Status Listen(Site& site, int port) {
  return qiyuan::serve::ListenOnLoopback(
      port, [&](const Request& request) { return site.Answer(request); },
      [](int bound) {
        std::cout << "http://127.0.0.1:" << bound << "/" << std::endl;
        std::cerr << "Open that address in a browser. Ctrl-C stops the server.\n";
      });
}

absl::Status Run(const Arguments& arguments) {
  const Usage usage{
      "serve [RESULT_FILE...]",
      "Serve the browser board on this machine alone, and show those matches or tournaments.",
      {{"port", absl::StrCat("0 for any free one (default ", kUsualPort, ", or any if taken)"),
        "N"},
       {"games", "the most games open at once (default 64)", "N"},
       {"searches", "the most searches at once (default 4)", "N"},
       {"seed", "repeat the same deals (default: new ones)", "N"}},
      0,
      1000};
  QIYUAN_ASSIGN_OR_RETURN(const auto flags, ParseFlags(usage, arguments));
  if (!flags) return absl::OkStatus();
  QIYUAN_ASSIGN_OR_RETURN(const int port,
                          ParseInt(flags->ValueOr("port", kUsualPort), "port", 0, 65535));
  QIYUAN_ASSIGN_OR_RETURN(const SiteSettings settings, ReadSettings(*flags));
  Site site(settings);
  QIYUAN_RETURN_IF_ERROR(site.CheckResultFiles());
  const absl::Status status = Listen(site, port);
  return absl::IsUnavailable(status) && !flags->Has("port") ? Listen(site, 0) : status;
}

}  // namespace

void Register(CommandTable& table) {
  table.push_back({"serve", "play any game in a browser, or watch a match", Run});
}

}  // namespace qiyuan::commands::serve
