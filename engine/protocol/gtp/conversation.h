#pragma once

#include <string>

#include "engine/protocol/client.h"

namespace qiyuan::gtp {

// The controller's side of GTP framing: sends one command and returns the text of its reply.
// A `?` reply is a kInvalidArgument error that names the command.
absl::StatusOr<std::string> Ask(Channel& channel, absl::string_view command);

// The second half of Ask, for a command that has been sent.
absl::StatusOr<std::string> AwaitReply(Channel& channel, absl::string_view command);

}  // namespace qiyuan::gtp
