#pragma once

#include <deque>
#include <string>

#include "absl/strings/str_cat.h"
#include "engine/protocol/client.h"

namespace qiyuan::testing {

// An engine that gives its replies in order, whatever it is sent, and then fails with `at_end`.
struct ScriptedChannel final : Channel {
  absl::Status Send(absl::string_view text) override {
    absl::StrAppend(&sent, text, "\n");
    return absl::OkStatus();
  }
  absl::StatusOr<std::string> Receive() override {
    if (replies.empty()) return at_end;
    std::string line = replies.front();
    replies.pop_front();
    return line;
  }

  std::deque<std::string> replies;
  absl::Status at_end = absl::UnavailableError("the engine has gone");
  std::string sent;
};

}  // namespace qiyuan::testing
