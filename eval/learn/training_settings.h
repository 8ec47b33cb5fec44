#pragma once

#include <optional>
#include <string>
#include <vector>

#include "search/score.h"

namespace qiyuan {

// What a game offers to be learned: a table of weights that are summed, and the inputs and outputs
// of a network. Either may be empty.
struct ModelShape {
  int point_inputs() const { return 1 + point_groups * point_patterns; }

  int terms = 0;
  int inputs = 0;
  int buckets = 0;       // Sets of output weights, of which each position uses one.
  int king_buckets = 0;  // Sets of rows for the inputs, of which each view uses one.
  int move_outputs = 0;  // Of the policy head.
  // A network by point has more inputs: one for none, then these patterns in each group.
  int point_patterns = 0;
  int point_groups = 0;
  // The most patterns of moves that get a weight. They follow the terms in the table.
  int patterns = 0;
  int views = 2;  // One for each side, or a single one.
};

// What each weights file chooses for itself.
struct NetworkShape {
  static constexpr int kWidthStep = 32;
  static constexpr int kWidest = 2048;
  static constexpr int kWidestLayer = 128;
  static constexpr int kMostLayers = 3;

  bool operator==(const NetworkShape&) const = default;

  int width = 0;                 // Units for each side's view; 0 without a network.
  std::vector<int> layers = {};  // The units of each dense layer after those.
  bool by_king = false;
  bool has_policy = false;
  bool is_alone = false;  // Otherwise it corrects the hand-made evaluation and the table.
  // Each point of the board also has sums of its own, which are rectified and then added to the
  // view's. They give the policy, with the dense layers.
  bool by_point = false;
};

// How one game is trained. `qiyuan train` has flags for those numbers that are worth trying out.
struct TrainingSettings {
  // The number that weights files know the shape by.
  int layout() const { return 1 + static_cast<int>(earlier_shapes.size()); }
  bool HasAgent() const { return practice.actor.shape.inputs > 0; }
  // Whether a position that search gives this score is learned from.
  bool Teaches(Score score) const {
    return !IsDecisive(score) ||
           (shortest_win && HasDistance(score) && Distance(score) >= *shortest_win);
  }

  std::string name;  // In its weights files, and of the one that is built in.
  ModelShape shape = {};
  // Those of earlier releases, the oldest first. A new one may only add terms and inputs at the
  // end.
  std::vector<ModelShape> earlier_shapes = {};
  NetworkShape network = {};  // For a run whose weights have none.

  // The table's sum is in these parts of a Score, and a move's sum in parts of a natural logarithm.
  int value_unit = 1;
  int move_unit = 1;
  // The lead that makes winning e times as likely as losing, and the unit of the network's output.
  float scale = 400;
  // If set, the evaluation is fitted to the final margin rather than to the chance of winning, and
  // the score of a finished game is its margin, at `point` for each unit, plus this.
  std::optional<Score> certainty = {};
  Score point = 1;
  int symmetries = 1;  // Of the board, where the inputs do not already share them.
  // If set, won and lost positions are learned too, until the end is nearer than so many plies.
  // Where search meets them all the time, a network that saw none would underrate every attack.
  std::optional<int> shortest_win = {};

  struct SelfPlay {
    int nodes = 3000;
    // From this ply on, if not 0, enough nodes to solve the game.
    int ending_ply = 0;
    int ending_nodes = 0;
    // The share of moves that are picked at random among the few best, for variety.
    double stray_rate = 0.03;
    int stray_choices = 4;
    // If not 0, the root tries only so many moves, drawn by their priors. With few nodes and many
    // moves, search would otherwise not get beyond the first ply.
    int root_moves = 0;
    int games_an_opening = 1;  // Finding a level one can cost as much as a short game.
    int most_plies = 300;
    int hash_megabytes = 1;
    bool by_alpha_beta = false;  // Where only that searcher reads what is fitted to these games.
  } self_play = {};

  struct Fitting {
    int epochs = 10;
    double td_lambda = 0.8;    // TD(λ)'s λ: the share of a target that comes from later plies.
    double step = 4;           // How far a weight of the table moves at first.
    double spread = 50;        // How far from its start it is expected to end.
    double row_spread = 0.03;  // The same, for a weight of the network's first layer.
    // All steps are so many times their full size. By default a network that keeps its shape takes
    // small ones, since full ones would make it forget more than the data teach.
    std::optional<double> pace = {};
    int rivals = 0;         // If not 0, the best move is compared with about so many others only.
    double move_share = 1;  // Of the positions, those whose moves are learned from.
  } fitting = {};

  // Reinforcement, in a game that has an agent.
  struct Practice {
    struct Part {
      static Part Of(int inputs, int buckets, int width, int layer) {
        return {{.inputs = inputs, .buckets = buckets, .views = 1}, {width, {layer}}};
      }

      ModelShape shape = {};
      NetworkShape network = {};  // For a run whose weights have none.
    };

    Part actor = {};
    Part critic = {};
    int games = 0;     // In a generation.
    int batch = 8192;  // Decisions between two steps.
    double pace = 0.25;
    // What a unit of entropy is worth beside the payoff. It keeps the actor trying other moves.
    double entropy = 0.01;
    // For each of a seat's decisions: the discount, and the λ of advantages and of TD(λ).
    double discount = 1;
    double actor_lambda = 0.5;
    double critic_lambda = 0.8;
    bool judges_onlookers = false;  // With more than two seats, the critic serves all at any time.
  } practice = {};
};

}  // namespace qiyuan
