// The engine's side of a line protocol. Each protocol has a folder here, whose Register function
// adds it to the table.

#pragma once

#include <functional>
#include <iosfwd>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/synchronization/mutex.h"
#include "engine/interface/version.h"
#include "engine/protocol/client.h"

namespace qiyuan {

inline constexpr char kEngineName[] = "qiyuan";
inline constexpr char kEngineAuthor[] = "the qiyuan authors";

// Ends the complaint about a file that cannot be used, where an error would lose the game.
inline constexpr char kPlayingOn[] = "; playing on without it";

// Far above any real command: a position with ten thousand moves is a tenth of this.
inline constexpr std::size_t kMaxLineBytes = 1 << 20;

// The first word, and the rest without the spaces around it.
std::pair<absl::string_view, absl::string_view> SplitFirstWord(absl::string_view line);

// Lets the reading thread and the searching thread write without mixing their lines.
class Output {
 public:
  explicit Output(std::ostream& stream) : stream_(stream) {}
  // Adds the final newline and flushes.
  void Line(absl::string_view text);

 private:
  absl::Mutex mutex_;
  std::ostream& stream_;
};

class Protocol {
 public:
  virtual ~Protocol() = default;

  // One line, without its CR or LF; it may be empty. Returns false once told to quit.
  virtual bool Handle(absl::string_view line) = 0;
  // Reports, in the protocol's manner, a line that could not even be read.
  virtual void Refuse(const absl::Status& cause) = 0;
  // No more input will come. The destructor follows, and must stop any search.
  virtual void EndOfInput() {}
};

struct ProtocolEntry {
  std::string name;  // Both the command and the value of `proto=`.
  std::string summary;
  std::string default_game;
  // Whether a GUI's first line belongs to this protocol.
  std::function<bool(absl::string_view line)> recognises;
  // `game` is a spec. Refuses a game that the protocol cannot carry.
  std::function<absl::StatusOr<std::unique_ptr<Protocol>>(absl::string_view game, Output& output)>
      new_engine;
  // The referee's side, if there is one. The channel outlives the client.
  std::function<std::unique_ptr<Client>(Channel& channel)> new_client = {};
};

using ProtocolTable = std::vector<ProtocolEntry>;

const ProtocolTable& Protocols();
// The error lists the names.
absl::StatusOr<const ProtocolEntry*> FindProtocol(absl::string_view name);

// Until the protocol quits or the input ends.
void Converse(Protocol& protocol, std::istream& input);

// Speaks a protocol until it quits or the input ends. With no name, the first line chooses; with
// no game, the protocol does.
absl::Status Speak(absl::string_view name, absl::string_view game, std::istream& input,
                   std::ostream& output);

}  // namespace qiyuan
