// qiyuan as a library. This header is its whole public interface.
//
// Games, positions, moves and options are the same text as in the native protocol. A refused call
// changes nothing, and throws std::invalid_argument for bad input or else std::runtime_error.

#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace qiyuan {

// One game and a player for it. One thread at a time may call an engine; engines share nothing.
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

  std::string Position() const;
  // Seats are numbered from 0, and need not take turns.
  int ToMove() const;
  // None once the game is over.
  std::vector<std::string> LegalMoves() const;
  // "ongoing", "draw", or "win" and the winning seats.
  std::string Result() const;

  // For the referee of a game with secrets: what a seat sees, and what it heard of the last move.
  std::string View(int seat) const;
  std::string Report(int seat) const;
  // For a player in one: follows the game from those alone. Calls that need more are then refused.
  void SetView(int seat, std::string_view text);
  void Observe(std::string_view report);

  // Chooses a move from what the seat to move may know, and does not play it.
  Choice Search(const Limits& limits);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace qiyuan
