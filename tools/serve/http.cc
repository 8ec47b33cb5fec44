#include "tools/serve/http.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "rules/common/text.h"
#include "tools/match/json_lines.h"

namespace qiyuan::serve {
namespace {

// Any port will do, since a tunnel may change it.
bool NamesLoopback(absl::string_view host) {
  const absl::string_view name = host.substr(0, host.find(':'));
  const absl::string_view port = host.substr(std::min(host.size(), name.size() + 1));
  return (name == "127.0.0.1" || absl::EqualsIgnoreCase(name, "localhost")) &&
         std::all_of(port.begin(), port.end(), absl::ascii_isdigit);
}

int HttpStatus(absl::StatusCode code) {
  switch (code) {
    case absl::StatusCode::kInvalidArgument:
      return 400;
    case absl::StatusCode::kPermissionDenied:
      return 403;
    case absl::StatusCode::kNotFound:
      return 404;
    case absl::StatusCode::kFailedPrecondition:
      return 409;
    case absl::StatusCode::kResourceExhausted:
      return 429;
    default:
      return 500;
  }
}

}  // namespace

Reply Refusal(int status, const std::string& cause) {
  return {status, JsonText({{"error", cause}})};
}

Reply Refusal(const absl::Status& error) {
  return Refusal(HttpStatus(error.code()), std::string(error.message()));
}

std::optional<Reply> RefuseStranger(const Request& request) {
  if (!NamesLoopback(request.host)) {
    return Refusal(403, "the Host must be 127.0.0.1 or localhost, not " + Quoted(request.host));
  }
  if (request.origin && !absl::EqualsIgnoreCase(*request.origin, "http://" + request.host)) {
    return Refusal(403, "the Origin " + Quoted(*request.origin) + " is not this server");
  }
  if (request.method == "POST" &&
      !absl::StartsWithIgnoreCase(request.content_type, "application/json")) {
    return Refusal(415, "the Content-Type must be application/json");
  }
  return std::nullopt;
}

}  // namespace qiyuan::serve
