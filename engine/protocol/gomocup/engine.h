// The engine's side of the Gomocup protocol, with Yixin-Board's extensions. engine.cc reads the
// commands, play.cc answers those about boards and moves, and openings.cc holds the dialogues of
// swap2 and Soosorv.
//
// Yixin-Board gives points as row,column. That only mirrors the board, so it needs no code.

#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/protocol/gomocup/layout.h"
#include "engine/protocol/gomocup/settings.h"
#include "engine/protocol/gomocup/thinker.h"
#include "engine/protocol/protocol.h"

namespace qiyuan::gomocup {

class Engine : public Protocol {
 public:
  // `game` has the rule that holds until INFO names another.
  Engine(std::unique_ptr<Game> game, int rule, Output& output);
  ~Engine() override { thinker_.Stop(); }

  // Whether a manager may open with this line.
  static bool Recognises(absl::string_view line);

  bool Handle(absl::string_view line) override;
  void Refuse(const absl::Status& cause) override;
  void EndOfInput() override;

 private:
  // What a command does about an engine that is still thinking or pondering.
  enum class Manner {
    kAtOnce,    // Nothing.
    kAside,     // Gives the move a moment to come first.
    kOnAnswer,  // The same, and then insists on the move. Pondering goes on.
    kIdle,      // The same, and ends pondering.
  };

  struct Request {
    std::string arguments;
    std::vector<std::string> lines = {};  // Up to DONE, for a command that has a list.
    absl::Status flaw = {};               // In reading that list.
  };

  struct Command {
    const char* name;
    absl::Status (Engine::*run)(const Request&);
    Manner manner = Manner::kIdle;
    bool has_list = false;
  };

  // An opening step that the engine is asked to take, and what it says about it.
  struct Dialogue {
    const char* opening;
    Mark actor;
    std::string position_words;
    std::function<absl::Status(Game&)> speak;
  };

  // engine.cc
  static const Command* Find(absl::string_view name);
  void Run(const Command& command, const Request& request);
  void Yield(Manner manner);
  void StopThinking();
  void Say(absl::string_view line);
  void Report(const absl::Status& status);
  absl::Status About(const Request& request);
  absl::Status End(const Request& request);
  absl::Status Info(const Request& request);
  absl::Status Stop(const Request& request);
  absl::Status ShowInfo(const Request& request);
  absl::Status ClearHash(const Request& request);
  absl::Status Ignore(const Request& request);
  absl::Status Unsupported(const Request& request);

  // play.cc
  absl::Status Start(const Request& request);
  absl::Status StartRectangle(const Request& request);
  absl::Status Restart(const Request& request);
  absl::Status Begin(const Request& request);
  absl::Status Turn(const Request& request);
  absl::Status Board(const Request& request);
  absl::Status QuietBoard(const Request& request);
  absl::Status TakeBack(const Request& request);
  absl::Status Play(const Request& request);
  absl::Status BestLines(const Request& request);
  absl::Status ShowForbidden(const Request& request);
  absl::Status Block(const Request& request);
  absl::Status Unblock(const Request& request);
  absl::Status UnblockAll(const Request& request);
  absl::Status StartOn(const absl::StatusOr<Layout>& layout);
  absl::Status CheckStarted() const;
  absl::Status CheckBoard() const;
  absl::Status PrepareToThink();
  absl::StatusOr<std::vector<Spot>> ReadSpots(const Request& request) const;
  absl::Status Think(Layout layout, Mark colour, int lines = 0);
  absl::Status PlayBest(Game& game, const SearchRequest& request, int rule, bool detailed);

  // openings.cc
  absl::Status Swap2Board(const Request& request);
  absl::Status Swap2Lay(const Request& request);
  absl::Status Swap2FirstChoice(const Request& request);
  absl::Status Swap2SecondChoice(const Request& request);
  absl::Status SoosorvLay(const Request& request);
  absl::Status SoosorvFirstChoice(const Request& request);
  absl::Status SoosorvFourth(const Request& request);
  absl::Status SoosorvSecondChoice(const Request& request);
  absl::Status SoosorvOffer(const Request& request);
  absl::Status SoosorvPick(const Request& request);
  absl::Status LayThree(const char* opening, const char* prefix);
  absl::Status SetAlternating(const absl::StatusOr<std::vector<Spot>>& stones);
  absl::Status Hold(int stones, const Dialogue& dialogue);
  absl::StatusOr<std::string> Decide(Game& game, int decisions_left);
  absl::StatusOr<Spot> DecideStone(Game& game, int decisions_left);
  absl::Status AnnounceStones(Game& game, absl::string_view prefix, int first, int last);
  absl::Status AnnounceChoice(Game& game, absl::string_view prefix);

  Output& output_;
  std::atomic<bool> ended_ = false;
  Settings settings_;
  const Command* listing_ = nullptr;  // The command whose list is being read.
  Request listed_;
  std::vector<Spot> blocked_;

  // Until it has answered, these are the errand's.
  std::optional<Layout> layout_;  // From the first START on.
  bool board_refused_ = false;
  std::optional<Mark> own_colour_;
  SearchRequest turn_;  // The limits for the whole of an opening turn.

  Thinker thinker_;
};

}  // namespace qiyuan::gomocup
