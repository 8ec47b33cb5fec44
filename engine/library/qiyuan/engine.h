// qiyuan as a library. This header and the two that it includes are its whole public interface.
//
// Games, positions, moves and options are the same text as in the native protocol. A refused call
// changes nothing, and throws std::invalid_argument for bad input or else std::runtime_error.

#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "record.h"
#include "state.h"

#pragma GCC visibility push(default)
namespace qiyuan {

// One game and a player for it. Engines share nothing. While one is in a call, it refuses any
// other but Stop.
class Engine {
 public:
  // A search ends at the first limit that it reaches. Zero means none; with none it takes a second.
  struct Limits {
    std::chrono::milliseconds time{0};
    std::uint64_t nodes = 0;
    int depth = 0;
  };

  struct Choice {
    std::string move;
    double win_rate = 0;  // From 0 to 1, for the seat to move.
    std::uint64_t nodes = 0;
  };

  // Values are for the seat to move.
  struct Line {
    std::vector<std::string> moves;
    int score = 0;            // In the game's own units, as the native protocol gives it.
    std::optional<int> mate;  // Plies to a forced end, negative when losing.
    double win_rate = 0;
    std::optional<double> lead = {};  // In points, where a network tells it.
  };

  struct Analysis {
    std::vector<Line> lines;  // The chosen one first. Never empty.
    int depth = 0;
    std::uint64_t nodes = 0;
    std::chrono::milliseconds time{0};
    // With a network: each point, row by row from the top, from 1 for the seat to move to -1.
    std::vector<float> ownership = {};
  };

  struct Solution {
    std::string value;  // As `qiyuan solve` prints it: "win", "loss", "draw", "none", "unknown" or
                        // a margin.
    std::vector<std::string> line;
    std::uint64_t nodes = 0;
  };

  // Both are called on the caller's thread. If one throws, the search ends and the call throws too.
  struct Watcher {
    std::function<void(const Analysis&)> progress;
    std::function<void()> tick;  // Some fifty times a second.
  };

  static std::vector<std::string> Games();

  // `game` is a spec, such as "go:size=9". `seed` is the option of that name; it also deals.
  explicit Engine(std::string_view game, std::uint64_t seed = 0);
  // An engine that was moved from may only be assigned to or destroyed.
  Engine(Engine&& other) noexcept;
  Engine& operator=(Engine&& other) noexcept;
  ~Engine();

  void SetOption(std::string_view name, std::string_view value);
  // A position's text, or "startpos".
  void SetPosition(std::string_view text);
  // All of the space-separated moves, or none.
  void Play(std::string_view moves);
  // False if there is nothing to take back.
  bool Undo();
  // Takes over the record's game, after at most so many of its moves.
  void Load(const Record& record, std::size_t plies = SIZE_MAX);

  std::string Position() const;
  // Seats are numbered from 0, and need not take turns.
  int ToMove() const;
  // None once the game is over.
  std::vector<std::string> LegalMoves() const;
  // "ongoing", "draw", or "win" and the winning seats.
  std::string Result() const;
  std::string Diagram() const;
  // The game so far. If only a view is known, what it hides is drawn at random.
  State ToState() const;
  Record ToRecord() const;

  // For the referee of a game with secrets: what a seat sees, and what it heard of the last move.
  std::string View(int seat) const;
  std::string Report(int seat) const;
  // For a player in one: follows the game from those alone. Calls that need more are then refused.
  void SetView(int seat, std::string_view text);
  void Observe(std::string_view report);

  // Chooses a move from what the seat to move may know, and does not play it.
  Choice Search(const Limits& limits);
  // The same with all that it found. Zero lines are as many as the option `multipv` says.
  Analysis Analyse(const Limits& limits, int lines = 0, const Watcher& watcher = {});
  // Proves the position's value, or with `threats` only a win by unbroken threats. It takes no
  // depth.
  Solution Solve(const Limits& limits, bool threats = false, const Watcher& watcher = {});
  // Any thread may call this. The search that is running then returns what it has.
  void Stop();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace qiyuan
#pragma GCC visibility pop
