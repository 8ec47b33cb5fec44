// The rules alone, with moves as numbers: for fast play, and for programs that learn.
// docs/python.md explains the numbers and the observations. Calls are refused as in engine.h.

#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#pragma GCC visibility push(default)
namespace qiyuan {

class RulesState;

// A game in progress, with all its secrets. Junqi's armies are deployed at random.
class State {
 public:
  // Valid until the state changes.
  struct Moves {
    using value_type = int;

    const int* begin() const { return first; }
    const int* end() const { return first + count; }
    std::size_t size() const { return count; }
    int operator[](std::size_t index) const { return first[index]; }

    const int* first;
    std::size_t count;
  };

  // For each of `count` positions: the mover's observation and mask. It fills in a weight for each
  // move number, and the mover's chance of winning from 0 to 1.
  using Evaluator = std::function<void(int count, const float* observations,
                                       const std::uint8_t* masks, float* weights, float* values)>;
  struct TriedMove {
    int move = 0;
    int visits = 0;
    double win_rate = 0;
  };

  // The seed deals. `position` is a position's text.
  explicit State(std::string_view game, std::uint64_t seed = 0,
                 std::string_view position = "startpos");
  // One that fits that seat's view. The seed draws what it hides.
  static State FromView(std::string_view game, int seat, std::string_view view,
                        std::uint64_t seed = 0);
  State(const State& other);
  State(State&& other) noexcept;
  State& operator=(State other) noexcept;
  ~State();

  std::string Game() const;
  int Seats() const;
  int ToMove() const;
  bool IsOver() const;
  // None in a draw, or before the end.
  std::vector<int> Winners() const;
  // By seat: the game's own points, or else 1, 0.5 and 0. Refused before the end.
  std::vector<double> Scores() const;

  Moves LegalMoves() const;
  void Play(int move);
  bool Undo();
  // The position that `History` was played from.
  std::string Start() const;
  const std::vector<int>& History() const;

  // Both are for legal moves.
  std::string MoveText(int move) const;
  int ParseMove(std::string_view text) const;
  std::string Position() const;
  std::string View(int seat) const;
  std::string Diagram(int seat) const;
  // The same for equal positions.
  std::uint64_t Key() const;

  // Moves are numbered from 0 to this, which is left out.
  int MoveCount() const;
  // Planes, rows and columns.
  std::array<int, 3> Shape() const;
  // These fill as many values as the two above say.
  void Mask(std::uint8_t* mask) const;
  void Observe(int seat, float* observation) const;

  // The engine's MCTS, guided by the evaluator, which is given up to `batch` positions at a time.
  // It uses only what the seat to move may see. The best move comes first.
  std::vector<TriedMove> Mcts(const Evaluator& evaluator, int simulations, int batch = 16,
                              std::uint64_t seed = 0) const;

 private:
  friend class Batch;
  explicit State(std::unique_ptr<RulesState> rules);

  std::unique_ptr<RulesState> rules_;
};

// Many games of one kind, which step together. One that ends starts again at once.
class Batch {
 public:
  // The games are the same on any number of threads.
  Batch(std::string_view game, int size, std::uint64_t seed = 0, int threads = 1);
  Batch(Batch&& other) noexcept;
  Batch& operator=(Batch&& other) noexcept;
  ~Batch();

  const std::vector<State>& States() const { return states_; }
  // A legal move for each game.
  void RandomMoves(int* moves);
  // Plays one in each game, or none if any is illegal. `ended` is for each game; `rewards` for each
  // game and seat, with 1 for a win, -1 for a loss and otherwise 0.
  void Step(const int* moves, std::uint8_t* ended, float* rewards);

 private:
  struct Parts;
  std::vector<State> states_;
  std::unique_ptr<Parts> parts_;
};

}  // namespace qiyuan
#pragma GCC visibility pop
