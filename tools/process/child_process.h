#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/protocol/client.h"

namespace qiyuan {

enum class Traffic : char { kSent = '>', kReceived = '<', kErrorOutput = '!' };

struct ProcessSpec {
  std::string command;  // As ResolveCommand reads it.
  std::vector<std::string> arguments = {};
  std::string directory = {};
  std::string error_file = {};  // If given, standard error is appended to it.
  bool leaves_jobs = false;     // What it starts outside its process group is to live on.
  // Asked a few times a second during every wait, which then fails with kCancelled.
  std::function<bool()> cancelled = {};
  // Hears all traffic, on the calling thread. It must not block: clocks are running.
  std::function<void(Traffic, absl::string_view text)> listener = {};
};

// A program that dies with this object, and so does all that it has started. Each has its own
// event loop, run only inside these calls, so no other game can delay a reply. One thread at a time
// may use it. Call CatchSignals first, or writing to a dead program ends ours.
class ChildProcess : public Channel {
 public:
  using Clock = std::chrono::steady_clock;

  // Fails with kInvalidArgument if the program cannot be run.
  static absl::StatusOr<std::unique_ptr<ChildProcess>> Spawn(ProcessSpec spec);

  virtual int Id() const = 0;
  // For every Send and Receive from now on.
  virtual void SetDeadline(Clock::time_point deadline) = 0;
  // Whether the program exits within that time.
  virtual bool AwaitExit(Milliseconds patience) = 0;
  // Whether it has exited with status 0.
  virtual bool Succeeded() const = 0;
  virtual void CloseInput() = 0;
};

}  // namespace qiyuan
