#include "engine/protocol/gtp/conversation.h"

#include "absl/strings/ascii.h"
#include "engine/protocol/protocol.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::gtp {

absl::StatusOr<std::string> Ask(Channel& channel, absl::string_view command) {
  QIYUAN_RETURN_IF_ERROR(channel.Send(command));
  return AwaitReply(channel, command);
}

absl::StatusOr<std::string> AwaitReply(Channel& channel, absl::string_view command) {
  std::string reply;
  // Some engines print a banner or a log before their reply.
  while (reply.empty() || (reply.front() != '=' && reply.front() != '?')) {
    QIYUAN_ASSIGN_OR_RETURN(reply, channel.Receive());
  }
  while (true) {
    QIYUAN_ASSIGN_OR_RETURN(const std::string line, channel.Receive());
    if (line.empty()) break;
    if (reply.size() > kMaxLineBytes) return BadInput("endless reply to ", Quoted(command));
    absl::StrAppend(&reply, "\n", line);
  }
  const absl::string_view text = absl::StripAsciiWhitespace(absl::string_view(reply).substr(1));
  if (reply.front() == '=') return std::string(text);
  return BadInput("the engine refused ", Quoted(command), ": ", Quoted(text));
}

}  // namespace qiyuan::gtp
