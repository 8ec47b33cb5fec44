#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "engine/player/session.h"
#include "engine/protocol/gtp/gui_state.h"
#include "engine/protocol/protocol.h"

namespace qiyuan::gtp {

struct Request {
  // The arguments from `first` on, as one text.
  std::string Rest(std::size_t first = 0) const;

  std::string id;
  std::vector<std::string> arguments;
};

struct Arity {
  static constexpr std::size_t kAny = kMaxLineBytes;

  std::size_t min = 0;
  std::size_t max = min;
};

// GTP 2's framing and administrative commands, around a table that others fill. Commands run in
// order: each waits for a bounded search before it, and stops an endless one.
class Server final : public Protocol {
 public:
  using Answer = absl::StatusOr<std::string>;
  using Handler = std::function<Answer(const Request&)>;
  // Starts a search whose callbacks write the reply. An error is sent as the reply instead.
  using SearchHandler = std::function<absl::Status(const Request&)>;

  Server(std::unique_ptr<Game> game, Output& output);

  // `usage` names the arguments, for the error when their number is wrong.
  void Add(const std::string& name, const std::string& usage, Arity arity, Handler handler);
  void AddSearch(const std::string& name, const std::string& usage, Arity arity,
                 SearchHandler handler);
  void Reply(const std::string& id, const Answer& answer);
  // For the search that this command starts: even an empty line ends it.
  void StopAtAnyInput() { stops_at_any_input_ = true; }

  // Starts that game with full clocks and no search state.
  absl::Status StartGame(absl::string_view spec);

  Session& session() { return session_; }
  Game& game() { return session_.game(); }
  GuiState& gui() { return gui_; }
  Output& output() { return output_; }

  bool Handle(absl::string_view line) override;
  void Refuse(const absl::Status& cause) override;
  void EndOfInput() override { session_.Finish(); }

 private:
  struct Command {
    std::string usage;
    Arity arity;
    SearchHandler run;
  };

  void AddAdministrativeCommands();
  absl::Status Run(const std::string& name, const Request& request);

  Output& output_;
  std::map<std::string, Command> commands_;
  GuiState gui_;
  bool stops_at_any_input_ = false;
  bool quit_ = false;
  Session session_;  // Last, so that its search ends before anything that it calls is gone.
};

// The empty answer of a command that has worked, or its error.
Server::Answer Done(const absl::Status& status);

}  // namespace qiyuan::gtp
